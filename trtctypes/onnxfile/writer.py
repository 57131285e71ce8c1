"""From a graph to protobuf bytes."""

from __future__ import annotations

from collections.abc import Callable

from ..memory import Blob
from . import schema, wire
from .graph import Graph, Model, Node, Operation
from .tensors import Tensor

TensorEncoder = Callable[[Tensor], list[Blob]]


def encode_model(model: Model, graph: Graph, encode_tensor: TensorEncoder = Tensor.encode) -> bytes:
    """The model with `graph` as its main graph. `encode_tensor` may leave values out."""
    parts = wire.encode(model.rest)
    parts += wire.framed(schema.MODEL_GRAPH, _encode_graph(graph, encode_tensor))
    if sum(map(len, parts)) > wire.MOST_BYTES:
        raise wire.Unreadable(
            "has over 2 GiB of weights that this TensorRT can only take inline. "
            "Save it with external data"
        )
    return b"".join(parts)


def _encode_graph(graph: Graph, encode_tensor: TensorEncoder) -> list[Blob]:
    parts: list[Blob] = []
    for node in graph.nodes:
        if node.encoded is None:
            parts += wire.framed(schema.GRAPH_NODE, encode_node(node, encode_tensor))
        else:
            parts += (b"\x0a", wire.varint(len(node.encoded)), node.encoded)
    for tensor in graph.initializers:
        parts += wire.framed(schema.GRAPH_INITIALIZER, encode_tensor(tensor))
    parts += [wire.field(schema.GRAPH_INPUT, value.encoded) for value in graph.inputs]
    parts += [wire.field(schema.GRAPH_OUTPUT, value.encoded) for value in graph.outputs]
    return parts + wire.encode(graph.rest)


def encode_node(node: Node, encode_tensor: TensorEncoder = Tensor.encode) -> list[Blob]:
    parts: list[Blob] = [wire.field(schema.NODE_INPUT, name) for name in node.inputs]
    parts += [wire.field(schema.NODE_OUTPUT, name) for name in node.outputs]
    parts.append(wire.field(schema.NODE_NAME, node.name))
    return parts + _encode_operation(node.operation, encode_tensor)


def _encode_operation(operation: Operation, encode_tensor: TensorEncoder) -> list[Blob]:
    if operation.encoded is not None:
        return [operation.encoded]
    parts: list[Blob] = [wire.field(schema.NODE_OP, operation.op)]
    for name, attribute in operation.attributes.items():
        inner = wire.encode({**attribute.fields, schema.ATTRIBUTE_NAME: [name]})
        if attribute.tensor:
            inner += wire.framed(schema.ATTRIBUTE_TENSOR, encode_tensor(attribute.tensor))
        if attribute.graph:
            body = _encode_graph(attribute.graph, encode_tensor)
            inner += wire.framed(schema.ATTRIBUTE_GRAPH, body)
        parts += wire.framed(schema.NODE_ATTRIBUTE, inner)
    return [*parts, wire.field(schema.NODE_DOMAIN, operation.domain)]
