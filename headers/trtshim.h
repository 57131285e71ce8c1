/* The C interface between trtctypes and NVIDIA's TensorRT libraries.
 *
 * The shim includes no NVIDIA header and links no NVIDIA library. It opens the libraries at run
 * time and makes their C++ virtual calls through a table of slot numbers. It checks no argument
 * and owns no lifetime: that is the Python side's job. A method that the release lacks returns 0.
 */
#ifndef TRTSHIM_H
#define TRTSHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every virtual method that the shim calls or implements, as TRTSHIM_<class>_<method>.
 * tools/generate_layout.py records a slot for each; `delete` is the destructor that frees. */
enum trtshim_slot {
    /* Implemented by the shim. */
    TRTSHIM_IVersionedInterface_getInterfaceInfo,
    TRTSHIM_ILogger_getInterfaceInfo,
    TRTSHIM_ILogger_log,
    TRTSHIM_IProgressMonitor_phaseStart,
    TRTSHIM_IProgressMonitor_stepComplete,
    TRTSHIM_IProgressMonitor_phaseFinish,
    TRTSHIM_IStreamWriter_write,
    TRTSHIM_IOutputAllocator_getInterfaceVersion,
    TRTSHIM_IOutputAllocator_reallocateOutput,
    TRTSHIM_IOutputAllocator_reallocateOutputAsync,
    TRTSHIM_IOutputAllocator_notifyShape,

    /* Called on the object itself. */
    TRTSHIM_INoCopy_delete,
    TRTSHIM_IParser_delete,
    TRTSHIM_IParser_parse,
    TRTSHIM_IParser_parseWithWeightDescriptors,
    TRTSHIM_IParser_loadModelProto,
    TRTSHIM_IParser_loadInitializer,
    TRTSHIM_IParser_parseModelProto,
    TRTSHIM_IParser_supportsOperator,
    TRTSHIM_IParser_supportsModel,
    TRTSHIM_IParser_supportsModelV2,
    TRTSHIM_IParser_getNbSubgraphs,
    TRTSHIM_IParser_isSubgraphSupported,
    TRTSHIM_IParser_getSubgraphNodes,
    TRTSHIM_IParser_getNbErrors,
    TRTSHIM_IParser_getError,
    TRTSHIM_IParser_clearErrors,
    TRTSHIM_IParser_getFlags,
    TRTSHIM_IParser_setFlags,
    TRTSHIM_IParser_getLayerOutputTensor,
    TRTSHIM_IParser_getUsedVCPluginLibraries,
    TRTSHIM_IParser_setBuilderConfig,
    TRTSHIM_IParserError_code,
    TRTSHIM_IParserError_desc,
    TRTSHIM_IParserError_file,
    TRTSHIM_IParserError_line,
    TRTSHIM_IParserError_func,
    TRTSHIM_IParserError_node,
    TRTSHIM_IParserError_nodeName,
    TRTSHIM_IParserError_nodeOperator,
    TRTSHIM_IParserError_localFunctionStack,
    TRTSHIM_IParserError_localFunctionStackSize,
    TRTSHIM_IParserRefitter_delete,
    TRTSHIM_IParserRefitter_refitFromBytes,
    TRTSHIM_IParserRefitter_loadModelProto,
    TRTSHIM_IParserRefitter_loadInitializer,
    TRTSHIM_IParserRefitter_refitModelProto,
    TRTSHIM_IParserRefitter_getNbErrors,
    TRTSHIM_IParserRefitter_getError,
    TRTSHIM_IParserRefitter_clearErrors,
    TRTSHIM_IPluginRegistry_loadLibrary,
    TRTSHIM_IPluginRegistry_getCreator,
    TRTSHIM_IPluginRegistry_getPluginCreator,
    TRTSHIM_IPluginRegistry_getAllCreators,
    TRTSHIM_IPluginRegistry_getPluginCreatorList,

    /* Called on the implementation, to which the object's second word points. */
    TRTSHIM_VBuilder_createNetworkV2,
    TRTSHIM_VBuilder_createBuilderConfig,
    TRTSHIM_VBuilder_createOptimizationProfile,
    TRTSHIM_VBuilder_buildSerializedNetwork,
    TRTSHIM_VBuilder_buildSerializedNetworkToStream,
    TRTSHIM_VBuilderConfig_getFlags,
    TRTSHIM_VBuilderConfig_setFlags,
    TRTSHIM_VBuilderConfig_getMemoryPoolLimit,
    TRTSHIM_VBuilderConfig_setMemoryPoolLimit,
    TRTSHIM_VBuilderConfig_getBuilderOptimizationLevel,
    TRTSHIM_VBuilderConfig_setBuilderOptimizationLevel,
    TRTSHIM_VBuilderConfig_getNbComputeCapabilities,
    TRTSHIM_VBuilderConfig_setNbComputeCapabilities,
    TRTSHIM_VBuilderConfig_getComputeCapability,
    TRTSHIM_VBuilderConfig_setComputeCapability,
    TRTSHIM_VBuilderConfig_addOptimizationProfile,
    TRTSHIM_VBuilderConfig_createTimingCache,
    TRTSHIM_VBuilderConfig_setTimingCache,
    TRTSHIM_VBuilderConfig_setPluginsToSerialize,
    TRTSHIM_VBuilderConfig_setProgressMonitor,
    TRTSHIM_VOptimizationProfile_setDimensions,
    TRTSHIM_VOptimizationProfile_setShapeValues,
    TRTSHIM_VOptimizationProfile_setShapeValuesV2,
    TRTSHIM_VTimingCache_serialize,
    TRTSHIM_VHostMemory_data,
    TRTSHIM_VHostMemory_size,
    TRTSHIM_VNetworkDefinition_getNbInputs,
    TRTSHIM_VNetworkDefinition_getInput,
    TRTSHIM_VNetworkDefinition_getNbOutputs,
    TRTSHIM_VNetworkDefinition_getOutput,
    TRTSHIM_VNetworkDefinition_getNbLayers,
    TRTSHIM_VNetworkDefinition_getLayer,
    TRTSHIM_VNetworkDefinition_markWeightsRefittable,
    TRTSHIM_VNetworkDefinition_setWeightsName,
    TRTSHIM_VConstantLayer_getWeights,
    TRTSHIM_VLayer_getName,
    TRTSHIM_VLayer_getType,
    TRTSHIM_VLayer_getMetadata,
    TRTSHIM_VLayer_getNbInputs,
    TRTSHIM_VLayer_getInput,
    TRTSHIM_VLayer_getNbOutputs,
    TRTSHIM_VLayer_getOutput,
    TRTSHIM_VTensor_getName,
    TRTSHIM_VTensor_getType,
    TRTSHIM_VTensor_setType,
    TRTSHIM_VTensor_getDimensions,
    TRTSHIM_VTensor_getDimensionName,
    TRTSHIM_VTensor_getLocation,
    TRTSHIM_VTensor_getAllowedFormats,
    TRTSHIM_VTensor_setAllowedFormats,
    TRTSHIM_VTensor_isNetworkInput,
    TRTSHIM_VTensor_isNetworkOutput,
    TRTSHIM_VTensor_isShapeTensor,
    TRTSHIM_VTensor_isExecutionTensor,
    TRTSHIM_VRuntime_setEngineHostCodeAllowed,
    TRTSHIM_VRuntime_getEngineHeaderSize,
    TRTSHIM_VRuntime_getEngineValidity,
    TRTSHIM_VRuntime_deserializeCudaEngine,
    TRTSHIM_VCudaEngine_getNbIOTensors,
    TRTSHIM_VCudaEngine_getIOTensorName,
    TRTSHIM_VCudaEngine_getTensorIOMode,
    TRTSHIM_VCudaEngine_getTensorDataType,
    TRTSHIM_VCudaEngine_getTensorShape,
    TRTSHIM_VCudaEngine_getTensorLocation,
    TRTSHIM_VCudaEngine_getTensorFormat,
    TRTSHIM_VCudaEngine_isShapeInferenceIO,
    TRTSHIM_VCudaEngine_getNbOptimizationProfiles,
    TRTSHIM_VCudaEngine_getProfileShape,
    TRTSHIM_VCudaEngine_getProfileTensorValues,
    TRTSHIM_VCudaEngine_getProfileTensorValuesV2,
    TRTSHIM_VCudaEngine_getDeviceMemorySizeV2,
    TRTSHIM_VCudaEngine_isRefittable,
    TRTSHIM_VCudaEngine_createExecutionContext,
    TRTSHIM_VCudaEngine_getEngineStat,
    TRTSHIM_VCudaEngine_createRuntimeConfig,
    TRTSHIM_VCudaEngine_createExecutionContextWithRuntimeConfig,
    TRTSHIM_VRuntimeConfig_setExecutionContextAllocationStrategy,
    TRTSHIM_VRuntimeConfig_setDynamicShapesKernelSpecializationStrategy,
    TRTSHIM_VRuntimeConfig_createRuntimeCache,
    TRTSHIM_VRuntimeConfig_setRuntimeCache,
    TRTSHIM_VExecutionContext_setOptimizationProfileAsync,
    TRTSHIM_VExecutionContext_setDeviceMemoryV2,
    TRTSHIM_VExecutionContext_setInputShape,
    TRTSHIM_VExecutionContext_setTensorAddress,
    TRTSHIM_VExecutionContext_inferShapes,
    TRTSHIM_VExecutionContext_getTensorShape,
    TRTSHIM_VExecutionContext_getMaxOutputSize,
    TRTSHIM_VExecutionContext_setOutputAllocator,
    TRTSHIM_VExecutionContext_isStreamCapturable,
    TRTSHIM_VExecutionContext_enqueueV3,
    TRTSHIM_VRefitter_getAllWeights,
    TRTSHIM_VRefitter_getMissingWeights,
    TRTSHIM_VRefitter_getWeightsPrototype,
    TRTSHIM_VRefitter_setNamedWeights,
    TRTSHIM_VRefitter_refitCudaEngine,

    TRTSHIM_SLOTS
};

typedef struct trtshim_builder trtshim_builder;
typedef struct trtshim_config trtshim_config;
typedef struct trtshim_profile trtshim_profile;
typedef struct trtshim_timing_cache trtshim_timing_cache;
typedef struct trtshim_host_memory trtshim_host_memory;
typedef struct trtshim_network trtshim_network;
typedef struct trtshim_tensor trtshim_tensor;
typedef struct trtshim_parser trtshim_parser;
typedef struct trtshim_runtime trtshim_runtime;
typedef struct trtshim_engine trtshim_engine;
typedef struct trtshim_runtime_config trtshim_runtime_config;
typedef struct trtshim_runtime_cache trtshim_runtime_cache;
typedef struct trtshim_context trtshim_context;
typedef struct trtshim_refitter trtshim_refitter;
typedef struct trtshim_parser_refitter trtshim_parser_refitter;

/* Extents are 64-bit here whatever the release uses. A negative rank is an unknown one. */
typedef struct trtshim_dims {
    int32_t rank;
    int64_t extents[8];
} trtshim_dims;

typedef struct trtshim_weights {
    int32_t type;
    uint64_t address;
    int64_t count;
} trtshim_weights;

/* Results copied out in bulk: a run of int64 numbers and a run of NUL-terminated strings.
 * Pass it in zeroed, and to trtshim_result_free afterwards. */
typedef struct trtshim_bytes {
    void *data;
    size_t size;
    size_t capacity;
} trtshim_bytes;

typedef struct trtshim_result {
    trtshim_bytes numbers;
    trtshim_bytes strings;
    bool out_of_memory;
} trtshim_result;

void trtshim_result_free(trtshim_result *result);

/* ---- Libraries ---- */

/* The path that the loader has for a library, or NULL. Without `load`, only one already loaded. */
const char *trtshim_locate(const char *name, bool load);
/* Open both libraries. Returns NULL, or the loader's complaint. */
const char *trtshim_open(const char *infer_path, const char *parser_path);
int32_t trtshim_version(void);
/* Must precede everything below. A slot is -1 where the release has no such method. */
void trtshim_set_layout(const int32_t *slots, bool wide_dims, bool profile_dims_by_value);
/* Free a builder, network, config, engine, context or any other nvinfer1 object. */
void trtshim_delete(void *object);

/* ---- Plugins ---- */

bool trtshim_plugins_init_standard(const char *path);
/* Open a library in a child process. Returns the signal that killed the child, or 0. */
int32_t trtshim_plugins_probe(const char *path);
bool trtshim_plugins_load(const char *path);
int32_t trtshim_plugins_count(void);
bool trtshim_plugins_have(const char *name, const char *version, const char *space);

/* ---- Events: log messages and build progress, queued until the caller takes them ---- */

/* A log message's kind is its severity, 0 to 4. */
enum trtshim_event { TRTSHIM_PHASE_START = 5, TRTSHIM_PHASE_STEP, TRTSHIM_PHASE_FINISH };

/* Queue this thread's messages up to `severity` under `tag`; tag 0 ends that. */
void trtshim_listen(uint64_t tag, int32_t severity);
bool trtshim_events_pending(void);
/* Take the events of `tag`, and those of threads with no tag. Each: kind, number; one string. */
void trtshim_events_take(uint64_t tag, trtshim_result *result);

/* ---- Builder ---- */

/* The caller keeps this alive for as long as the config that it is set on. */
typedef struct trtshim_monitor {
    const void *vtable;
    uint64_t tag;
    bool cancelled;
} trtshim_monitor;

trtshim_builder *trtshim_builder_create(void);
trtshim_network *trtshim_builder_network(trtshim_builder *self, uint32_t flags);
trtshim_config *trtshim_builder_config(trtshim_builder *self);
trtshim_profile *trtshim_builder_profile(trtshim_builder *self);
trtshim_host_memory *trtshim_builder_build(
    trtshim_builder *self, trtshim_network *network, trtshim_config *config);
/* Returns 0, the errno of a failed write, or -1 for a failed build. */
int32_t trtshim_builder_stream(
    trtshim_builder *self, trtshim_network *network, trtshim_config *config, int32_t descriptor);
uint64_t trtshim_host_memory_address(trtshim_host_memory *self);
size_t trtshim_host_memory_size(trtshim_host_memory *self);

uint32_t trtshim_config_flags(trtshim_config *self);
void trtshim_config_set_flags(trtshim_config *self, uint32_t flags);
size_t trtshim_config_pool_limit(trtshim_config *self, int32_t pool);
void trtshim_config_set_pool_limit(trtshim_config *self, int32_t pool, size_t size);
int32_t trtshim_config_level(trtshim_config *self);
void trtshim_config_set_level(trtshim_config *self, int32_t level);
int32_t trtshim_config_target_count(trtshim_config *self);
bool trtshim_config_set_target_count(trtshim_config *self, int32_t count);
int32_t trtshim_config_target(trtshim_config *self, int32_t index);
bool trtshim_config_set_target(trtshim_config *self, int32_t capability, int32_t index);
int32_t trtshim_config_add_profile(trtshim_config *self, trtshim_profile *profile);
trtshim_timing_cache *trtshim_config_create_cache(
    trtshim_config *self, const void *data, size_t size);
bool trtshim_config_set_cache(
    trtshim_config *self, trtshim_timing_cache *cache, bool ignore_mismatch);
void trtshim_config_set_plugins(trtshim_config *self, const void *paths, int32_t count);
void trtshim_config_set_monitor(trtshim_config *self, trtshim_monitor *monitor);
trtshim_host_memory *trtshim_timing_cache_serialize(trtshim_timing_cache *self);
bool trtshim_profile_set_shape(
    trtshim_profile *self, const char *name, int32_t selector, const trtshim_dims *shape);
bool trtshim_profile_set_values(
    trtshim_profile *self, const char *name, int32_t selector, const int64_t *values,
    int32_t count);

/* ---- Network ---- */

/* A tensor record is TRTSHIM_TENSOR_NUMBERS numbers (identity, type, rank, eight extents) and
 * one string (name). */
enum trtshim_record { TRTSHIM_TENSOR_NUMBERS = 11 };

int32_t trtshim_network_input_count(trtshim_network *self);
trtshim_tensor *trtshim_network_input(trtshim_network *self, int32_t index);
int32_t trtshim_network_output_count(trtshim_network *self);
trtshim_tensor *trtshim_network_output(trtshim_network *self, int32_t index);
int32_t trtshim_network_layer_count(trtshim_network *self);
bool trtshim_network_mark_refittable(trtshim_network *self, const char *weights);
bool trtshim_network_name_weights(
    trtshim_network *self, const trtshim_weights *weights, const char *name);
/* The layer must be a constant one. */
void trtshim_network_constant(trtshim_network *self, int32_t layer, trtshim_weights *weights);
/* layers: type, input count, output count; name, metadata. edges: the identity of each layer
 * input, 0 if absent. tensors: a record for each layer output. */
void trtshim_network_layers(
    trtshim_network *self, trtshim_result *layers, trtshim_result *edges, trtshim_result *tensors);
void trtshim_tensor_record(trtshim_tensor *self, trtshim_result *result);
const char *trtshim_tensor_name(trtshim_tensor *self);
const char *trtshim_tensor_dim_name(trtshim_tensor *self, int32_t axis);
int32_t trtshim_tensor_location(trtshim_tensor *self);
uint32_t trtshim_tensor_formats(trtshim_tensor *self);
void trtshim_tensor_set_formats(trtshim_tensor *self, uint32_t formats);
void trtshim_tensor_set_type(trtshim_tensor *self, int32_t type);
bool trtshim_tensor_is_input(trtshim_tensor *self);
bool trtshim_tensor_is_output(trtshim_tensor *self);
bool trtshim_tensor_is_shape(trtshim_tensor *self);
bool trtshim_tensor_is_execution(trtshim_tensor *self);

/* ---- Parser and parser-refitter ---- */

trtshim_parser *trtshim_parser_create(trtshim_network *network);
void trtshim_parser_delete(trtshim_parser *self);
bool trtshim_parser_parse(trtshim_parser *self, const void *model, size_t size, const char *path);
bool trtshim_parser_parse_legacy(trtshim_parser *self, const void *model, size_t size);
bool trtshim_parser_load(trtshim_parser *self, const void *model, size_t size, const char *path);
bool trtshim_parser_load_initializer(
    trtshim_parser *self, const char *name, const void *data, size_t size);
bool trtshim_parser_parse_loaded(trtshim_parser *self);
bool trtshim_parser_supports_operator(trtshim_parser *self, const char *name);
/* Parses. Each subgraph: supported, node count, the nodes. */
bool trtshim_parser_supports_model(
    trtshim_parser *self, const void *model, size_t size, const char *path,
    trtshim_result *subgraphs);
/* Each error: code, line, node, stack depth; description, file, function, node name, operator,
 * the stack. */
void trtshim_parser_errors(trtshim_parser *self, trtshim_result *result);
void trtshim_parser_clear_errors(trtshim_parser *self);
uint32_t trtshim_parser_flags(trtshim_parser *self);
void trtshim_parser_set_flags(trtshim_parser *self, uint32_t flags);
trtshim_tensor *trtshim_parser_layer_output(trtshim_parser *self, const char *name, int64_t index);
void trtshim_parser_plugin_libraries(trtshim_parser *self, trtshim_result *result);
bool trtshim_parser_set_config(trtshim_parser *self, trtshim_config *config);

trtshim_parser_refitter *trtshim_parser_refitter_create(trtshim_refitter *refitter);
void trtshim_parser_refitter_delete(trtshim_parser_refitter *self);
bool trtshim_parser_refitter_refit(
    trtshim_parser_refitter *self, const void *model, size_t size, const char *path);
bool trtshim_parser_refitter_load(
    trtshim_parser_refitter *self, const void *model, size_t size, const char *path);
bool trtshim_parser_refitter_load_initializer(
    trtshim_parser_refitter *self, const char *name, const void *data, size_t size);
bool trtshim_parser_refitter_refit_loaded(trtshim_parser_refitter *self);
void trtshim_parser_refitter_errors(trtshim_parser_refitter *self, trtshim_result *result);
void trtshim_parser_refitter_clear_errors(trtshim_parser_refitter *self);

/* ---- Runtime ---- */

/* Offers TensorRT a buffer for an output whose shape depends on the data. If the buffer is too
 * small the launch fails and `needed` says how much it wants. The caller keeps this alive for as
 * long as the context that it is set on. */
typedef struct trtshim_output {
    const void *vtable;
    uint64_t address;
    uint64_t capacity;
    uint64_t needed;
    trtshim_dims shape;
} trtshim_output;

trtshim_runtime *trtshim_runtime_create(void);
void trtshim_runtime_allow_host_code(trtshim_runtime *self, bool allowed);
int64_t trtshim_runtime_header_size(trtshim_runtime *self);
int32_t trtshim_runtime_validity(
    trtshim_runtime *self, const void *data, int64_t size, uint64_t *causes);
trtshim_engine *trtshim_runtime_load(trtshim_runtime *self, const void *data, size_t size);

int32_t trtshim_engine_tensor_count(trtshim_engine *self);
const char *trtshim_engine_tensor_name(trtshim_engine *self, int32_t index);
int32_t trtshim_engine_tensor_mode(trtshim_engine *self, const char *name);
int32_t trtshim_engine_tensor_type(trtshim_engine *self, const char *name);
int32_t trtshim_engine_tensor_location(trtshim_engine *self, const char *name);
int32_t trtshim_engine_tensor_format(trtshim_engine *self, const char *name);
bool trtshim_engine_tensor_is_shape(trtshim_engine *self, const char *name);
void trtshim_engine_tensor_shape(trtshim_engine *self, const char *name, trtshim_dims *shape);
int32_t trtshim_engine_profile_count(trtshim_engine *self);
void trtshim_engine_profile_shape(
    trtshim_engine *self, const char *name, int32_t profile, int32_t selector, trtshim_dims *shape);
/* The first `count` values of a shape-tensor input; none if the release cannot tell. */
void trtshim_engine_profile_values(
    trtshim_engine *self, const char *name, int32_t profile, int32_t selector, int32_t count,
    trtshim_result *result);
int64_t trtshim_engine_memory_size(trtshim_engine *self);
bool trtshim_engine_is_refittable(trtshim_engine *self);
int64_t trtshim_engine_statistic(trtshim_engine *self, int32_t kind);
trtshim_context *trtshim_engine_context(trtshim_engine *self, int32_t allocation);
trtshim_runtime_config *trtshim_engine_runtime_config(trtshim_engine *self);
trtshim_context *trtshim_engine_configured_context(
    trtshim_engine *self, trtshim_runtime_config *config);

void trtshim_runtime_config_set_allocation(trtshim_runtime_config *self, int32_t strategy);
void trtshim_runtime_config_set_specialization(trtshim_runtime_config *self, int32_t strategy);
trtshim_runtime_cache *trtshim_runtime_config_create_cache(trtshim_runtime_config *self);
bool trtshim_runtime_config_set_cache(trtshim_runtime_config *self, trtshim_runtime_cache *cache);

bool trtshim_context_set_profile(trtshim_context *self, int32_t profile, uint64_t stream);
void trtshim_context_set_memory(trtshim_context *self, uint64_t address, int64_t size);
bool trtshim_context_set_shape(trtshim_context *self, const char *name, const trtshim_dims *shape);
bool trtshim_context_set_address(trtshim_context *self, const char *name, uint64_t address);
int32_t trtshim_context_infer_shapes(trtshim_context *self, int32_t room, void *unset_names);
void trtshim_context_tensor_shape(trtshim_context *self, const char *name, trtshim_dims *shape);
int64_t trtshim_context_max_output_size(trtshim_context *self, const char *name);
bool trtshim_context_set_output(trtshim_context *self, const char *name, trtshim_output *output);
bool trtshim_context_is_capturable(trtshim_context *self, uint64_t stream);
bool trtshim_context_enqueue(trtshim_context *self, uint64_t stream);

trtshim_refitter *trtshim_refitter_create(trtshim_engine *engine);
void trtshim_refitter_names(trtshim_refitter *self, bool only_missing, trtshim_result *result);
void trtshim_refitter_prototype(trtshim_refitter *self, const char *name, trtshim_weights *weights);
bool trtshim_refitter_set(trtshim_refitter *self, const char *name, const trtshim_weights *weights);
bool trtshim_refitter_refit(trtshim_refitter *self);

#endif
