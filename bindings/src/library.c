/* Opening NVIDIA's libraries, and dispatch through the slot table. */
#include "internal.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

struct library library;

const char *trtshim_locate(const char *name, bool load) {
    void *handle = dlopen(name, RTLD_LAZY | (load ? 0 : RTLD_NOLOAD));
    struct link_map *map;
    return handle && dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : NULL;
}

const char *trtshim_open(const char *infer_path, const char *parser_path) {
    void *infer = dlopen(infer_path, RTLD_LAZY);
    void *parser = infer ? dlopen(parser_path, RTLD_LAZY) : NULL;
    if (!parser) return dlerror();

    int32_t (*version)(void), (*parser_version)(void);
#define NEED(target, handle, symbol)                                                               \
    if (!(target = dlsym(handle, symbol))) return dlerror()
    NEED(version, infer, "getInferLibVersion");
    NEED(parser_version, parser, "getNvOnnxParserVersion");
    NEED(library.create_builder, infer, "createInferBuilder_INTERNAL");
    NEED(library.create_runtime, infer, "createInferRuntime_INTERNAL");
    NEED(library.create_refitter, infer, "createInferRefitter_INTERNAL");
    NEED(library.plugin_registry, infer, "getPluginRegistry");
    NEED(library.create_parser, parser, "createNvOnnxParser_INTERNAL");
    NEED(library.operator_delete, parser, "_ZdlPv");
    library.create_parser_refitter = dlsym(parser, "createNvOnnxParserRefitter_INTERNAL");
    library.version = version();
    library.parser_version = parser_version();
    return NULL;
}

int32_t trtshim_version(void) { return library.version; }

void trtshim_set_layout(const int32_t *slots, bool wide_dims, bool profile_dims_by_value) {
    memcpy(library.slots, slots, sizeof library.slots);
    library.wide_dims = wide_dims;
    library.profile_dims_by_value = profile_dims_by_value;
    events_prepare();
    builder_prepare();
    runtime_prepare();
}

void trtshim_delete(void *object) { CALL(void, object, INoCopy_delete); }

static intptr_t nothing(void) { return 0; }

function method(void *object, enum trtshim_slot slot) {
    int32_t index = library.slots[slot];
    return index < 0 ? (function)nothing : (*(function **)receiver(object, slot))[index];
}

void vtable_clear(vtable *table) {
    for (int i = 0; i < VTABLE_SLOTS; i++) table->methods[i] = (function)nothing;
}

void vtable_set(vtable *table, enum trtshim_slot slot, function implementation) {
    if (library.slots[slot] >= 0) table->methods[library.slots[slot]] = implementation;
}
