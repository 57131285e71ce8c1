"""Log messages and build progress, which the shim queues during a native call."""

from __future__ import annotations

from ..values.enums import Severity
from .shim import c, collect

Message = tuple[Severity, str]
# The kind of event, the phase's name, and its number of steps or the step just done.
PhaseEvent = tuple[int, str, int]

# Said on every run of some harmless path, so of no use to anyone.
_NOISE = (
    "Make sure input",
    "Make sure output",
    "The logger passed into",
    "Cannot find plugin",
)
_NO_DRIVER = "catchCudaError"


def take(tag: int) -> tuple[list[Message], list[PhaseEvent]]:
    messages: list[Message] = []
    phases: list[PhaseEvent] = []
    numbers, texts = collect(c.trtshim_events_take, tag)
    for kind, number, text in zip(numbers[::2], numbers[1::2], texts):
        if kind >= c.TRTSHIM_PHASE_START:
            phases.append((kind, text, number))
        elif not any(noise in text for noise in _NOISE):
            severity = Severity.VERBOSE if _NO_DRIVER in text else Severity(kind)
            messages.append((severity, text.rstrip()))
    return messages, phases
