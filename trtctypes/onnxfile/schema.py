"""What onnx.proto says: the tags that this package reads, and the element types."""

from __future__ import annotations

from collections import namedtuple

from .wire import BYTES, VARINT


def _bytes(number: int) -> int:
    return number << 3 | BYTES


def _varint(number: int) -> int:
    return number << 3 | VARINT


MODEL_GRAPH = _bytes(7)
MODEL_OPSET, MODEL_FUNCTION = _bytes(8), _bytes(25)
OPSET_DOMAIN, OPSET_VERSION = _bytes(1), _varint(2)

GRAPH_NODE, GRAPH_INITIALIZER = _bytes(1), _bytes(5)
GRAPH_INPUT, GRAPH_OUTPUT, GRAPH_VALUE_INFO = _bytes(11), _bytes(12), _bytes(13)
GRAPH_SPARSE_INITIALIZER = _bytes(15)

NODE_INPUT, NODE_OUTPUT, NODE_NAME, NODE_OP = _bytes(1), _bytes(2), _bytes(3), _bytes(4)
NODE_ATTRIBUTE, NODE_DOMAIN, NODE_OVERLOAD = _bytes(5), _bytes(7), _bytes(8)

ATTRIBUTE_NAME, ATTRIBUTE_INT, ATTRIBUTE_STRING = _bytes(1), _varint(3), _bytes(4)
ATTRIBUTE_TENSOR, ATTRIBUTE_GRAPH = _bytes(5), _bytes(6)
ATTRIBUTE_INTS, ATTRIBUTE_SINGLE_INTS = _bytes(8), _varint(8)
ATTRIBUTE_TYPE, ATTRIBUTE_REFERENCE = _varint(20), _bytes(21)
# The value of ATTRIBUTE_TYPE, and the field, for a Python value.
ATTRIBUTE_KINDS = {
    int: (2, ATTRIBUTE_INT),
    bytes: (3, ATTRIBUTE_STRING),
    list: (7, ATTRIBUTE_SINGLE_INTS),
}

FUNCTION_NAME, FUNCTION_INPUT, FUNCTION_OUTPUT = _bytes(1), _bytes(4), _bytes(5)
FUNCTION_NODE, FUNCTION_OPSET, FUNCTION_DOMAIN = _bytes(7), _bytes(9), _bytes(10)
FUNCTION_DEFAULT, FUNCTION_OVERLOAD = _bytes(11), _bytes(13)

TENSOR_DIM, TENSOR_DIMS, TENSOR_ELEMENT = _varint(1), _bytes(1), _varint(2)
TENSOR_NAME, TENSOR_RAW = _bytes(8), _bytes(9)
TENSOR_EXTERNAL, TENSOR_LOCATION = _bytes(13), _varint(14)
FLOATS, INT32S, STRINGS, INT64S, DOUBLES, UINT64S = map(_bytes, (4, 5, 6, 7, 10, 11))
ENTRY_KEY, ENTRY_VALUE = _bytes(1), _bytes(2)
EXTERNAL = 1

VALUE_NAME, VALUE_TYPE = _bytes(1), _bytes(2)
TYPE_TENSOR, TYPE_ELEMENT, TYPE_SHAPE = _bytes(1), _varint(1), _bytes(2)
SHAPE_DIM, DIM_VALUE, DIM_NAME = _bytes(1), _varint(1), _bytes(2)
OTHER_TYPES = {
    _bytes(4): "a sequence",
    _bytes(5): "a map",
    _bytes(8): "a sparse tensor",
    _bytes(9): "an optional",
}

# `name` is NumPy's, or that of ml_dtypes. `field` holds the values when raw_data does not.
Element = namedtuple("Element", "name bits field")
ELEMENTS = {
    1: Element("float32", 32, FLOATS),
    2: Element("uint8", 8, INT32S),
    3: Element("int8", 8, INT32S),
    4: Element("uint16", 16, INT32S),
    5: Element("int16", 16, INT32S),
    6: Element("int32", 32, INT32S),
    7: Element("int64", 64, INT64S),
    8: Element("string", 0, STRINGS),
    9: Element("bool", 8, INT32S),
    10: Element("float16", 16, INT32S),
    11: Element("float64", 64, DOUBLES),
    12: Element("uint32", 32, UINT64S),
    13: Element("uint64", 64, UINT64S),
    14: Element("complex64", 64, FLOATS),
    15: Element("complex128", 128, DOUBLES),
    16: Element("bfloat16", 16, INT32S),
    17: Element("float8_e4m3fn", 8, INT32S),
    18: Element("float8_e4m3fnuz", 8, INT32S),
    19: Element("float8_e5m2", 8, INT32S),
    20: Element("float8_e5m2fnuz", 8, INT32S),
    21: Element("uint4", 4, INT32S),
    22: Element("int4", 4, INT32S),
    23: Element("float4_e2m1fn", 4, INT32S),
    24: Element("float8_e8m0fnu", 8, INT32S),
    25: Element("uint2", 2, INT32S),
    26: Element("int2", 2, INT32S),
}
FLOAT32, UINT8, INT8, INT32, INT64, BOOL, FLOAT64, E8M0 = 1, 2, 3, 6, 7, 9, 11, 24


def element_name(element: int) -> str:
    return ELEMENTS[element].name if element in ELEMENTS else f"element type {element}"
