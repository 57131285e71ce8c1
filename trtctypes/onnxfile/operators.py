"""The standard operators' signatures, from the table that tools/generate_operators.py writes."""

from __future__ import annotations

import os

from ..text import counted, decode, quote
from . import schema, wire
from .graph import Node, Operation

_OPTIONAL_FIRST = (b"Loop", b"Scan")
_KINDS = {1: "a float", 2: "an integer", 3: "a string", 4: "a tensor", 5: "a graph"}


with open(os.path.join(os.path.dirname(__file__), "operators.txt"), "rb") as _file:
    NEWEST_OPSET = int(_file.readline().split()[1])
    _SIGNATURES = dict(line.split(b" ", 1) for line in _file)


def is_standard(op: bytes) -> bool:
    return op in _SIGNATURES


def misuse(node: Node) -> str:
    """A sentence on how a node of a standard operator breaks that operator's signature."""
    operation, op = node.operation, decode(node.operation.op)
    row = _SIGNATURES[operation.op].split()
    least_in, most_in, least_out, most_out = map(int, row[:4])
    for names, noun, least, most in (
        (node.inputs, "input", least_in, most_in),
        (node.outputs, "output", least_out, most_out),
    ):
        if not least <= len(names) <= most:
            bound = f"needs at least {least}" if len(names) < least else f"takes at most {most}"
            return f"It has {counted(len(names), noun)}, and {op} {bound}."
    required = node.inputs if most_in == 2**31 - 1 else node.inputs[:least_in]
    if b"" in required[2 * (operation.op in _OPTIONAL_FIRST) :]:
        return f"It leaves out an input that {op} needs."
    for entry in row[4:]:
        name, kind = entry.rstrip(b"!").split(b":")
        problem = _attribute_misuse(operation, name, int(kind), entry.endswith(b"!"))
        if problem:
            return problem
    return _body_misuse(node)


def _attribute_misuse(operation: Operation, name: bytes, kind: int, required: bool) -> str:
    attribute = operation.attributes.get(name)
    if attribute is None:
        return f"It lacks the attribute {quote(name)}." if required else ""
    hollow = (kind == 4 and not attribute.tensor) or (kind == 5 and not attribute.graph)
    if hollow or wire.integer(attribute.fields, schema.ATTRIBUTE_TYPE) not in (0, kind):
        return f"Its attribute {quote(name)} must be {_KINDS.get(kind, 'a list')}."
    return ""


def _body_misuse(node: Node) -> str:
    operation, inputs, outputs = node.operation, len(node.inputs), len(node.outputs)
    if operation.op == b"If":
        wanted, carried = (0, outputs), 0
    elif operation.op == b"Loop":
        wanted, carried = (inputs, outputs + 1), inputs - 2
    elif operation.op == b"Scan":
        inputs -= not node.inputs[0]  # opset 8 has the sequence lengths first
        wanted, carried = (inputs, outputs), inputs - (operation.integer(b"num_scan_inputs") or 0)
        if not 0 <= carried < inputs:
            return f"Its num_scan_inputs does not fit its {counted(inputs, 'input')}."
    else:
        return ""
    if outputs < carried:
        return f"It carries {counted(carried, 'value')} and has {counted(outputs, 'output')}."
    for name, graph in operation.graphs.items():
        found = len(graph.true_inputs()), len(graph.outputs)
        if found != wanted:
            return (
                f"Its {decode(name)} has {counted(found[0], 'input')} and "
                f"{counted(found[1], 'output')}, and needs {wanted[0]} and {wanted[1]}."
            )
    return ""
