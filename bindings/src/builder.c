/* The builder, its config and profiles, the progress monitor and the engine writer. */
#include "internal.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static interface_info monitor_info(void *self) {
    return (interface_info){"IProgressMonitor", 1, 0};
}

static void phase_start(trtshim_monitor *self, const char *name, const char *parent, int32_t n) {
    if (self->tag) post_event(self->tag, TRTSHIM_PHASE_START, n, name);
}

static bool phase_step(trtshim_monitor *self, const char *name, int32_t step) {
    if (self->tag) post_event(self->tag, TRTSHIM_PHASE_STEP, step, name);
    return !__atomic_load_n(&self->cancelled, __ATOMIC_RELAXED);
}

static void phase_finish(trtshim_monitor *self, const char *name) {
    if (self->tag) post_event(self->tag, TRTSHIM_PHASE_FINISH, 0, name);
}

typedef struct {
    const void *vtable;
    int32_t descriptor, error;
} writer;

static interface_info writer_info(void *self) { return (interface_info){"IStreamWriter", 1, 0}; }

static int64_t write_all(writer *self, const char *data, int64_t size) {
    for (int64_t done = 0; done < size && !self->error;) {
        ssize_t written = write(self->descriptor, data + done, size - done);
        if (written >= 0)
            done += written;
        else if (errno != EINTR)
            self->error = errno;
    }
    return self->error ? -1 : size;
}

static vtable monitor_table, writer_table;

void builder_prepare(void) {
    vtable_clear(&monitor_table);
    IMPLEMENT(monitor_table, IVersionedInterface_getInterfaceInfo, monitor_info);
    IMPLEMENT(monitor_table, IProgressMonitor_phaseStart, phase_start);
    IMPLEMENT(monitor_table, IProgressMonitor_stepComplete, phase_step);
    IMPLEMENT(monitor_table, IProgressMonitor_phaseFinish, phase_finish);
    vtable_clear(&writer_table);
    IMPLEMENT(writer_table, IVersionedInterface_getInterfaceInfo, writer_info);
    IMPLEMENT(writer_table, IStreamWriter_write, write_all);
}

trtshim_builder *trtshim_builder_create(void) {
    return library.create_builder(&logger, library.version);
}

trtshim_network *trtshim_builder_network(trtshim_builder *self, uint32_t flags) {
    return CALL(trtshim_network *, self, VBuilder_createNetworkV2, flags);
}

trtshim_config *trtshim_builder_config(trtshim_builder *self) {
    return CALL(trtshim_config *, self, VBuilder_createBuilderConfig);
}

trtshim_profile *trtshim_builder_profile(trtshim_builder *self) {
    return CALL(trtshim_profile *, self, VBuilder_createOptimizationProfile);
}

trtshim_host_memory *trtshim_builder_build(
    trtshim_builder *self, trtshim_network *network, trtshim_config *config) {
    return CALL(trtshim_host_memory *, self, VBuilder_buildSerializedNetwork, network, config);
}

int32_t trtshim_builder_stream(
    trtshim_builder *self, trtshim_network *network, trtshim_config *config, int32_t descriptor) {
    writer out = {.vtable = writer_table.methods, .descriptor = descriptor};
    bool built;
    if (HAS(VBuilder_buildSerializedNetworkToStream)) {
        built = CALL(bool, self, VBuilder_buildSerializedNetworkToStream, network, config, &out);
    } else {
        trtshim_host_memory *engine = trtshim_builder_build(self, network, config);
        built = engine != NULL;
        if (built) {
            const char *data = (const char *)trtshim_host_memory_address(engine);
            write_all(&out, data, trtshim_host_memory_size(engine));
            trtshim_delete(engine);
        }
    }
    return out.error ? out.error : built ? 0 : -1;
}

uint64_t trtshim_host_memory_address(trtshim_host_memory *self) {
    return CALL(uint64_t, self, VHostMemory_data);
}

size_t trtshim_host_memory_size(trtshim_host_memory *self) {
    return CALL(size_t, self, VHostMemory_size);
}

uint32_t trtshim_config_flags(trtshim_config *self) {
    return CALL(uint32_t, self, VBuilderConfig_getFlags);
}

void trtshim_config_set_flags(trtshim_config *self, uint32_t flags) {
    CALL(void, self, VBuilderConfig_setFlags, flags);
}

size_t trtshim_config_pool_limit(trtshim_config *self, int32_t pool) {
    return CALL(size_t, self, VBuilderConfig_getMemoryPoolLimit, pool);
}

void trtshim_config_set_pool_limit(trtshim_config *self, int32_t pool, size_t size) {
    CALL(void, self, VBuilderConfig_setMemoryPoolLimit, pool, size);
}

int32_t trtshim_config_level(trtshim_config *self) {
    return CALL(int32_t, self, VBuilderConfig_getBuilderOptimizationLevel);
}

void trtshim_config_set_level(trtshim_config *self, int32_t level) {
    CALL(void, self, VBuilderConfig_setBuilderOptimizationLevel, level);
}

int32_t trtshim_config_target_count(trtshim_config *self) {
    return CALL(int32_t, self, VBuilderConfig_getNbComputeCapabilities);
}

bool trtshim_config_set_target_count(trtshim_config *self, int32_t count) {
    return CALL(bool, self, VBuilderConfig_setNbComputeCapabilities, count);
}

int32_t trtshim_config_target(trtshim_config *self, int32_t index) {
    return CALL(int32_t, self, VBuilderConfig_getComputeCapability, index);
}

bool trtshim_config_set_target(trtshim_config *self, int32_t capability, int32_t index) {
    return CALL(bool, self, VBuilderConfig_setComputeCapability, capability, index);
}

int32_t trtshim_config_add_profile(trtshim_config *self, trtshim_profile *profile) {
    return CALL(int32_t, self, VBuilderConfig_addOptimizationProfile, profile);
}

trtshim_timing_cache *trtshim_config_create_cache(
    trtshim_config *self, const void *data, size_t size) {
    return CALL(trtshim_timing_cache *, self, VBuilderConfig_createTimingCache, data, size);
}

bool trtshim_config_set_cache(
    trtshim_config *self, trtshim_timing_cache *cache, bool ignore_mismatch) {
    return CALL(bool, self, VBuilderConfig_setTimingCache, cache, ignore_mismatch);
}

void trtshim_config_set_plugins(trtshim_config *self, const void *paths, int32_t count) {
    CALL(void, self, VBuilderConfig_setPluginsToSerialize, paths, count);
}

void trtshim_config_set_monitor(trtshim_config *self, trtshim_monitor *monitor) {
    monitor->vtable = monitor_table.methods;
    CALL(void, self, VBuilderConfig_setProgressMonitor, monitor);
}

trtshim_host_memory *trtshim_timing_cache_serialize(trtshim_timing_cache *self) {
    return CALL(trtshim_host_memory *, self, VTimingCache_serialize);
}

bool trtshim_profile_set_shape(
    trtshim_profile *self, const char *name, int32_t selector, const trtshim_dims *shape) {
    release_dims dims = dims_to_release(shape);
    if (!library.profile_dims_by_value)
        return CALL(bool, self, VOptimizationProfile_setDimensions, name, selector, &dims);
    if (library.wide_dims)
        return CALL(bool, self, VOptimizationProfile_setDimensions, name, selector, dims.wide);
    return CALL(bool, self, VOptimizationProfile_setDimensions, name, selector, dims.narrow);
}

bool trtshim_profile_set_values(
    trtshim_profile *self, const char *name, int32_t selector, const int64_t *values,
    int32_t count) {
    if (HAS(VOptimizationProfile_setShapeValuesV2))
        return CALL(
            bool, self, VOptimizationProfile_setShapeValuesV2, name, selector, values, count);
    int32_t *narrow = calloc(count + 1, sizeof *narrow);
    bool ok = narrow != NULL;
    for (int32_t i = 0; ok && i < count; i++) ok = (narrow[i] = (int32_t)values[i]) == values[i];
    ok = ok && CALL(bool, self, VOptimizationProfile_setShapeValues, name, selector, narrow, count);
    free(narrow);
    return ok;
}
