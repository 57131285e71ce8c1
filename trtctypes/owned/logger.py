"""The logger."""

from __future__ import annotations

from ..native.handle import Handle
from ..values.enums import Severity, member
from .base import Owned, require_type
from .log import LogCallback, Sink


class Logger(Owned):
    """Sends TensorRT's messages to `callback(severity, text)`, or else to `logging`.

    Without `min_severity`, a callback gets warnings and errors, and `logging` what its level asks.
    """

    def __init__(
        self, min_severity: Severity | str | None = None, callback: LogCallback | None = None
    ) -> None:
        if callback is not None and not callable(callback):
            raise TypeError("callback must be callable, as callback(severity, text).")
        level = None if min_severity is None else member(Severity, min_severity)
        super().__init__(Handle(), Sink(level, callback))


def sink_of(logger: Logger | None, default: Sink) -> Sink:
    """The sink outlives its logger, so disposing a logger does not harm those who use it."""
    if logger is None:
        return default
    require_type("logger", logger, Logger)
    logger._require_alive()
    return logger._sink


def silent_logger() -> Logger:
    """For trial parses, whose messages are not about the user's model."""
    return Logger(Severity.INTERNAL_ERROR, lambda severity, text: None)
