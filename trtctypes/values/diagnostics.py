"""Why a parse or a refit failed."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ..onnxfile.faults import where
from ..text import counted
from .plain import fields_dict


class ErrorCode(IntEnum):
    UNKNOWN = -1
    SUCCESS = 0
    INTERNAL_ERROR = 1
    MEM_ALLOC_FAILED = 2
    MODEL_DESERIALIZE_FAILED = 3
    INVALID_VALUE = 4
    INVALID_GRAPH = 5
    INVALID_NODE = 6
    UNSUPPORTED_GRAPH = 7
    UNSUPPORTED_NODE = 8
    UNSUPPORTED_NODE_ATTR = 9
    UNSUPPORTED_NODE_INPUT = 10
    UNSUPPORTED_NODE_DATATYPE = 11
    UNSUPPORTED_NODE_DYNAMIC = 12
    UNSUPPORTED_NODE_SHAPE = 13
    REFIT_FAILED = 14


class OnnxParserDiagnostic(NamedTuple):
    """`description` is the parser's own text, and `reason` and `advice` are plain sentences.

    `file`, `line` and `function_name` locate the parser's source, and are empty or -1 for a fault
    that a guard found first. `node` is a position in the file's graph, or -1.
    `local_function_stack` has the calls and branches around the node, outermost first.
    """

    index: int  # type: ignore[assignment]
    code: ErrorCode
    description: str
    file: str
    line: int
    function_name: str
    node: int
    node_name: str
    node_operator: str
    local_function_stack: tuple[str, ...]
    reason: str
    advice: str

    def __str__(self) -> str:
        place = where(self.node_name, self.node_operator, self.node, self.local_function_stack)
        return f"{place}{': ' if place else ''}{self.reason} {self.advice}".rstrip()

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class ParseResult(NamedTuple):
    """False if the parse failed."""

    ok: bool
    diagnostics: tuple[OnnxParserDiagnostic, ...]

    def __bool__(self) -> bool:
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


def summary(diagnostics: Sequence[OnnxParserDiagnostic]) -> str:
    """A count, then a line for each."""
    return "\n".join([counted(len(diagnostics), "error"), *(f"  {each}" for each in diagnostics)])
