"""A model as NVIDIA's parser gets it: the structure as bytes, and large weights by address."""

from __future__ import annotations

import os

from ..memory import Blob, pin
from .graph import Attribute, Graph, Model, Node
from .renaming import shared_names
from .schema import FLOAT32
from .tensors import Tensor
from .writer import encode_model

# The parser measures the whole model each time it is lent a weight. That takes as long as
# copying about this many bytes for each node, so smaller weights are quicker inline.
BYTES_PER_NODE = 64
MOST_INLINE = 1 << 26
_NEVER_OPENED = {b"location": b"lent"}


def inline(model: Model) -> bytes:
    """The model with all its weights in it."""
    return model.original or encode_model(model, model.graph)


def whole(model: Model) -> tuple[bytes, bytes | None]:
    """For an entry that cannot borrow weights: the model, and the path to give with it.

    The parser reads large external data itself, given a path in the folder that has it.
    """
    folder = model.files.folder
    if folder is None:
        return inline(model), None

    def encode_tensor(tensor: Tensor) -> list[Blob]:
        return tensor.encode(tensor.external if tensor.is_large else None)

    path = os.fsencode(os.path.join(folder, "model.onnx"))
    return encode_model(model, model.graph, encode_tensor), path


def weightless(model: Model) -> tuple[bytes, dict[bytes, memoryview]]:
    """The model without its large weights, and those by name."""
    if model.original is not None:
        return model.original, {}
    graph = model.graph
    if any(tensor.is_large for tensor in _inner_tensors(graph)):
        graph = _hoisted(graph)
    # The parser finds a lent weight by name alone, at any depth.
    shadowed = {tensor.name for tensor in _inner_tensors(graph)}
    worthwhile = BYTES_PER_NODE * (len(graph.nodes) + len(graph.initializers))
    lent: dict[bytes, memoryview] = {}
    inline = 0

    def encode_tensor(tensor: Tensor) -> list[Blob]:
        nonlocal inline
        if tensor.data is None or not tensor.is_large or tensor.name in shadowed:
            return tensor.encode()
        if len(tensor.data) < worthwhile and inline < MOST_INLINE:
            inline += len(tensor.data)
            return tensor.encode()
        lent[tensor.name] = pin(tensor.data)
        return tensor.encode(_NEVER_OPENED)

    return encode_model(model, graph, encode_tensor), lent


def _inner_tensors(main: Graph) -> list[Tensor]:
    """Every tensor but the initializers of the main graph."""
    tensors: list[Tensor] = []
    for graph, scope in main.walk():
        if scope:
            tensors += graph.initializers
        for operation in {node.operation for node in graph.nodes}:
            tensors += [each.tensor for each in operation.attributes.values() if each.tensor]
    return tensors


def _hoisted(main: Graph) -> Graph:
    """Only the main graph's initializers can be lent, so give it the other large weights."""
    shared = shared_names(main)
    moved: list[Tensor] = []

    def rebuild(graph: Graph) -> Graph:
        fixed = {value.name for value in (*graph.inputs, *graph.outputs)}

        def move(tensor: Tensor | None, name: bytes) -> bool:
            if tensor is None or not tensor.is_large or name in shared or name in fixed:
                return False
            moved.append(tensor.renamed(name))
            return True

        nodes = [
            _without_value(node)
            if move(node.operation.constant, node.outputs[0])
            else _with_graphs(node, {n: rebuild(g) for n, g in node.operation.graphs.items()})
            for node in graph.nodes
        ]
        kept = [each for each in graph.initializers if graph is main or not move(each, each.name)]
        return Graph(nodes, kept, graph.inputs, graph.outputs, graph.rest)

    graph = rebuild(main)
    graph.initializers += moved
    return graph


def _without_value(node: Node) -> Node:
    """A Constant that nothing reads. It keeps the positions of the nodes after it."""
    value = node.operation.attributes[b"value"]
    nothing = Attribute(value.fields, Tensor(b"", FLOAT32, [], bytes(4)))
    outputs = [node.outputs[0] + b"/moved"]
    return Node(node.operation.having({b"value": nothing}), [], outputs, node.name, node.index)


def _with_graphs(node: Node, graphs: dict[bytes, Graph]) -> Node:
    if not graphs:
        return node
    attributes = {
        name: Attribute(each.fields, each.tensor, graphs.get(name))
        for name, each in node.operation.attributes.items()
    }
    return Node(node.operation.having(attributes), node.inputs, node.outputs, node.name, node.index)
