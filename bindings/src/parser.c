/* The ONNX parser and the parser-refitter. */
#include "internal.h"

static void put_errors(
    void *self, enum trtshim_slot get_count, enum trtshim_slot get, trtshim_result *result) {
    int32_t count = CALL_SLOT(int32_t, self, get_count);
    for (int32_t i = 0; i < count; i++) {
        void *error = CALL_SLOT(void *, self, get, i);
        const char **stack = CALL(const char **, error, IParserError_localFunctionStack);
        int32_t depth = stack ? CALL(int32_t, error, IParserError_localFunctionStackSize) : 0;
        put_number(result, CALL(int32_t, error, IParserError_code));
        put_number(result, CALL(int32_t, error, IParserError_line));
        put_number(result, CALL(int32_t, error, IParserError_node));
        put_number(result, depth);
        put_string(result, CALL(const char *, error, IParserError_desc));
        put_string(result, CALL(const char *, error, IParserError_file));
        put_string(result, CALL(const char *, error, IParserError_func));
        put_string(result, CALL(const char *, error, IParserError_nodeName));
        put_string(result, CALL(const char *, error, IParserError_nodeOperator));
        for (int32_t j = 0; j < depth; j++) put_string(result, stack[j]);
    }
}

static void put_subgraph(trtshim_result *result, bool supported, const int64_t *nodes, int64_t n) {
    put_number(result, supported);
    put_number(result, n);
    for (int64_t i = 0; i < n; i++) put_number(result, nodes[i]);
}

/* The older entry fills a libstdc++ vector<pair<vector<size_t>, bool>>, which we must free. */
static bool supports_model_older(
    trtshim_parser *self, const void *model, size_t size, const char *path,
    trtshim_result *subgraphs) {
    struct subgraph {
        int64_t *begin, *end, *capacity;
        bool supported;
    };
    struct {
        struct subgraph *begin, *end, *capacity;
    } found = {0};
    bool supported = CALL(bool, self, IParser_supportsModel, model, size, &found, path);
    for (struct subgraph *each = found.begin; each != found.end; each++) {
        put_subgraph(subgraphs, each->supported, each->begin, each->end - each->begin);
        library.operator_delete(each->begin);
    }
    library.operator_delete(found.begin);
    return supported;
}

bool trtshim_parser_supports_model(
    trtshim_parser *self, const void *model, size_t size, const char *path,
    trtshim_result *subgraphs) {
    if (!HAS(IParser_supportsModelV2))
        return supports_model_older(self, model, size, path, subgraphs);
    bool supported = CALL(bool, self, IParser_supportsModelV2, model, size, path);
    int64_t count = CALL(int64_t, self, IParser_getNbSubgraphs);
    for (int64_t i = 0; i < count; i++) {
        int64_t length = 0;
        int64_t *nodes = CALL(int64_t *, self, IParser_getSubgraphNodes, i, &length);
        put_subgraph(subgraphs, CALL(bool, self, IParser_isSubgraphSupported, i), nodes, length);
    }
    return supported;
}

trtshim_parser *trtshim_parser_create(trtshim_network *network) {
    return library.create_parser(network, &logger, library.parser_version);
}

void trtshim_parser_delete(trtshim_parser *self) { CALL(void, self, IParser_delete); }

bool trtshim_parser_parse(trtshim_parser *self, const void *model, size_t size, const char *path) {
    return CALL(bool, self, IParser_parse, model, size, path);
}

bool trtshim_parser_parse_legacy(trtshim_parser *self, const void *model, size_t size) {
    return CALL(bool, self, IParser_parseWithWeightDescriptors, model, size);
}

bool trtshim_parser_load(trtshim_parser *self, const void *model, size_t size, const char *path) {
    return CALL(bool, self, IParser_loadModelProto, model, size, path);
}

bool trtshim_parser_load_initializer(
    trtshim_parser *self, const char *name, const void *data, size_t size) {
    return CALL(bool, self, IParser_loadInitializer, name, data, size);
}

bool trtshim_parser_parse_loaded(trtshim_parser *self) {
    return CALL(bool, self, IParser_parseModelProto);
}

bool trtshim_parser_supports_operator(trtshim_parser *self, const char *name) {
    return CALL(bool, self, IParser_supportsOperator, name);
}

void trtshim_parser_errors(trtshim_parser *self, trtshim_result *result) {
    put_errors(self, TRTSHIM_IParser_getNbErrors, TRTSHIM_IParser_getError, result);
}

void trtshim_parser_clear_errors(trtshim_parser *self) { CALL(void, self, IParser_clearErrors); }

uint32_t trtshim_parser_flags(trtshim_parser *self) {
    return CALL(uint32_t, self, IParser_getFlags);
}

void trtshim_parser_set_flags(trtshim_parser *self, uint32_t flags) {
    CALL(void, self, IParser_setFlags, flags);
}

trtshim_tensor *trtshim_parser_layer_output(trtshim_parser *self, const char *name, int64_t index) {
    return CALL(trtshim_tensor *, self, IParser_getLayerOutputTensor, name, index);
}

void trtshim_parser_plugin_libraries(trtshim_parser *self, trtshim_result *result) {
    int64_t count = 0;
    const char **paths = CALL(const char **, self, IParser_getUsedVCPluginLibraries, &count);
    for (int64_t i = 0; paths && i < count; i++) put_string(result, paths[i]);
}

bool trtshim_parser_set_config(trtshim_parser *self, trtshim_config *config) {
    return CALL(bool, self, IParser_setBuilderConfig, config);
}

trtshim_parser_refitter *trtshim_parser_refitter_create(trtshim_refitter *refitter) {
    if (!library.create_parser_refitter) return NULL;
    return library.create_parser_refitter(refitter, &logger, library.parser_version);
}

void trtshim_parser_refitter_delete(trtshim_parser_refitter *self) {
    CALL(void, self, IParserRefitter_delete);
}

bool trtshim_parser_refitter_refit(
    trtshim_parser_refitter *self, const void *model, size_t size, const char *path) {
    return CALL(bool, self, IParserRefitter_refitFromBytes, model, size, path);
}

bool trtshim_parser_refitter_load(
    trtshim_parser_refitter *self, const void *model, size_t size, const char *path) {
    return CALL(bool, self, IParserRefitter_loadModelProto, model, size, path);
}

bool trtshim_parser_refitter_load_initializer(
    trtshim_parser_refitter *self, const char *name, const void *data, size_t size) {
    return CALL(bool, self, IParserRefitter_loadInitializer, name, data, size);
}

bool trtshim_parser_refitter_refit_loaded(trtshim_parser_refitter *self) {
    return CALL(bool, self, IParserRefitter_refitModelProto);
}

void trtshim_parser_refitter_errors(trtshim_parser_refitter *self, trtshim_result *result) {
    put_errors(self, TRTSHIM_IParserRefitter_getNbErrors, TRTSHIM_IParserRefitter_getError, result);
}

void trtshim_parser_refitter_clear_errors(trtshim_parser_refitter *self) {
    CALL(void, self, IParserRefitter_clearErrors);
}
