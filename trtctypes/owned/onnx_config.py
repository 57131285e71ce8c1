"""Settings for OnnxParser.parse_with_config."""

from __future__ import annotations

import operator
import os
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..errors import NotSupportedError
from ..native.handle import Handle
from ..native.library import library
from ..onnxfile import dump
from ..paths import Path, check_output, replacing
from ..values.enums import ApiLine, DataType, Severity
from ..values.parser import OnnxConfigSnapshot
from . import vetting
from .base import Call, Owned, require_type
from .content import EMPTY
from .log import Sink
from .snapshot import read_network

if TYPE_CHECKING:
    from collections.abc import Callable

    from .parser import OnnxParser

T = TypeVar("T")
MOST_VERBOSITY = 2**31 - 1
_PRECISION_FLAGS = {DataType.FLOAT: "", DataType.HALF: "FP16", DataType.INT8: "INT8"}


class _Setting(Generic[T]):
    """A field of the config's snapshot, validated as it is set."""

    def __init__(self, validate: Callable[[Any], T]) -> None:
        self._validate = validate

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, config: OnnxConfig, owner: type) -> T:
        return self if config is None else getattr(config.to_snapshot(), self._name)

    def __set__(self, config: OnnxConfig, value: Any) -> None:
        with Call(config):
            config._settings = config._settings._replace(**{self._name: self._validate(value)})  # type: ignore[arg-type]


def _data_type(value: Any) -> DataType:
    dtype = DataType(value) if isinstance(value, int) else DataType.of(value)
    if dtype not in _PRECISION_FLAGS:
        raise ValueError(f"model_data_type is FLOAT, HALF or INT8, not {dtype.name}.")
    return dtype


def _verbosity(value: int) -> int:
    if not 0 <= operator.index(value) <= MOST_VERBOSITY:
        raise ValueError(f"verbosity_level is 0 to {MOST_VERBOSITY}, not {value}.")
    return int(value)


def _file_name(value: Path | None) -> str:
    return "" if value is None else os.fsdecode(value)


class OnnxConfig(Owned):
    """`line`, if given, must be that of the loaded library."""

    model_data_type = _Setting(_data_type)
    verbosity_level = _Setting(_verbosity)
    model_file_name = _Setting(_file_name)
    text_file_name = _Setting(_file_name)
    full_text_file_name = _Setting(_file_name)
    print_layer_info = _Setting(bool)

    def __init__(self, line: ApiLine | None = None) -> None:
        if line is not None and ApiLine(line) is not self.line:
            raise NotSupportedError(f"The loaded library is {library().info}, not {ApiLine(line)}.")
        self._settings = OnnxConfigSnapshot(self.line, DataType.FLOAT, 0, "", "", "", False)
        super().__init__(Handle(), Sink())

    def increase_verbosity(self) -> None:
        self._step_verbosity(1)

    def decrease_verbosity(self) -> None:
        self._step_verbosity(-1)

    def to_snapshot(self) -> OnnxConfigSnapshot:
        with Call(self):
            return self._settings

    def _step_verbosity(self, step: int) -> None:
        with Call(self):
            level = min(max(self._settings.verbosity_level + step, 0), MOST_VERBOSITY)
            self._settings = self._settings._replace(verbosity_level=level)


def parse_with_config(parser: OnnxParser, config: OnnxConfig) -> bool:
    require_type("config", config, OnnxConfig)
    settings = config.to_snapshot()
    precision = _PRECISION_FLAGS[settings.model_data_type]
    with Call(parser):
        parser._content.require("parse", EMPTY)
    if not settings.model_file_name:
        raise ValueError("The config has no model_file_name.")
    if precision and parser._strongly_typed:
        raise NotSupportedError(
            f"A strongly typed network computes in the model's own types, so it cannot honour "
            f"the data type {settings.model_data_type.name}. Convert the model to that type."
        )
    with parser._recording():
        model = vetting.read(settings.model_file_name)
    dumps = [(settings.text_file_name, False), (settings.full_text_file_name, True)]
    taken = model.files.paths
    for name in filter(None, (name for name, _ in dumps)):
        taken = [*taken, check_output(name, taken)]
    for name, with_weights in dumps:
        if name:
            with replacing(name) as file:
                file.write(dump.as_text(model, with_weights))
    parser._parse(model, None, parser._weightless, settings.verbosity_level)
    with Call(parser):
        parser._content.precision = precision
        layers = (
            read_network(parser._network, model, ()).layers if settings.print_layer_info else ()
        )
    parser._sink.deliver([(Severity.INFO, str(layer)) for layer in layers])
    return True
