"""The exceptions. Mistakes in arguments raise the built-in ones instead."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .values.diagnostics import OnnxParserDiagnostic


class TensorRTError(Exception):
    """The base of them all. `log` holds the warnings and errors that TensorRT logged."""

    def __init__(self, message: str, log: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.log = tuple(log)


class LibraryError(TensorRTError):
    """Something is missing or unusable on this machine: TensorRT, a plugin library or a GPU."""


class NotSupportedError(TensorRTError):
    """The loaded TensorRT release cannot do what was asked."""


class DisposedError(TensorRTError):
    """An object was used after it was disposed."""


class StateError(TensorRTError):
    """A call came too early, too late, or once too often."""


class ParseError(TensorRTError):
    """The model was refused. `diagnostics` has an entry for each cause."""

    def __init__(
        self,
        message: str,
        log: Iterable[str] = (),
        diagnostics: Iterable[OnnxParserDiagnostic] = (),
    ) -> None:
        super().__init__(message, log)
        self.diagnostics = tuple(diagnostics)


class BuildError(TensorRTError):
    """TensorRT could not build an engine."""


class ProfileError(BuildError, ValueError):
    """The input ranges are incomplete, or contradict the model."""


class SourceChangedError(TensorRTError):
    """A model or data file changed between the parse and the use of its weights."""


class EngineError(TensorRTError):
    """An engine could not be loaded, run or refitted."""
