/* Reading a network and its tensors. */
#include "internal.h"

int32_t trtshim_network_input_count(trtshim_network *self) {
    return CALL(int32_t, self, VNetworkDefinition_getNbInputs);
}

trtshim_tensor *trtshim_network_input(trtshim_network *self, int32_t index) {
    return CALL(trtshim_tensor *, self, VNetworkDefinition_getInput, index);
}

int32_t trtshim_network_output_count(trtshim_network *self) {
    return CALL(int32_t, self, VNetworkDefinition_getNbOutputs);
}

trtshim_tensor *trtshim_network_output(trtshim_network *self, int32_t index) {
    return CALL(trtshim_tensor *, self, VNetworkDefinition_getOutput, index);
}

int32_t trtshim_network_layer_count(trtshim_network *self) {
    return CALL(int32_t, self, VNetworkDefinition_getNbLayers);
}

bool trtshim_network_mark_refittable(trtshim_network *self, const char *weights) {
    return CALL(bool, self, VNetworkDefinition_markWeightsRefittable, weights);
}

bool trtshim_network_name_weights(
    trtshim_network *self, const trtshim_weights *weights, const char *name) {
    return CALL(bool, self, VNetworkDefinition_setWeightsName, *weights, name);
}

/* A kind of layer points to its own implementation one word after ILayer does. */
void trtshim_network_constant(trtshim_network *self, int32_t layer, trtshim_weights *weights) {
    void **words = CALL(void **, self, VNetworkDefinition_getLayer, layer);
    *weights = CALL(trtshim_weights, (void *)(words + 1), VConstantLayer_getWeights);
}

void trtshim_network_layers(
    trtshim_network *self, trtshim_result *layers, trtshim_result *edges, trtshim_result *tensors) {
    int32_t count = trtshim_network_layer_count(self);
    for (int32_t i = 0; i < count; i++) {
        void *layer = CALL(void *, self, VNetworkDefinition_getLayer, i);
        int32_t inputs = CALL(int32_t, layer, VLayer_getNbInputs);
        int32_t outputs = CALL(int32_t, layer, VLayer_getNbOutputs);
        put_number(layers, CALL(int32_t, layer, VLayer_getType));
        put_number(layers, inputs);
        put_number(layers, outputs);
        put_string(layers, CALL(const char *, layer, VLayer_getName));
        put_string(layers, CALL(const char *, layer, VLayer_getMetadata));
        for (int32_t j = 0; j < inputs; j++)
            put_number(edges, CALL(intptr_t, layer, VLayer_getInput, j));
        for (int32_t j = 0; j < outputs; j++)
            trtshim_tensor_record(CALL(trtshim_tensor *, layer, VLayer_getOutput, j), tensors);
    }
}

void trtshim_tensor_record(trtshim_tensor *self, trtshim_result *result) {
    release_dims raw = CALL(release_dims, self, VTensor_getDimensions);
    trtshim_dims dims = dims_from_release(&raw);
    put_number(result, (intptr_t)self);
    put_number(result, CALL(int32_t, self, VTensor_getType));
    put_number(result, dims.rank);
    for (int i = 0; i < 8; i++) put_number(result, dims.extents[i]);
    put_string(result, trtshim_tensor_name(self));
}

const char *trtshim_tensor_name(trtshim_tensor *self) {
    return CALL(const char *, self, VTensor_getName);
}

const char *trtshim_tensor_dim_name(trtshim_tensor *self, int32_t axis) {
    return CALL(const char *, self, VTensor_getDimensionName, axis);
}

int32_t trtshim_tensor_location(trtshim_tensor *self) {
    return CALL(int32_t, self, VTensor_getLocation);
}

uint32_t trtshim_tensor_formats(trtshim_tensor *self) {
    return CALL(uint32_t, self, VTensor_getAllowedFormats);
}

void trtshim_tensor_set_formats(trtshim_tensor *self, uint32_t formats) {
    CALL(void, self, VTensor_setAllowedFormats, formats);
}

void trtshim_tensor_set_type(trtshim_tensor *self, int32_t type) {
    CALL(void, self, VTensor_setType, type);
}

bool trtshim_tensor_is_input(trtshim_tensor *self) {
    return CALL(bool, self, VTensor_isNetworkInput);
}

bool trtshim_tensor_is_output(trtshim_tensor *self) {
    return CALL(bool, self, VTensor_isNetworkOutput);
}

bool trtshim_tensor_is_shape(trtshim_tensor *self) {
    return CALL(bool, self, VTensor_isShapeTensor);
}

bool trtshim_tensor_is_execution(trtshim_tensor *self) {
    return CALL(bool, self, VTensor_isExecutionTensor);
}
