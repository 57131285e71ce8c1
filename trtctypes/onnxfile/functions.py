"""Inlining of local functions.

NVIDIA's parser finds a function by its bare name, prefers its own operator of that name, and
follows recursion until the stack ends. After inlining, none of that can happen.
"""

from __future__ import annotations

from ..memory import Blob
from ..text import decode, quote
from . import schema, wire
from .graph import Attribute, Graph, Model, Node, Operation, read_opsets, standard_domain
from .reader import MOST_NESTING, TOO_DEEP, Reader
from .renaming import rename_declarations

MOST_CALL_DEPTH = 64
MOST_INLINED_NODES = 1_000_000

Key = tuple[bytes, bytes, bytes]


class _Function:
    def __init__(self, fields: wire.Fields, reader: Reader) -> None:
        self.name = wire.string(fields, schema.FUNCTION_NAME)
        domain = standard_domain(wire.string(fields, schema.FUNCTION_DOMAIN))
        self.key = (domain, self.name, wire.string(fields, schema.FUNCTION_OVERLOAD))
        self.inputs = list(map(bytes, fields.get(schema.FUNCTION_INPUT, ())))
        self.outputs = list(map(bytes, fields.get(schema.FUNCTION_OUTPUT, ())))
        self.nodes = reader.nodes(fields.get(schema.FUNCTION_NODE, []))
        self.defaults = reader.attributes(fields.get(schema.FUNCTION_DEFAULT, []))
        self.opsets: list[Blob] = fields.get(schema.FUNCTION_OPSET, [])


class _Frame:
    """One call: what the function's names and attribute references mean in it."""

    def __init__(
        self, prefix: bytes, names: dict[bytes, bytes], attributes: dict[bytes, Attribute]
    ) -> None:
        self.prefix = prefix
        self.names = names
        self.attributes = attributes

    def name(self, inner: bytes) -> bytes:
        return self.names.get(inner, inner and self.prefix + inner)


def inline_functions(model: Model, reader: Reader) -> None:
    messages = model.rest.pop(schema.MODEL_FUNCTION)
    functions = [_Function(wire.decode(each), reader) for each in messages]
    for entry in [entry for function in functions for entry in function.opsets]:
        [(domain, version)] = read_opsets([entry]).items()
        if domain not in model.opsets:
            model.opsets[domain] = version
            model.rest.setdefault(schema.MODEL_OPSET, []).append(entry)
    inliner = _Inliner({function.key: function for function in functions}, model.graph)
    inliner.measure(model.graph.nodes, (), 0)
    model.graph = inliner.graph(model.graph, _Frame(b"", {}, {}))
    model.original = None


def _key(operation: Operation) -> Key:
    return operation.domain, operation.op, operation.overload


class _Inliner:
    def __init__(self, functions: dict[Key, _Function], main: Graph) -> None:
        self._functions = functions
        self._sizes: dict[Key, int] = {}
        self._calls = 0
        self._steps = 0
        self._call_depth = 0
        self._nesting = -1
        # Inner names get a mark that no name outside a function holds.
        taken = b"\0".join(name for graph, _ in main.walk() for name in graph.defined())
        self._mark = b"#"
        while self._mark in taken:
            self._mark += self._mark

    def measure(self, nodes: list[Node], stack: tuple[Key, ...], nesting: int) -> int:
        """How many nodes these become. Refuses recursion and excess before any is made."""
        if nesting > MOST_NESTING:
            raise wire.Unreadable(TOO_DEEP)
        total = 0
        for node in nodes:
            key = _key(node.operation)
            inner = node.operation.graphs.values()
            total += 1 + sum(self.measure(graph.nodes, stack, nesting + 1) for graph in inner)
            if key not in self._functions:
                continue
            if key in stack:
                chain = " > ".join(quote(name) for _, name, _ in (*stack[stack.index(key) :], key))
                raise wire.Unreadable(f"has a function {quote(key[1])} that calls itself: {chain}")
            if key not in self._sizes:
                _check_limits(len(stack), 0)
                self._sizes[key] = self.measure(self._functions[key].nodes, (*stack, key), nesting)
            total += self._sizes[key]
            _check_limits(0, total)
        return total

    def graph(self, graph: Graph, frame: _Frame) -> Graph:
        self._nesting += 1
        if self._nesting > MOST_NESTING:
            raise wire.Unreadable(TOO_DEEP)
        nodes = [new for node in graph.nodes for new in self._expand(node, frame, node.index, ())]
        self._nesting -= 1
        inlined = Graph(nodes, graph.initializers, graph.inputs, graph.outputs, graph.rest)
        if frame.prefix:
            rename_declarations(inlined, frame.name)
        return inlined

    def _expand(self, node: Node, frame: _Frame, index: int, calls: tuple[str, ...]) -> list[Node]:
        self._steps += 1
        _check_limits(self._call_depth, self._steps)
        operation = self._bind(node.operation, frame)
        inputs, outputs = list(map(frame.name, node.inputs)), list(map(frame.name, node.outputs))
        function = self._functions.get(_key(operation))
        if function is None:
            while inputs and not inputs[-1]:  # NVIDIA's parser trips over some of these
                inputs.pop()
            return [Node(operation, inputs, outputs, node.name, index, None, calls)]
        if len(inputs) > len(function.inputs) or len(outputs) > len(function.outputs):
            raise wire.Unreadable(
                f"has a node {quote(node.label)} with more inputs or outputs than its function "
                f"{quote(function.name)}"
            )
        self._calls += 1
        prefix = b"%s%s%d/" % (function.name, self._mark, self._calls)
        names = dict(zip(function.inputs, inputs + [b""] * len(function.inputs)))
        copies = []  # a function may return an input, or one tensor twice
        for formal, actual in zip(function.outputs, outputs):
            if actual and names.setdefault(formal, actual) != actual:
                copies.append((names[formal], actual))
        inner = _Frame(prefix, names, {**function.defaults, **operation.attributes})
        calls = (*calls, decode(function.name))
        self._call_depth += 1
        nodes = [new for each in function.nodes for new in self._expand(each, inner, index, calls)]
        self._call_depth -= 1
        identity = Operation(b"Identity", {})
        return nodes + [Node(identity, [a], [b], b"", index, None, calls) for a, b in copies]

    def _bind(self, operation: Operation, frame: _Frame) -> Operation:
        """The operation with its references resolved and its subgraphs inlined."""
        attributes = {}
        for name, attribute in operation.attributes.items():
            reference = wire.string(attribute.fields, schema.ATTRIBUTE_REFERENCE)
            if reference and frame.prefix:
                if reference in frame.attributes:
                    attributes[name] = frame.attributes[reference]
            elif attribute.graph:
                graph = self.graph(attribute.graph, frame)
                attributes[name] = Attribute(attribute.fields, None, graph)
            else:
                attributes[name] = attribute
        return operation if attributes == operation.attributes else operation.having(attributes)


def _check_limits(depth: int, nodes: int) -> None:
    if depth > MOST_CALL_DEPTH:
        raise wire.Unreadable(f"nests function calls more than {MOST_CALL_DEPTH} deep, the limit")
    if nodes > MOST_INLINED_NODES:
        raise wire.Unreadable(
            f"has functions that expand to more than {MOST_INLINED_NODES} nodes, the limit"
        )
