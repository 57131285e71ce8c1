/* Values that cross the interface: dims and bulk results. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

trtshim_dims dims_from_release(const release_dims *dims) {
    trtshim_dims out = {.rank = dims->wide.rank};
    for (int32_t i = 0; i < out.rank && i < 8; i++)
        out.extents[i] = library.wide_dims ? dims->wide.extents[i] : dims->narrow.extents[i];
    return out;
}

release_dims dims_to_release(const trtshim_dims *dims) {
    release_dims out = {.wide = *dims};
    if (!library.wide_dims)
        for (int i = 0; i < 8; i++) out.narrow.extents[i] = (int32_t)dims->extents[i];
    return out;
}

static void put(trtshim_result *result, trtshim_bytes *bytes, const void *data, size_t size) {
    if (bytes->capacity - bytes->size < size) {
        size_t capacity = 2 * (bytes->size + size) + 256;
        void *grown = realloc(bytes->data, capacity);
        if (!grown) {
            result->out_of_memory = true;
            return;
        }
        bytes->data = grown;
        bytes->capacity = capacity;
    }
    memcpy((char *)bytes->data + bytes->size, data, size);
    bytes->size += size;
}

void put_number(trtshim_result *result, int64_t number) {
    put(result, &result->numbers, &number, sizeof number);
}

void put_string(trtshim_result *result, const char *text) {
    if (!text) text = "";
    put(result, &result->strings, text, strlen(text) + 1);
}

void trtshim_result_free(trtshim_result *result) {
    free(result->numbers.data);
    free(result->strings.data);
    *result = (trtshim_result){0};
}
