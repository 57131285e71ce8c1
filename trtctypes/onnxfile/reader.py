"""From protobuf bytes to a graph."""

from __future__ import annotations

from ..memory import Blob
from . import schema, wire
from .external import ModelFiles
from .graph import Attribute, Graph, Node, Operation, Value, standard_domain
from .schema import NODE_INPUT, NODE_NAME, NODE_OUTPUT
from .tensors import Tensor, read_tensor

MOST_NESTING = 24  # of subgraphs; NVIDIA's parser has the same limit
TOO_DEEP = f"nests subgraphs more than {MOST_NESTING} deep, which is the limit"
_NAME_TAG = bytes([schema.TENSOR_NAME])
_WIRING = frozenset((NODE_INPUT, NODE_OUTPUT, NODE_NAME))


class Reader:
    """`verbatim` stays true while the bytes read so far are best passed on as they came."""

    def __init__(self, files: ModelFiles) -> None:
        self.files = files
        self.verbatim = True
        self._operations: dict[bytes, Operation] = {}
        self._forms: dict[bytes, tuple[Tensor, bytes, int]] = {}
        self._depth = 0

    def graph(self, fields: wire.Fields) -> Graph:
        if self._depth > MOST_NESTING:
            raise wire.Unreadable(TOO_DEEP)
        self._depth += 1
        graph = Graph(
            self.nodes(fields.pop(schema.GRAPH_NODE, [])),
            list(map(self.tensor, fields.pop(schema.GRAPH_INITIALIZER, ()))),
            list(map(read_value, fields.pop(schema.GRAPH_INPUT, ()))),
            list(map(read_value, fields.pop(schema.GRAPH_OUTPUT, ()))),
            fields,
        )
        self._depth -= 1
        return graph

    def tensor(self, encoded: Blob) -> Tensor:
        """Exporters write dims and type, name, raw_data. A small tensor that has the form of an
        earlier one needs only its name read."""
        head = rest = b""
        if type(encoded) is bytes:
            head, _, rest = encoded.partition(_NAME_TAG)
            if head in self._forms and rest:
                like, before_data, size = self._forms[head]
                end = rest[0] + 1
                start = end + len(before_data)
                if end <= 128 and len(rest) - start == size and rest[end:start] == before_data:
                    return Tensor(rest[1:end], like.element, like.dims, rest[start:], encoded)
        tensor = read_tensor(encoded, self.files)
        if tensor.encoded is None or (tensor.is_large and not isinstance(encoded, bytes)):
            self.verbatim = False
        elif tensor.data and not tensor.problem and tensor.element != schema.FLOAT64:
            size = len(tensor.data)
            if head == b"".join(tensor.encode_type()):
                self._forms[head] = tensor, wire.varint(schema.TENSOR_RAW) + wire.varint(size), size
        return tensor

    def nodes(self, messages: list[Blob]) -> list[Node]:
        """Exporters write short names first and repeat a few operations, so look those up."""
        nodes = []
        known = self._operations
        for index, data in enumerate(messages):
            inputs: list[bytes] = []
            outputs: list[bytes] = []
            name, position = b"", 0
            if type(data) is bytes:
                try:
                    while data[position] == NODE_INPUT and (size := data[position + 1]) < 128:
                        position += size + 2
                        inputs.append(data[position - size : position])
                    while data[position] == NODE_OUTPUT and (size := data[position + 1]) < 128:
                        position += size + 2
                        outputs.append(data[position - size : position])
                    if data[position] == NODE_NAME and (size := data[position + 1]) < 128:
                        position += size + 2
                        name = data[position - size : position]
                except IndexError:
                    inputs, outputs, position = [], [], 0
                operation = known.get(data[position:])
                if operation is not None:
                    nodes.append(Node(operation, inputs, outputs, name, index, data))
                    continue
            nodes.append(self._finish_node(data, position, inputs, outputs, name, index))
        return nodes

    def _finish_node(
        self,
        data: Blob,
        position: int,
        inputs: list[bytes],
        outputs: list[bytes],
        name: bytes,
        index: int,
    ) -> Node:
        if position > len(data):
            raise wire.Truncated("it ends inside a field")
        fields = wire.decode(data[position:])
        inputs += map(bytes, fields.get(NODE_INPUT, ()))
        outputs += map(bytes, fields.get(NODE_OUTPUT, ()))
        if NODE_NAME in fields:
            name = wire.string(fields, NODE_NAME)
        operation = Operation(
            wire.string(fields, schema.NODE_OP),
            self.attributes(fields.get(schema.NODE_ATTRIBUTE, [])),
            standard_domain(wire.string(fields, schema.NODE_DOMAIN)),
            wire.string(fields, schema.NODE_OVERLOAD),
        )
        if len(operation.attributes) < len(fields.get(schema.NODE_ATTRIBUTE, ())):
            self.verbatim = False  # of two with one name, pass on only the one that is vetted
        elif isinstance(data, bytes) and all(map(_is_verbatim, operation.attributes.values())):
            if fields and _WIRING.isdisjoint(fields):
                operation.encoded = data[position:]
                self._operations[operation.encoded] = operation
            return Node(operation, inputs, outputs, name, index, data)
        return Node(operation, inputs, outputs, name, index)

    def attributes(self, messages: list[Blob]) -> dict[bytes, Attribute]:
        attributes = {}
        for fields in map(wire.decode, messages):
            attribute = attributes[wire.string(fields, schema.ATTRIBUTE_NAME)] = Attribute(fields)
            if schema.ATTRIBUTE_TENSOR in fields:
                parts = fields.pop(schema.ATTRIBUTE_TENSOR)
                attribute.tensor = self.tensor(parts[0] if len(parts) == 1 else b"".join(parts))
            if schema.ATTRIBUTE_GRAPH in fields:
                attribute.graph = self.graph(wire.message(fields, schema.ATTRIBUTE_GRAPH))
                del fields[schema.ATTRIBUTE_GRAPH]
        return attributes


def _is_verbatim(attribute: Attribute) -> bool:
    return not attribute.graph and (not attribute.tensor or attribute.tensor.encoded is not None)


def read_value(encoded: Blob) -> Value:
    if type(encoded) is bytes and 4 <= len(encoded) < 128 and encoded[0] == schema.VALUE_NAME:
        end = encoded[1] + 2  # as exporters write it: the name, the type, and no more
        if (
            end + 2 <= len(encoded) == end + 2 + encoded[end + 1]
            and encoded[end] == schema.VALUE_TYPE
        ):
            return Value(encoded[2:end], encoded)
    return Value(wire.string(wire.decode(encoded), schema.VALUE_NAME), encoded)
