"""Where TensorRT's messages go: to a callback, or to `logging`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from ..native.events import Message
from ..text import printable
from ..values.enums import Severity

LogCallback = Callable[[Severity, str], object]
WARNING = int(Severity.WARNING)
_LEVELS = (50, 40, 30, 20, 10)  # those of `logging`, by severity


class Sink:
    def __init__(self, level: Severity | None = None, callback: LogCallback | None = None) -> None:
        self._level = level
        self._callback = callback

    def level(self) -> int:
        """The least severe messages that anyone wants."""
        if self._level is not None:
            return self._level
        logger = None if self._callback else _python_logger()
        if logger is None or not logger.isEnabledFor(_LEVELS[3]):
            return WARNING
        return Severity.VERBOSE if logger.isEnabledFor(_LEVELS[4]) else Severity.INFO

    def deliver(self, messages: list[Message]) -> None:
        if self._callback:
            for severity, text in messages:
                self._callback(severity, text)
        elif (logger := _python_logger()) and logger.hasHandlers():  # else it would print
            for severity, text in messages:
                logger.log(_LEVELS[severity], "%s", printable(text))


def _python_logger() -> Any:
    """A program that has not imported `logging` has no handler, and need not pay for the import."""
    return _get_logger() if "logging" in sys.modules else None


@cache
def _get_logger() -> Any:
    import logging

    return logging.getLogger("trtctypes")
