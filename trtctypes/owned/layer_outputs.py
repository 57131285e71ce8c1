"""The output tensors of ONNX nodes, as the parser knows them."""

from __future__ import annotations

import operator
from typing import Any
from weakref import WeakKeyDictionary

from ..native.library import library
from ..native.shim import c
from ..onnxfile.graph import Model, Node
from ..text import decode, quote, quote_all
from ..values.enums import TensorLocation
from ..values.parser import OnnxLayerOutputTensorMetadata
from .base import c_string
from .snapshot import read_tensor

_by_label: WeakKeyDictionary[Model, dict[str, list[Node]]] = WeakKeyDictionary()


def nodes_by_label(model: Model) -> dict[str, list[Node]]:
    if model not in _by_label:
        labels = _by_label[model] = {}
        for node in model.graph.all_nodes():
            labels.setdefault(decode(node.label), []).append(node)
    return _by_label[model]


def read_layer_output(
    parser: Any, model: Model, name: str, index: int
) -> OnnxLayerOutputTensorMetadata | None:
    c_string("layer_name", name)
    if operator.index(index) < 0:
        raise IndexError(f"output_index must not be negative, and is {index}.")
    library().require("IParser", "getLayerOutputTensor", "queries of a layer's outputs")
    nodes = nodes_by_label(model).get(name, [])
    if len(nodes) > 1:
        raise KeyError(
            f"The name {quote(name)} is ambiguous: {len(nodes)} nodes have it. Look up their "
            f"outputs {quote_all(node.outputs[0] for node in nodes)} in the snapshot's tensors."
        )
    if not nodes or index >= len(nodes[0].outputs):
        return None
    tensor = c.trtshim_parser_layer_output(parser, nodes[0].label, index)
    if not tensor:
        return None
    _, info = read_tensor(tensor)
    return OnnxLayerOutputTensorMetadata(
        line=library().info.line,
        layer_name=name,
        output_index=index,
        tensor_name=info.name,
        shape=info.shape,
        data_type=info.dtype,
        location=TensorLocation(c.trtshim_tensor_location(tensor)),
        allowed_formats=c.trtshim_tensor_formats(tensor),
        has_dynamic_dimension=info.is_dynamic,
        is_shape_tensor=c.trtshim_tensor_is_shape(tensor),
        is_execution_tensor=c.trtshim_tensor_is_execution(tensor),
        is_network_input=c.trtshim_tensor_is_input(tensor),
        is_network_output=c.trtshim_tensor_is_output(tensor),
    )
