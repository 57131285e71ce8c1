/* What the shim's sources share: virtual calls by slot, dims conversion and result buffers. */
#ifndef TRTSHIM_INTERNAL_H
#define TRTSHIM_INTERNAL_H

#define _GNU_SOURCE

#pragma GCC visibility push(default)
#include "trtshim.h"
#pragma GCC visibility pop

typedef void (*function)(void);

extern struct library {
    int32_t slots[TRTSHIM_SLOTS];
    bool wide_dims;
    bool profile_dims_by_value;
    int32_t version;
    int32_t parser_version;
    void *(*create_builder)(void *logger, int32_t version);
    void *(*create_runtime)(void *logger, int32_t version);
    void *(*create_refitter)(void *engine, void *logger, int32_t version);
    void *(*create_parser)(void *network, void *logger, int32_t version);
    void *(*create_parser_refitter)(void *refitter, void *logger, int32_t version);
    void *(*plugin_registry)(void);
    void (*operator_delete)(void *memory);
} library;

/* ---- Calling NVIDIA's objects (Itanium C++ ABI: `this` is the first argument) ---- */

function method(void *object, enum trtshim_slot slot);

static inline void *receiver(void *object, enum trtshim_slot slot) {
    return slot >= TRTSHIM_VBuilder_createNetworkV2 ? ((void **)object)[1] : object;
}

#define HAS(name) (library.slots[TRTSHIM_##name] >= 0)

/* A call's parameter types are those of its arguments, so pass each with its exact type. */
#define PICK(_0, _1, _2, _3, _4, chosen, ...) chosen
#define TYPES0()
#define TYPES1(a) , __typeof__(a)
#define TYPES2(a, b) TYPES1(a) TYPES1(b)
#define TYPES3(a, b, c) TYPES2(a, b) TYPES1(c)
#define TYPES4(a, b, c, d) TYPES3(a, b, c) TYPES1(d)
#define TYPES(...) PICK(_, ##__VA_ARGS__, TYPES4, TYPES3, TYPES2, TYPES1, TYPES0)(__VA_ARGS__)
#define CALL_SLOT(result, object, slot, ...)                                                       \
    ((result(*)(void *TYPES(__VA_ARGS__)))method(object, slot))(                                   \
        receiver(object, slot), ##__VA_ARGS__)
#define CALL(result, object, name, ...) CALL_SLOT(result, object, TRTSHIM_##name, ##__VA_ARGS__)

/* ---- Objects that NVIDIA's code calls ---- */

typedef struct {
    const char *kind;
    int32_t major, minor;
} interface_info;

enum { VTABLE_SLOTS = 16 };

typedef struct {
    const void *offset_to_top, *type_info;
    function methods[VTABLE_SLOTS];
} vtable;

/* Make every method of `table` return 0, which is also "C++" as getAPILanguage's answer. */
void vtable_clear(vtable *table);
void vtable_set(vtable *table, enum trtshim_slot slot, function implementation);
#define IMPLEMENT(table, name, with) vtable_set(&table, TRTSHIM_##name, (function)with)

void events_prepare(void);
void builder_prepare(void);
void runtime_prepare(void);

/* TensorRT keeps the first logger it sees for the whole process, so there is one, never freed. */
extern const void *logger;

void post_event(uint64_t tag, int32_t kind, int32_t number, const char *text);

/* ---- Dims: 32-bit extents before TensorRT 10. Either size is returned through memory. ---- */

typedef struct {
    int32_t rank;
    int32_t extents[8];
} narrow_dims;

typedef union {
    trtshim_dims wide;
    narrow_dims narrow;
} release_dims;

trtshim_dims dims_from_release(const release_dims *dims);
release_dims dims_to_release(const trtshim_dims *dims);

/* ---- Results ---- */

void put_number(trtshim_result *result, int64_t number);
void put_string(trtshim_result *result, const char *text);

#endif
