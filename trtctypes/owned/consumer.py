"""What the parser and the parser-refitter have in common."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import ParseError
from ..memory import address_of
from ..native.handle import Handle
from ..native.shim import collect
from ..onnxfile import skeleton, wire
from ..onnxfile.faults import Fault
from ..onnxfile.graph import Model, Node
from ..onnxfile.source import ModelSource, sentence
from ..paths import Path
from ..text import decode, quote
from ..values.diagnostics import OnnxParserDiagnostic, summary
from ..values.enums import Severity
from . import vetting
from .base import Call, Owned, c_string
from .content import EMPTY, FAILED, LOADED, Content
from .reasons import from_log

Native = Callable[..., Any]


class ModelConsumer(Owned):
    """Takes a model, lets the caller replace its weights, and keeps diagnostics."""

    _pointer: Any
    _content: Content
    _borrower: Handle  # of the native objects that read lent weights
    _native_errors: Native
    _native_clear_errors: Native
    _diagnostics: tuple[OnnxParserDiagnostic, ...] = ()
    _faults: list[Fault]  # after a refusal: the diagnostics, with the nodes that they are about
    _positions: dict[str, int] | None = None

    def load_model_proto(self, model: ModelSource, model_path: Path | None = None) -> bool:
        """Read a model, so that load_initializer can supply or replace weights before its use."""
        with Call(self):
            self._take(model, model_path, "load a model")
        return True

    def load_initializer(self, name: str, data: Any) -> bool:
        """Give an initializer of the loaded model its values: an array, a buffer or a stream."""
        from .initializers import filled

        c_string("name", name)
        with Call(self):
            model = self._content.held("load an initializer", LOADED)
            weights = model.graph.initializers
            if self._positions is None:
                self._positions = {decode(each.name): at for at, each in enumerate(weights)}
            if name not in self._positions:
                raise KeyError(f"The model has no initializer {quote(name)}.")
            position = self._positions[name]
            weights[position] = filled(weights[position], data)
            model.original = None
        return True

    @property
    def error_count(self) -> int:
        return len(self.get_diagnostics())

    def get_diagnostics(self) -> tuple[OnnxParserDiagnostic, ...]:
        with Call(self):
            return self._diagnostics

    def get_diagnostic(self, index: int) -> OnnxParserDiagnostic:
        return item(self.get_diagnostics(), index, "error")

    def get_diagnostic_summary(self) -> str:
        return summary(self.get_diagnostics())

    get_errors = get_diagnostics
    get_error = get_diagnostic
    get_error_summary = get_diagnostic_summary

    def clear_errors(self) -> None:
        with Call(self):
            self._diagnostics = ()

    def _take(self, source: ModelSource, model_path: Path | None, action: str) -> Model:
        self._content.require(action, EMPTY)
        with self._recording():
            model = vetting.read(source, model_path)
        self._content.model, self._content.state, self._positions = model, LOADED, None
        return model

    @contextmanager
    def _recording(self) -> Iterator[None]:
        try:
            yield
        except ParseError as error:
            self._content.state, self._diagnostics = FAILED, error.diagnostics
            raise

    def _feed(self, call: Call, model: Model, entry: Callable[[Model], bool]) -> None:
        """Vet the model, and pass it to a native entry. Raises if either refuses it."""
        with self._recording():
            self._faults = vetting.vet(model)
            if self._faults:
                raise vetting.refusal(model, vetting.from_faults(self._faults), call.log())
            self._content.state = FAILED  # unless it comes back with success
            try:
                if entry(model):
                    return
            except wire.Unreadable as error:
                self._faults = [Fault(None, (), sentence(model.label, error))]
                raise vetting.unreadable(self._faults[0].reason) from None
            raise vetting.refusal(model, self._read_errors(call, model), call.log())

    def _read_errors(self, call: Call, model: Model) -> list[OnnxParserDiagnostic]:
        errors = call.log(Severity.ERROR)
        numbers, strings = collect(self._native_errors, self._pointer)
        self._native_clear_errors(self._pointer)
        found = list(vetting.from_parser(numbers, strings, model, errors, self._describe_inputs))
        reason = from_log(errors) or "TensorRT gave no reason."
        self._faults = [fault for _, fault in found] or [Fault(None, (), reason)]
        return [each for each, _ in found] or vetting.from_faults(self._faults)

    def _describe_inputs(self, model: Model, node: Node) -> str:
        return ""

    def _lend(self, model: Model, whole: Native, load: Native, lend: Native, run: Native) -> bool:
        """Give the native side the model's structure, and its large weights by address."""
        data, weights = skeleton.weightless(model)
        if not weights:
            return whole(self._pointer, data, len(data), None)
        self._borrower.pin(weights)
        return (
            load(self._pointer, data, len(data), None)
            and all(lend(self._pointer, n, address_of(w), len(w)) for n, w in weights.items())
            and run(self._pointer)
        )

    def _give(self, model: Model, entry: Native, *results: object) -> bool:
        """Give the native side the whole model."""
        data, path = skeleton.whole(model)
        return entry(self._pointer, data, len(data), path, *results)


def item(items: tuple[Any, ...], index: int, noun: str) -> Any:
    if not 0 <= operator.index(index) < len(items):
        raise IndexError(f"There is no {noun} {index}: there are {len(items)}.")
    return items[index]
