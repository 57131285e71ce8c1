"""Writing types into an onnx-graphsurgeon graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
import onnx_graphsurgeon as gs

from ..onnxfile.renaming import inner_suffix, separate_names
from ..onnxfile.schema import FLOAT64
from ..owned import vetting
from ..text import decode
from .analysis import TensorTable
from .typing_rules import Types, to_dim


def annotate(graph: Any, table: TensorTable) -> list[str]:
    """Returns the tensors that stay unknown."""
    nodes = list(_nodes(graph, ""))
    model = None
    if any(_has_float64(node) for node, _ in nodes):  # only then is an export worth its copying
        model = vetting.read(gs.export_onnx(graph, do_type_check=False))
        separate_names(model)
        vetting.vet(model)
    outputs = [(each, suffix) for node, suffix in nodes for each in node.outputs if each.name]
    uses = Counter(tensor.name for tensor, _ in outputs)
    shared = {
        each.name for each, suffix in outputs if uses[each.name] > 1 or each.name + suffix in table
    }
    types, unknown = Types(table, model, shared), []
    for tensor, suffix in outputs:
        if isinstance(tensor, gs.Variable):
            declared = None if tensor.shape is None else tuple(map(to_dim, tensor.shape))
            element, dims = types.of(tensor.name, suffix, (0, declared))
            if element and tensor.dtype is None:
                tensor.dtype = onnx.helper.tensor_dtype_to_np_dtype(element)
            if dims is not None:
                tensor.shape = [decode(dim) if isinstance(dim, bytes) else dim for dim in dims]
        is_constant = tensor.inputs[0].op == "Constant"
        if (tensor.dtype is None or tensor.shape is None) and not is_constant:
            unknown.append(tensor.name)
    return unknown


def _nodes(graph: Any, suffix: str) -> Iterator[tuple[Any, str]]:
    for node in graph.nodes:
        yield node, suffix
        for name, value in node.attrs.items():
            if isinstance(value, gs.Graph):
                yield from _nodes(value, inner_suffix(suffix, node.outputs[0].name, name))


def _has_float64(node: Any) -> bool:
    held = [each for each in node.attrs.values() if isinstance(each, gs.Tensor)]
    asked = [node.attrs.get(name) for name in ("to", "dtype")]
    types = [*asked, *(tensor.dtype for tensor in (*node.inputs, *node.outputs, *held))]
    return any(
        each == FLOAT64 if isinstance(each, int) else each is not None and each == np.float64
        for each in types
    )
