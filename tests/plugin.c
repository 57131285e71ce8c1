/* A plugin library that registers the name "Mystery". TensorRT-RTX has no plugin layers, so the
 * plugin itself is never made: reaching `create` fails the test. */
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    const char *kind;
    int32_t major, minor;
} interface_info;

static int32_t zero(void) { return 0; }
static interface_info info(void) { return (interface_info){"PLUGIN CREATOR_V3ONE", 1, 0}; }
static void create(void) { abort(); }
static const char *name(void) { return "Mystery"; }
static const char *version(void) { return "1"; }
static const char *space(void) { return ""; }

static const void *fields(void) {
    static const int64_t none[2];
    return none;
}

static const void *methods[] = {zero, info, zero, zero, create, fields, name, version, space};
static const void *creator = methods;
static const void *creators[] = {&creator};

void setLoggerFinder(void *finder) {}

const void *getCreators(int32_t *count) {
    *count = 1;
    return creators;
}

#ifdef CRASH
__attribute__((constructor)) static void crash(void) { abort(); }
#endif
