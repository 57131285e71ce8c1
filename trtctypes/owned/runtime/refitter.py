"""Replacing the weights of a session's engine."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import prod
from typing import Any

from ...errors import EngineError, NotSupportedError, StateError
from ...memory import address_of, pin
from ...native.handle import Handle
from ...native.library import library
from ...native.shim import Result, c, collect
from ...onnxfile.graph import Model
from ...onnxfile.source import ModelSource
from ...onnxfile.tensors import Tensor
from ...paths import Path
from ...text import decode, quote, quote_all
from ...values.diagnostics import summary
from ...values.enums import DataType
from ...values.parser import OnnxParserRefitterDiagnosticSnapshot
from ..base import Call, require_type
from ..constants import made_up_constants
from ..consumer import ModelConsumer
from ..content import EMPTY, LOADED, Content
from ..initializers import filled
from ..logger import Logger, sink_of
from .session import EngineSession


class OnnxParserRefitter(ModelConsumer):
    """Refits a session's engine from ONNX models with the graph that it was built from."""

    _native_errors = c.trtshim_parser_refitter_errors
    _native_clear_errors = c.trtshim_parser_refitter_clear_errors

    def __init__(self, session: EngineSession, logger: Logger | None = None) -> None:
        require_type("session", session, EngineSession)
        library().require("IParserRefitter", "refitFromBytes", "refitting from an ONNX model")
        with Call(session):
            handle = Handle(session._handle, turn=session._handle.turn)
            super().__init__(handle, sink_of(logger, session._sink))
        self._engine, self._runner = session._engine, session._runner
        self._content = Content()
        handle.own(self._content.clear)

    def refit_from_bytes(self, model: ModelSource, model_path: Path | None = None) -> bool:
        """Takes any kind of model. Returns True, or raises ParseError."""
        with Call(self) as call:
            return self._refit(call, self._take(model, model_path, "refit"))

    def refit_from_file(self, path: Path | bytes) -> bool:
        return self.refit_from_bytes(os.fsdecode(path))

    def refit_loaded_model(self) -> bool:
        with Call(self) as call:
            return self._refit(call, self._content.held("refit from the loaded model", LOADED))

    def get_diagnostic_snapshot(self) -> OnnxParserRefitterDiagnosticSnapshot:
        found = self.get_diagnostics()
        return OnnxParserRefitterDiagnosticSnapshot(self.line, len(found), found, summary(found))

    def _take(self, source: ModelSource, model_path: Path | None, action: str) -> Model:
        self._content.clear()  # unlike a parser, it serves any number of models
        self._content.state, self._diagnostics = EMPTY, ()
        return super()._take(source, model_path, action)

    def _refit(self, call: Call, model: Model) -> bool:
        try:
            with _native_refitter(call, self) as (refitter, self._borrower):
                model.files.secure()
                names = _names(refitter).values()
                with self._recording():
                    if constants := made_up_constants(model, names):
                        model.graph.initializers += constants
                        model.original = None
                call.listen()
                made = c.trtshim_parser_refitter_create(refitter)
                self._pointer = call.created(made, "a parser-refitter", NotSupportedError)
                self._borrower.own(c.trtshim_parser_refitter_delete, self._pointer)
                self._feed(call, model, self._weightless)
                _commit(call, self, refitter, names)
        finally:
            self._content.clear()
            self._content.state = EMPTY
        return True

    def _weightless(self, model: Model) -> bool:
        whole, run = c.trtshim_parser_refitter_refit, c.trtshim_parser_refitter_refit_loaded
        if not library().has("IParserRefitter", "loadInitializer"):
            return self._give(model, whole)
        load, lend = c.trtshim_parser_refitter_load, c.trtshim_parser_refitter_load_initializer
        return self._lend(model, whole, load, lend, run)


def weight_names(session: EngineSession) -> tuple[str, ...]:
    with Call(session) as call:
        if not c.trtshim_engine_is_refittable(session._engine.pointer):
            return ()
        with _native_refitter(call, session) as (refitter, _):
            return tuple(_names(refitter))


def refit_named(session: EngineSession, weights: Mapping[str, Any]) -> None:
    with Call(session) as call, _native_refitter(call, session) as (refitter, handle):
        names = _names(refitter)
        for name, data in weights.items():
            if name not in names:
                raise KeyError(
                    f"The engine has no weight {quote(name)}. It has {quote_all(names)}."
                )
            native = _prototype(refitter, names[name], data)
            shape = list(getattr(data, "shape", ()))
            dims = shape if prod(shape) == native.count else [native.count]
            element = library().data_types[native.type].onnx_type
            view = pin(filled(Tensor(names[name], element, dims), data).data or b"\0")
            handle.pin(view)
            native.address = address_of(view)
            if not c.trtshim_refitter_set(refitter, names[name], native):
                raise call.failure(EngineError, f"The weight {quote(name)} was refused")
        _commit(call, session, refitter, [names[name] for name in weights])


@contextmanager
def _native_refitter(call: Call, owner: Any) -> Iterator[tuple[Any, Handle]]:
    """A new one each time, so that nothing of a failed refit reaches the next."""
    if not c.trtshim_engine_is_refittable(owner._engine.pointer):
        raise StateError("The engine is not refittable. Build it with refit=True or --refit.")
    with owner._engine.gpu:
        refitter = call.created(c.trtshim_refitter_create(owner._engine.pointer), "a refitter")
        handle = Handle()
        handle.own(c.trtshim_delete, refitter)
        try:
            yield refitter, handle
        finally:
            handle.release(None)


def _names(refitter: Any) -> dict[str, bytes]:
    result = Result()
    c.trtshim_refitter_names(refitter, False, result)
    return {decode(name): name for name in result.take_raw()[1].split(b"\0")[:-1]}


def _prototype(refitter: Any, name: bytes, array: Any) -> Any:
    """A weight's type and count. TensorRT 8 cannot tell them, and checks the array's itself."""
    native = c.trtshim_weights()
    if library().has("VRefitter", "getWeightsPrototype"):
        c.trtshim_refitter_prototype(refitter, name, native)
    else:
        native.type = library().layout["DataType"][DataType.of(array.dtype).name]
        native.count = prod(array.shape)
    return native


def _commit(call: Call, owner: Any, refitter: Any, given: Iterable[bytes]) -> None:
    missing = collect(c.trtshim_refitter_names, refitter, True)[1]
    if missing:
        raise ValueError(
            f"TensorRT combined these weights with {quote_all(missing)}. Give those too."
        )
    owner._runner.drop_graphs()
    if not c.trtshim_refitter_refit(refitter):
        raise call.failure(EngineError, "The refit failed")
    engine = owner._engine
    if engine.is_stripped:
        engine.refitted.update(given)
        engine.is_stripped = not engine.refitted.issuperset(_names(refitter).values())
