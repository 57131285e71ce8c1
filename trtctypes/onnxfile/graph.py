"""A model's structure. Names are bytes, as in the file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Optional, Union

from ..memory import Blob
from ..text import decode
from . import schema, wire
from .external import ModelFiles
from .tensors import Tensor

# An extent, the name of a dynamic one, or None for a dynamic one with no name.
Dims = tuple[Union[int, bytes, None], ...]
# An element type, 0 if unknown, and dims, None if the rank is unknown.
Type = tuple[int, Optional[Dims]]


class Value:
    """A graph input, output or value_info entry."""

    __slots__ = ("encoded", "name")

    def __init__(self, name: bytes, encoded: Blob) -> None:
        self.name = name
        self.encoded = encoded

    @classmethod
    def of(cls, name: bytes, element: int, dims: Dims | None) -> Value:
        tensor = wire.field(schema.TYPE_ELEMENT, element)
        if dims is not None:
            shape = b"".join(wire.field(schema.SHAPE_DIM, _encode_dim(dim)) for dim in dims)
            tensor += wire.field(schema.TYPE_SHAPE, shape)
        declared = wire.field(schema.VALUE_TYPE, wire.field(schema.TYPE_TENSOR, tensor))
        return cls(name, wire.field(schema.VALUE_NAME, name) + declared)

    def renamed(self, name: bytes) -> Value:
        return Value(name, b"".join((self.encoded, wire.field(schema.VALUE_NAME, name))))

    @property
    def type(self) -> Type:
        tensor = wire.message(self._declared(), schema.TYPE_TENSOR)
        element = wire.integer(tensor, schema.TYPE_ELEMENT)
        if schema.TYPE_SHAPE not in tensor:
            return element, None
        dims = wire.message(tensor, schema.TYPE_SHAPE).get(schema.SHAPE_DIM, ())
        return element, tuple(map(_read_dim, dims))

    @property
    def other_kind(self) -> str:
        """What it is declared as, such as "a sequence", if that is not a tensor."""
        return next(filter(None, map(schema.OTHER_TYPES.get, self._declared())), "")

    def _declared(self) -> wire.Fields:
        return wire.message(wire.decode(self.encoded), schema.VALUE_TYPE)


def shape_of(dims: Dims) -> tuple[int, ...]:
    """With -1 for a dynamic extent."""
    return tuple(dim if isinstance(dim, int) else -1 for dim in dims)


def names_of(dims: Dims) -> tuple[str | None, ...]:
    return tuple(decode(dim) if isinstance(dim, bytes) else None for dim in dims)


def _read_dim(encoded: Blob) -> int | bytes | None:
    fields = wire.decode(encoded)
    if schema.DIM_NAME in fields:
        return wire.string(fields, schema.DIM_NAME) or None
    extent = wire.integer(fields, schema.DIM_VALUE)
    return extent if schema.DIM_VALUE in fields and extent >= 0 else None


def _encode_dim(dim: int | bytes | None) -> bytes:
    if dim is None:
        return b""
    return wire.field(schema.DIM_VALUE if isinstance(dim, int) else schema.DIM_NAME, dim)


class Attribute:
    """`fields` lacks the tensor and the graph, which are kept apart."""

    __slots__ = ("fields", "graph", "tensor")

    def __init__(
        self, fields: wire.Fields, tensor: Tensor | None = None, graph: Graph | None = None
    ) -> None:
        self.fields = fields
        self.tensor = tensor
        self.graph = graph

    @classmethod
    def of(cls, value: int | bytes | list[int]) -> Attribute:
        kind, tag = schema.ATTRIBUTE_KINDS[type(value)]
        values = value if isinstance(value, list) else [value]
        return cls({schema.ATTRIBUTE_TYPE: [kind], tag: values})


class Operation:
    """What a node does. Nodes that do the same share one, so that it is vetted once.

    `domain` is empty for the standard one. `encoded` is its part of the node's message, if that
    can be passed on as it came.
    """

    __slots__ = ("attributes", "domain", "encoded", "graphs", "op", "overload")

    def __init__(
        self,
        op: bytes,
        attributes: dict[bytes, Attribute],
        domain: bytes = b"",
        overload: bytes = b"",
    ) -> None:
        self.op = op
        self.attributes = attributes
        self.domain = domain
        self.overload = overload
        self.graphs = {name: each.graph for name, each in attributes.items() if each.graph}
        self.encoded: bytes | None = None

    def having(self, attributes: dict[bytes, Attribute]) -> Operation:
        return Operation(self.op, attributes, self.domain, self.overload)

    def integer(self, name: bytes) -> int | None:
        found = self.attributes.get(name)
        return wire.integer(found.fields, schema.ATTRIBUTE_INT) if found else None

    def integers(self, name: bytes) -> list[int]:
        fields = self.attributes[name].fields if name in self.attributes else {}
        runs = [
            *fields.get(schema.ATTRIBUTE_INTS, ()),
            *fields.get(schema.ATTRIBUTE_SINGLE_INTS, ()),
        ]
        return wire.integers(runs)

    def string(self, name: bytes) -> bytes:
        found = self.attributes.get(name)
        return wire.string(found.fields, schema.ATTRIBUTE_STRING) if found else b""

    @property
    def constant(self) -> Tensor | None:
        """The tensor of a Constant node."""
        value = self.attributes.get(b"value") if self.op == b"Constant" else None
        return value.tensor if value and not self.domain else None


class Node:
    """`index` is its position in the file's graph, or that of the call that it came from.

    `calls` names the local functions that it was inlined from, outermost first.
    """

    __slots__ = ("calls", "encoded", "index", "inputs", "name", "operation", "outputs")

    def __init__(
        self,
        operation: Operation,
        inputs: list[bytes],
        outputs: list[bytes],
        name: bytes,
        index: int,
        encoded: bytes | None = None,
        calls: tuple[str, ...] = (),
    ) -> None:
        self.operation = operation
        self.inputs = inputs
        self.outputs = outputs
        self.name = name
        self.index = index
        self.encoded = encoded
        self.calls = calls

    @property
    def label(self) -> bytes:
        """Its name, or the one that NVIDIA's parser makes up for a node without one."""
        return self.name or b"node_of_" + b"".join(self.outputs[:1])

    def reads(self) -> list[bytes]:
        """Its inputs, and the tensors that its subgraphs take from outside."""
        names = [name for name in self.inputs if name]
        for graph in self.operation.graphs.values():
            inside = graph.defined()
            wanted = [name for node in graph.nodes for name in node.reads()]
            wanted += [value.name for value in graph.outputs]
            names += [name for name in dict.fromkeys(wanted) if name not in inside]
        return names


class Graph:
    """`rest` has the fields that are passed on unread."""

    def __init__(
        self,
        nodes: list[Node],
        initializers: list[Tensor],
        inputs: list[Value],
        outputs: list[Value],
        rest: wire.Fields | None = None,
    ) -> None:
        self.nodes = nodes
        self.initializers = initializers
        self.inputs = inputs
        self.outputs = outputs
        self.rest = rest or {}

    def true_inputs(self) -> list[Value]:
        """Older models also list their initializers as inputs."""
        weights = {tensor.name for tensor in self.initializers}
        return [value for value in self.inputs if value.name not in weights]

    def weights(self) -> dict[bytes, Tensor]:
        """The initializers and the Constant nodes' tensors, here and in every subgraph."""
        found = {}
        for graph, _ in self.walk():
            found.update({tensor.name: tensor for tensor in graph.initializers})
            constants = [
                (node.operation.constant, node.outputs)
                for node in graph.nodes
                if node.operation.op == b"Constant"
            ]
            found.update({name: each for each, names in constants if each for name in names})
        return found

    def given(self) -> set[bytes]:
        """The tensors that exist before any node runs."""
        return {value.name for value in self.inputs} | {each.name for each in self.initializers}

    def defined(self) -> set[bytes]:
        return self.given().union(*[node.outputs for node in self.nodes])

    def all_nodes(self) -> list[Node]:
        return [node for graph, _ in self.walk() for node in graph.nodes]

    def walk(self, scope: Scope = ()) -> Iterator[tuple[Graph, Scope]]:
        """This graph and each one within it."""
        yield self, scope
        for node in self.nodes:
            if node.operation.graphs:
                for name, graph in node.operation.graphs.items():
                    yield from graph.walk((*scope, (node, name)))


# The nodes around a graph, outermost first, each with the attribute that leads inward.
Scope = tuple[tuple[Node, bytes], ...]


def path_to(node: Node | None, scope: Scope) -> tuple[str, ...]:
    """The function calls and branches that a node lies in, outermost first."""
    path: list[str] = []
    for holder, attribute in scope:
        path += holder.calls
        path.append(f"{decode(holder.operation.op)} {decode(holder.label)} ({decode(attribute)})")
    return (*path, *(node.calls if node else ()))


class Model:
    """`rest` has the fields besides the graph.

    `data` is the file's bytes. `original` is too, while they say the same as `graph` and
    hold no weight that could be lent.
    The guards set `vetted` if it passes and `reordered` if they sorted it, and list the weights
    and nodes that make `float64`.
    """

    def __init__(self, graph: Graph, rest: wire.Fields, files: ModelFiles, label: str) -> None:
        self.graph = graph
        self.rest = rest
        self.files = files
        self.label = label
        self.data: Blob = b""
        self.reordered = False
        self.original: bytes | None = None
        self.vetted = False
        self.float64: list[bytes] = []
        self.opsets = read_opsets(rest.get(schema.MODEL_OPSET, []))

    def input_names(self) -> list[str]:
        return [decode(value.name) for value in self.graph.true_inputs()]

    def retype_inputs(self, types: dict[bytes, Type]) -> None:
        if types:
            self.original = None
            self.graph.inputs = [
                Value.of(each.name, *types[each.name]) if each.name in types else each
                for each in self.graph.inputs
            ]

    def part(self, graph: Graph) -> Model:
        """A model of some nodes of this one, all of which have passed the guards."""
        part = Model(graph, self.rest, self.files, self.label)
        part.vetted = True
        return part


def standard_domain(domain: bytes) -> bytes:
    return b"" if domain == b"ai.onnx" else domain


def read_opsets(entries: list[Blob]) -> dict[bytes, int]:
    opsets = {}
    for entry in map(wire.decode, entries):
        domain = standard_domain(wire.string(entry, schema.OPSET_DOMAIN))
        opsets[domain] = wire.integer(entry, schema.OPSET_VERSION)
    return opsets
