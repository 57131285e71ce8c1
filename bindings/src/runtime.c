/* The runtime, engines, execution contexts and the refitter. */
#include "internal.h"

#include <stdlib.h>

static interface_info output_info(void *self) { return (interface_info){"IOutputAllocator", 1, 0}; }

static int32_t output_version(void *self) { return 1; }

/* Serves both reallocate methods: their further arguments are not needed. */
static uint64_t offer_buffer(trtshim_output *self, const char *name, void *current, uint64_t size) {
    self->needed = size;
    return size <= self->capacity ? self->address : 0;
}

static void note_shape(trtshim_output *self, const char *name, const release_dims *dims) {
    self->shape = dims_from_release(dims);
}

static vtable output_table;

void runtime_prepare(void) {
    vtable_clear(&output_table);
    IMPLEMENT(output_table, IVersionedInterface_getInterfaceInfo, output_info);
    IMPLEMENT(output_table, IOutputAllocator_getInterfaceVersion, output_version);
    IMPLEMENT(output_table, IOutputAllocator_reallocateOutput, offer_buffer);
    IMPLEMENT(output_table, IOutputAllocator_reallocateOutputAsync, offer_buffer);
    IMPLEMENT(output_table, IOutputAllocator_notifyShape, note_shape);
}

trtshim_runtime *trtshim_runtime_create(void) {
    return library.create_runtime(&logger, library.version);
}

void trtshim_runtime_allow_host_code(trtshim_runtime *self, bool allowed) {
    CALL(void, self, VRuntime_setEngineHostCodeAllowed, allowed);
}

int64_t trtshim_runtime_header_size(trtshim_runtime *self) {
    return CALL(int64_t, self, VRuntime_getEngineHeaderSize);
}

int32_t trtshim_runtime_validity(
    trtshim_runtime *self, const void *data, int64_t size, uint64_t *causes) {
    return CALL(int32_t, self, VRuntime_getEngineValidity, data, size, causes);
}

trtshim_engine *trtshim_runtime_load(trtshim_runtime *self, const void *data, size_t size) {
    void *plugin_factory = NULL; /* TensorRT 8 takes this; later releases ignore it */
    return CALL(trtshim_engine *, self, VRuntime_deserializeCudaEngine, data, size, plugin_factory);
}

int32_t trtshim_engine_tensor_count(trtshim_engine *self) {
    return CALL(int32_t, self, VCudaEngine_getNbIOTensors);
}

const char *trtshim_engine_tensor_name(trtshim_engine *self, int32_t index) {
    return CALL(const char *, self, VCudaEngine_getIOTensorName, index);
}

int32_t trtshim_engine_tensor_mode(trtshim_engine *self, const char *name) {
    return CALL(int32_t, self, VCudaEngine_getTensorIOMode, name);
}

int32_t trtshim_engine_tensor_type(trtshim_engine *self, const char *name) {
    return CALL(int32_t, self, VCudaEngine_getTensorDataType, name);
}

int32_t trtshim_engine_tensor_location(trtshim_engine *self, const char *name) {
    return CALL(int32_t, self, VCudaEngine_getTensorLocation, name);
}

int32_t trtshim_engine_tensor_format(trtshim_engine *self, const char *name) {
    return CALL(int32_t, self, VCudaEngine_getTensorFormat, name);
}

bool trtshim_engine_tensor_is_shape(trtshim_engine *self, const char *name) {
    return CALL(bool, self, VCudaEngine_isShapeInferenceIO, name);
}

void trtshim_engine_tensor_shape(trtshim_engine *self, const char *name, trtshim_dims *shape) {
    release_dims dims = CALL(release_dims, self, VCudaEngine_getTensorShape, name);
    *shape = dims_from_release(&dims);
}

int32_t trtshim_engine_profile_count(trtshim_engine *self) {
    return CALL(int32_t, self, VCudaEngine_getNbOptimizationProfiles);
}

void trtshim_engine_profile_shape(
    trtshim_engine *self, const char *name, int32_t profile, int32_t selector,
    trtshim_dims *shape) {
    release_dims dims =
        CALL(release_dims, self, VCudaEngine_getProfileShape, name, profile, selector);
    *shape = dims_from_release(&dims);
}

void trtshim_engine_profile_values(
    trtshim_engine *self, const char *name, int32_t profile, int32_t selector, int32_t count,
    trtshim_result *result) {
    bool wide = HAS(VCudaEngine_getProfileTensorValuesV2);
    enum trtshim_slot get = wide ? TRTSHIM_VCudaEngine_getProfileTensorValuesV2
                                 : TRTSHIM_VCudaEngine_getProfileTensorValues;
    void *values = CALL_SLOT(void *, self, get, name, profile, selector);
    for (int32_t i = 0; values && i < count; i++)
        put_number(result, wide ? ((int64_t *)values)[i] : ((int32_t *)values)[i]);
}

int64_t trtshim_engine_memory_size(trtshim_engine *self) {
    return CALL(int64_t, self, VCudaEngine_getDeviceMemorySizeV2);
}

int64_t trtshim_engine_statistic(trtshim_engine *self, int32_t kind) {
    return CALL(int64_t, self, VCudaEngine_getEngineStat, kind);
}

bool trtshim_engine_is_refittable(trtshim_engine *self) {
    return CALL(bool, self, VCudaEngine_isRefittable);
}

trtshim_context *trtshim_engine_context(trtshim_engine *self, int32_t allocation) {
    return CALL(trtshim_context *, self, VCudaEngine_createExecutionContext, allocation);
}

trtshim_runtime_config *trtshim_engine_runtime_config(trtshim_engine *self) {
    return CALL(trtshim_runtime_config *, self, VCudaEngine_createRuntimeConfig);
}

trtshim_context *trtshim_engine_configured_context(
    trtshim_engine *self, trtshim_runtime_config *config) {
    return CALL(trtshim_context *, self, VCudaEngine_createExecutionContextWithRuntimeConfig,
        config);
}

void trtshim_runtime_config_set_allocation(trtshim_runtime_config *self, int32_t strategy) {
    CALL(void, self, VRuntimeConfig_setExecutionContextAllocationStrategy, strategy);
}

void trtshim_runtime_config_set_specialization(trtshim_runtime_config *self, int32_t strategy) {
    CALL(void, self, VRuntimeConfig_setDynamicShapesKernelSpecializationStrategy, strategy);
}

trtshim_runtime_cache *trtshim_runtime_config_create_cache(trtshim_runtime_config *self) {
    return CALL(trtshim_runtime_cache *, self, VRuntimeConfig_createRuntimeCache);
}

bool trtshim_runtime_config_set_cache(trtshim_runtime_config *self, trtshim_runtime_cache *cache) {
    return CALL(bool, self, VRuntimeConfig_setRuntimeCache, cache);
}

bool trtshim_context_set_profile(trtshim_context *self, int32_t profile, uint64_t stream) {
    return CALL(bool, self, VExecutionContext_setOptimizationProfileAsync, profile, stream);
}

void trtshim_context_set_memory(trtshim_context *self, uint64_t address, int64_t size) {
    CALL(void, self, VExecutionContext_setDeviceMemoryV2, address, size);
}

bool trtshim_context_set_shape(trtshim_context *self, const char *name, const trtshim_dims *shape) {
    release_dims dims = dims_to_release(shape);
    return CALL(bool, self, VExecutionContext_setInputShape, name, &dims);
}

bool trtshim_context_set_address(trtshim_context *self, const char *name, uint64_t address) {
    return CALL(bool, self, VExecutionContext_setTensorAddress, name, address);
}

int32_t trtshim_context_infer_shapes(trtshim_context *self, int32_t room, void *unset_names) {
    return CALL(int32_t, self, VExecutionContext_inferShapes, room, unset_names);
}

void trtshim_context_tensor_shape(trtshim_context *self, const char *name, trtshim_dims *shape) {
    release_dims dims = CALL(release_dims, self, VExecutionContext_getTensorShape, name);
    *shape = dims_from_release(&dims);
}

int64_t trtshim_context_max_output_size(trtshim_context *self, const char *name) {
    return CALL(int64_t, self, VExecutionContext_getMaxOutputSize, name);
}

bool trtshim_context_set_output(trtshim_context *self, const char *name, trtshim_output *output) {
    output->vtable = output_table.methods;
    return CALL(bool, self, VExecutionContext_setOutputAllocator, name, output);
}

bool trtshim_context_is_capturable(trtshim_context *self, uint64_t stream) {
    return CALL(bool, self, VExecutionContext_isStreamCapturable, stream);
}

bool trtshim_context_enqueue(trtshim_context *self, uint64_t stream) {
    return CALL(bool, self, VExecutionContext_enqueueV3, stream);
}

trtshim_refitter *trtshim_refitter_create(trtshim_engine *engine) {
    return library.create_refitter(engine, &logger, library.version);
}

void trtshim_refitter_names(trtshim_refitter *self, bool only_missing, trtshim_result *result) {
    enum trtshim_slot list =
        only_missing ? TRTSHIM_VRefitter_getMissingWeights : TRTSHIM_VRefitter_getAllWeights;
    const char **names = NULL;
    int32_t count = CALL_SLOT(int32_t, self, list, 0, names);
    if (count <= 0) return;
    if (!(names = calloc(count, sizeof *names))) {
        result->out_of_memory = true;
        return;
    }
    CALL_SLOT(int32_t, self, list, count, names);
    for (int32_t i = 0; i < count; i++) put_string(result, names[i]);
    free(names);
}

void trtshim_refitter_prototype(
    trtshim_refitter *self, const char *name, trtshim_weights *weights) {
    if (HAS(VRefitter_getWeightsPrototype))
        *weights = CALL(trtshim_weights, self, VRefitter_getWeightsPrototype, name);
}

bool trtshim_refitter_set(
    trtshim_refitter *self, const char *name, const trtshim_weights *weights) {
    return CALL(bool, self, VRefitter_setNamedWeights, name, *weights);
}

bool trtshim_refitter_refit(trtshim_refitter *self) {
    return CALL(bool, self, VRefitter_refitCudaEngine);
}
