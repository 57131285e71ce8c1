"""Guards against models that would crash NVIDIA's parser, be misread by it, or be refused by it
without a usable reason. They run before every parse."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..text import decode, printable, quote
from . import misreadings, operators, schema
from .faults import INITIALIZER, INPUT, OUTPUT, Fault
from .graph import Graph, Model, Node, Operation, Scope, Value
from .misreadings import MENDS
from .operands import RULES, Shapes
from .tensors import MOST_RANK
from .wiring import wiring_faults

# Operators of other domains that compute the same as the standard one of their name.
SAME_AS_STANDARD = {
    b"com.microsoft": (b"QuantizeLinear", b"DequantizeLinear", b"Gelu", b"Trilu"),
    b"trt": (b"QuantizeLinear", b"DequantizeLinear"),
}
UNTYPED = "It has no declared element type."
_TYPE_ATTRIBUTES = (b"to", b"dtype", b"stash_type")
_OPTIONAL_TYPE_ATTRIBUTES = (b"output_dtype", b"precision")  # in which 0 means "not set"
_CONVERT = "Export the model with a type that TensorRT has, such as float32 or int32."


class Guards:
    """`elements` are the types that the parser takes. `veto` gives a reason and advice if the
    parser must not meet an operation."""

    def __init__(
        self,
        model: Model,
        elements: frozenset[int],
        veto: Callable[[Operation], tuple[str, str] | None],
    ) -> None:
        self._model = model
        self._elements = elements
        self._veto = veto
        self._shapes = Shapes(model.graph)
        self._unusable: dict[bytes, int] = {}  # weights, with their element types

    def vet(self) -> list[Fault]:
        """Every fault found. Also mends what can be mended without changing the model's meaning."""
        faults = [*self._interface(self._model), *wiring_faults(self._model)]
        for graph, scope in list(self._model.graph.walk()):
            faults += self._weights(graph, scope)
            faults += self._nodes(graph, scope)
        self._model.vetted = not faults
        return faults

    def _interface(self, model: Model) -> Iterator[Fault]:
        graph = model.graph
        if not graph.outputs:
            yield Fault(None, (), "The model has no outputs.")
        if graph.nodes and not model.opsets:
            yield Fault(None, (), "The model declares no opset, or its end is cut off.")
        if len({value.name for value in graph.outputs}) < len(graph.outputs):
            graph.outputs = list({value.name: value for value in graph.outputs}.values())
            model.original = None
        for kind, values in ((INPUT, graph.true_inputs()), (OUTPUT, graph.outputs)):
            for value in values:
                problem = self._value(value, kind)
                if problem:
                    yield Fault((kind, value.name), (), *problem)

    def _value(self, value: Value, kind: str) -> tuple[str, str] | None:
        element, dims = value.type
        if b"\0" in value.name:
            return "Its name holds a NUL character, at which TensorRT would cut it.", "Rename it."
        if not element and value.other_kind:
            return f"It is {value.other_kind}, and TensorRT takes only tensors.", ""
        if not element:
            return UNTYPED, "Run ONNX's shape inference on the model."
        if element not in self._elements:
            return f"It is {schema.element_name(element)}, which TensorRT lacks.", _CONVERT
        if kind == INPUT and dims is None:
            return "It has no declared rank.", "Give its shape, with --shapes or `inputs`."
        if kind == INPUT and dims and len(dims) > MOST_RANK:
            return f"It has rank {len(dims)}, and TensorRT's limit is {MOST_RANK}.", ""
        return None

    def _weights(self, graph: Graph, scope: Scope) -> Iterator[Fault]:
        if schema.GRAPH_SPARSE_INITIALIZER in graph.rest:
            reason = "The model has sparse initializers, which TensorRT cannot read."
            yield Fault(None, scope, reason, "Save them as dense tensors.")
        for tensor in graph.initializers:
            if tensor.problem:
                yield Fault((INITIALIZER, tensor.name), scope, f"It {tensor.problem}.")
            elif tensor.element not in self._elements and tensor.element != schema.E8M0:
                self._unusable[tensor.name] = tensor.element
            elif tensor.element == schema.FLOAT64:
                self._model.float64.append(tensor.name)

    def _nodes(self, graph: Graph, scope: Scope) -> Iterator[Fault]:
        passed, mended = set(), {}
        for node in graph.nodes:
            operation, inputs = node.operation, node.inputs
            usage = (operation, len(inputs), len(node.outputs))
            if usage not in passed or b"" in inputs or self._unusable:
                if problem := self._node(node):
                    yield Fault(node, scope, *problem)
                    continue
                if schema.FLOAT64 in _elements_made(operation):
                    self._model.float64.append(node.label)
                else:
                    passed.add(usage)
            if operation.op in RULES:
                reason = RULES[operation.op](node, self._shapes)
                if problem := (reason, "") if reason else misreadings.ignored(node):
                    yield Fault(node, scope, *problem)
                    continue
            if operation.op in MENDS and (nodes := MENDS[operation.op](node, graph)):
                mended[node] = nodes
        if mended:
            graph.nodes = [each for node in graph.nodes for each in mended.get(node, [node])]
            self._model.original = None

    def _node(self, node: Node) -> tuple[str, str] | None:
        operation = node.operation
        if not operation.op or not node.outputs:
            return f"It has no {'outputs' if operation.op else 'operator'}.", ""
        vetoed = self._veto(operation)
        if vetoed or not operators.is_standard(operation.op):
            return vetoed or self._tensors(node)
        if is_impostor(operation):
            op, domain = decode(operation.op), printable(decode(operation.domain))
            return (
                f"{domain}::{op} is not the standard {op}, which TensorRT would run in its place.",
                "Define it as a local function, or export it as standard operators.",
            )
        misuse = operators.misuse(node)
        if misuse:
            return misuse, ""
        return self._tensors(node)

    def _tensors(self, node: Node) -> tuple[str, str] | None:
        for name, attribute in node.operation.attributes.items():
            tensor = attribute.tensor
            if tensor and tensor.problem:
                return f"Its attribute {quote(name)} {tensor.problem}.", ""
        for made in _elements_made(node.operation):
            if made not in self._elements:
                return f"It makes {schema.element_name(made)}, which TensorRT lacks.", _CONVERT
        for name in filter(self._unusable.__contains__, node.inputs):
            element = schema.element_name(self._unusable[name])
            return f"It reads {element} weights, which TensorRT lacks.", _CONVERT
        return None


def is_impostor(operation: Operation) -> bool:
    """NVIDIA's parser ignores domains, so it would take this for a standard operator."""
    alike = not operation.domain or operation.op in SAME_AS_STANDARD.get(operation.domain, ())
    return not alike and operators.is_standard(operation.op)


def _elements_made(operation: Operation) -> list[int]:
    """The element types that a standard operation's attributes ask for."""
    if not operation.attributes or not operators.is_standard(operation.op):
        return []
    held = [each.tensor.element for each in operation.attributes.values() if each.tensor]
    asked = [each for each in map(operation.integer, _TYPE_ATTRIBUTES) if each is not None]
    held = [element for element in held if element != schema.E8M0]
    return [*held, *asked, *filter(None, map(operation.integer, _OPTIONAL_TYPE_ATTRIBUTES))]
