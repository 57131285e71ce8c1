"""A reason to refuse a model, and where in the model it lies."""

from __future__ import annotations

from ..text import decode, printable, quote
from .graph import Node, Scope, path_to


class Fault:
    """`subject` is a node, or the kind and name of a tensor, or None for the model as a whole.

    `reason` and `advice` are sentences.
    """

    def __init__(
        self,
        subject: Node | tuple[str, bytes] | None,
        scope: Scope,
        reason: str,
        advice: str = "",
    ) -> None:
        self.node = subject if isinstance(subject, Node) else None
        self.scope = scope
        self.reason = reason
        self.advice = advice
        self.path = path_to(self.node, scope)
        self.outermost = scope[0][0] if scope else self.node
        self.index = self.outermost.index if self.outermost else -1
        if isinstance(subject, Node):
            self.op, self.name = decode(subject.operation.op), decode(subject.label)
        else:
            self.op, self.name = (subject[0], decode(subject[1])) if subject else ("", "")


# What Fault.op holds for a tensor. No operator's name has a space.
INPUT, OUTPUT, INITIALIZER = "graph input", "graph output", "graph initializer"


def where(name: str, op: str, index: int, path: tuple[str, ...]) -> str:
    """A node or tensor in words, as in "node 3 'relu' (Relu)"; empty for the whole model."""
    if not op and not name:
        return ""
    if op in (INPUT, OUTPUT, INITIALIZER):
        place = f"{op.split()[1]} {quote(name)}"
    else:
        place = f"node {'' if path or index < 0 else f'{index} '}{quote(name)} ({printable(op)})"
    return f"{place} in {printable(' > '.join(path))}" if path else place
