"""What a check reports."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from ..onnxfile.faults import where
from .library import LibraryInfo
from .plain import fields_dict


class Blocker(NamedTuple):
    """A node that TensorRT refuses.

    `index` is its position in the file's graph, or that of the outermost node around it; `path`
    has the calls and branches between. For a refused tensor `op` is "graph input", "graph output"
    or "graph initializer" and `index` is -1. For the model as a whole `node` and `op` are empty.
    """

    node: str
    index: int  # type: ignore[assignment]
    op: str
    reason: str
    advice: str
    path: tuple[str, ...]

    @property
    def place(self) -> str:
        return where(self.node, self.op, self.index, self.path)

    def __str__(self) -> str:
        return f"{self.place}{': ' if self.place else ''}{self.reason} {self.advice}".rstrip()

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class CheckReport(NamedTuple):
    """False if the model is not supported. `unchecked` has the nodes that could not be judged.

    `built` tells whether a build succeeded, and is None if none was tried.
    """

    supported: bool
    blockers: tuple[Blocker, ...]
    unchecked: tuple[Blocker, ...]
    warnings: tuple[str, ...]
    built: bool | None
    library: LibraryInfo

    @property
    def groups(self) -> tuple[tuple[Blocker, ...], ...]:
        """The blockers by operator and cause, the largest group first."""
        groups: dict[tuple[str, str], list[Blocker]] = {}
        for blocker in self.blockers:
            groups.setdefault(cause(blocker.op, blocker.reason), []).append(blocker)
        return tuple(map(tuple, sorted(groups.values(), key=len, reverse=True)))

    def __bool__(self) -> bool:
        return self.supported

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


def cause(op: str, reason: str) -> tuple[str, str]:
    """What failures of one kind have in common: the reason without its names and numbers."""
    return op, re.sub(r"'.*'|\[.*\]|\b\d+\b", "", reason)
