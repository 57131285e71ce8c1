"""Reading and vetting a model for the loaded library, and diagnostics for what is refused."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..errors import ParseError
from ..native import plugins
from ..native.library import library
from ..onnxfile import schema, wire
from ..onnxfile.faults import Fault
from ..onnxfile.graph import Model, Node, Operation, Scope
from ..onnxfile.guards import Guards
from ..onnxfile.source import ModelSource, read_model, sentence
from ..paths import Path
from ..text import counted, decode, printable
from ..values.diagnostics import ErrorCode, OnnxParserDiagnostic
from .reasons import concerns_shapes, explain

MOST_SHOWN = 10
NO_PLUGIN_LAYERS = "TensorRT-RTX has no plugin layers."


def read(source: ModelSource, model_path: Path | None = None) -> Model:
    try:
        return read_model(source, model_path)
    except wire.Unreadable as error:
        raise unreadable(str(error)) from None


def unreadable(reason: str) -> ParseError:
    found = _diagnostic(0, ErrorCode.MODEL_DESERIALIZE_FAILED, Fault(None, (), reason))
    return ParseError(reason, (), [found])


def vet(model: Model) -> list[Fault]:
    if model.vetted:
        return []
    try:
        return Guards(model, usable_elements(), _veto).vet()
    except wire.Unreadable as error:
        raise unreadable(sentence(model.label, error)) from None


def usable_elements() -> frozenset[int]:
    """The ONNX element types that the parser takes, if only by narrowing them.

    E8M0 is not one: it can only be stored, as a quantization scale.
    """
    own = {dtype.onnx_type for dtype in library().data_types.values()}
    return frozenset({*own, schema.INT64, schema.FLOAT64} - {schema.E8M0})


def has_plugin(operation: Operation) -> bool:
    version, namespace = map(operation.string, (b"plugin_version", b"plugin_namespace"))
    return plugins.is_registered(operation.op, version, namespace)


def _veto(operation: Operation) -> tuple[str, str] | None:
    """TensorRT-RTX 1.7 aborts the process when a node matches a registered plugin."""
    if library().is_rtx and has_plugin(operation):
        reason = f"{printable(decode(operation.op))} is a plugin, and {NO_PLUGIN_LAYERS}"
        return reason, "Use TensorRT 10 or 11 for models with plugins."
    return None


def from_faults(faults: list[Fault]) -> list[OnnxParserDiagnostic]:
    return [
        _diagnostic(index, ErrorCode.INVALID_NODE if fault.node else ErrorCode.INVALID_GRAPH, fault)
        for index, fault in enumerate(faults)
    ]


def _diagnostic(index: int, code: ErrorCode, fault: Fault) -> OnnxParserDiagnostic:
    place = fault.index, fault.name, fault.op, fault.path
    return OnnxParserDiagnostic(
        index, code, fault.reason, "", -1, "", *place, fault.reason, fault.advice
    )


def from_parser(
    numbers: list[int],
    strings: list[str],
    model: Model,
    log: list[str],
    describe_inputs: Callable[[Model, Node], str],
) -> Iterator[tuple[OnnxParserDiagnostic, Fault]]:
    """The parser's errors, placed in the user's model and not in the one that it was given."""
    texts = iter(strings)
    for index in range(len(numbers) // 4):
        code, line, position, depth = numbers[4 * index : 4 * index + 4]
        description, file, function, name, op = (next(texts) for _ in range(5))
        stack = tuple(next(texts) for _ in range(depth))
        node, scope = _find_node(model, position, name, op)
        fault = Fault(node, scope, *explain(op, name, description, log))
        if node and not function.startswith("check") and concerns_shapes(fault.reason):
            fault.reason += describe_inputs(model, node)
        if node is None:
            fault.name, fault.op, fault.path = name, op, stack
        known = ErrorCode(code if code in ErrorCode.__members__.values() else -1)
        source = {"description": description, "file": file, "line": line, "function_name": function}
        yield _diagnostic(index, known, fault)._replace(**source), fault  # type: ignore[arg-type]


def _find_node(model: Model, position: int, name: str, op: str) -> tuple[Node | None, Scope]:
    """The parser gives the position of the outermost node, and the name of the innermost."""

    def matches(node: Node) -> bool:
        return decode(node.operation.op) == op and name in (decode(node.label), decode(node.name))

    nodes = model.graph.nodes
    outermost = nodes[position] if 0 <= position < len(nodes) else None
    if outermost and matches(outermost):
        return outermost, ()
    found = [
        (node, scope)
        for graph, scope in (model.graph.walk() if op else ())
        for node in graph.nodes
        if matches(node)
    ]
    inside = [(node, scope) for node, scope in found if scope and scope[0][0] is outermost]
    return (inside or found)[0] if found else (None, ())


def refusal(
    model: Model, diagnostics: list[OnnxParserDiagnostic], log: Iterable[str]
) -> ParseError:
    lines = [f"\n  {each}" for each in diagnostics[:MOST_SHOWN]]
    if len(diagnostics) > MOST_SHOWN:
        lines.append(f"\n  and {counted(len(diagnostics) - MOST_SHOWN, 'more error')}")
    return ParseError(f"{model.label} was refused:{''.join(lines)}", log, diagnostics)
