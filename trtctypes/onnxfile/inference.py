"""The types of tensors, as a model declares them and as ONNX infers them."""

from __future__ import annotations

from collections.abc import Mapping

from ..memory import Blob
from . import operators, schema, wire
from .graph import Graph, Model, Node, Type, Value
from .reader import read_value
from .tensors import Tensor
from .writer import encode_model

UNKNOWN: Type = (0, None)
_KEEP_TYPE_AND_SHAPE = frozenset(
    b"Abs Ceil Clip Cos Elu Erf Exp Floor Gelu HardSigmoid HardSwish Identity LeakyRelu Log "
    b"LogSoftmax Neg Not Reciprocal Relu Round Sigmoid Sign Sin Softmax Softplus Sqrt Tanh".split()
)


def declared_types(graph: Graph, backwards: bool) -> dict[bytes, Type]:
    """With `backwards`, a type also holds for the input of an operator that cannot change it."""
    values = map(read_value, graph.rest.get(schema.GRAPH_VALUE_INFO, ()))
    types = {value.name: value.type for value in (*values, *graph.outputs)}
    for node in reversed(graph.nodes if backwards else ()):
        keeps = node.operation.op in _KEEP_TYPE_AND_SHAPE and not node.operation.domain
        if keeps and node.inputs and node.outputs and node.outputs[0] in types:
            types.setdefault(node.inputs[0], types[node.outputs[0]])
    return types


def merged(first: Type, second: Type) -> Type:
    """The first, with its gaps filled from the second."""
    (element, dims), (other_element, other) = first, second
    if dims is not None and other is not None and len(dims) == len(other):
        dims = tuple(
            b if a is None or (isinstance(b, int) and not isinstance(a, int)) else a
            for a, b in zip(dims, other)
        )
    return element or other_element, other if dims is None else dims


def infer_outputs(
    model: Model,
    node: Node,
    types: Mapping[bytes, Type],
    weights: Mapping[bytes, Tensor],
) -> dict[bytes, Type]:
    """What ONNX can tell of a well-formed standard node's outputs from its inputs."""
    reads = {name: types.get(name, UNKNOWN) for name in node.reads()}
    if node.operation.domain or not operators.is_standard(node.operation.op):
        return {}
    if operators.misuse(node) or not all(element for element, _ in reads.values()):
        return {}
    if common := _common_outputs(node, [reads[name] for name in node.inputs if name]):
        return dict(zip(node.outputs, common))
    small = [weights[name] for name in reads if name in weights and weights[name].size < wire.LARGE]
    inputs = [Value.of(name, *known) for name, known in reads.items()]
    named = {dim for _, dims in reads.values() for dim in dims or ()}
    # ONNX makes up dim names, and the same ones on every call.
    return {
        name: (
            element,
            dims and tuple(d if isinstance(d, int) or d in named else None for d in dims),
        )
        for name, (element, dims) in _infer(model, Graph([node], small, inputs, [])).items()
    }


def _common_outputs(node: Node, inputs: list[Type]) -> list[Type]:
    """For the commonest blockers: importing onnx takes longer than all the rest of a check."""
    op, dims = node.operation.op, inputs[0][1] if inputs else None
    if not dims:
        return []
    if op == b"NonZero":
        return [(schema.INT64, (len(dims), None))]
    if op == b"DynamicQuantizeLinear":
        return [(schema.UINT8, dims), (schema.FLOAT32, ()), (schema.UINT8, ())]
    if op == b"DequantizeLinear":
        return [(node.operation.integer(b"output_dtype") or inputs[1][0], dims)]
    if op == b"MatMulInteger" and (right := inputs[1][1]) and len(right) == 2:
        return [(schema.INT32, (*dims[:-1], right[1]))]
    return []


def infer_model(model: Model) -> dict[bytes, Type]:
    """What the model declares and ONNX infers, at every depth."""
    return _infer(model, model.graph)


def _infer(model: Model, graph: Graph) -> dict[bytes, Type]:
    import onnx

    def hollow(tensor: Tensor) -> list[Blob]:
        return tensor.encode({} if tensor.is_large else None)

    domains = {node.operation.domain for node in graph.all_nodes()}
    data = encode_model(model, graph, hollow)
    for domain in domains - model.opsets.keys():  # or ONNX would give up
        opset = wire.field(schema.OPSET_DOMAIN, domain) + wire.field(schema.OPSET_VERSION, 1)
        data += wire.field(schema.MODEL_OPSET, opset)
    try:
        pending = [onnx.shape_inference.infer_shapes(data).graph]
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError, ValueError):
        return {}
    types, has_subgraphs = {}, any(node.operation.graphs for node in graph.nodes)
    for found in pending:
        for value in (
            read_value(each.SerializeToString()) for each in (*found.value_info, *found.output)
        ):
            types[value.name] = value.type
        if has_subgraphs:
            pending += [
                each.g for node in found.node for each in node.attribute if each.HasField("g")
            ]
    return types
