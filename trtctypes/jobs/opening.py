"""The first steps of every job: reading a model, and a parser to give it to."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, Union

from ..native.library import library
from ..native.plugins import load_plugins
from ..onnxfile.graph import Model
from ..onnxfile.source import ModelSource, file_name, is_model_proto, read_bytes
from ..owned import vetting
from ..owned.builder import Builder
from ..owned.logger import Logger
from ..owned.network import Network
from ..owned.parser import OnnxParser
from ..paths import Path, full_path

if TYPE_CHECKING:
    from ..values.profiles import Inputs

Plugins = Union[Path, Iterable[Path], None]
_ENGINE_MARK = b"trt"
_ENGINE_SUFFIXES = (".engine", ".plan", ".trt")


class Built(NamedTuple):
    """An engine, and what errors call it."""

    data: bytes
    label: str = "The engine"


def open_model(
    source: ModelSource, model_path: Path | None, plugins: Plugins, profiles: Sequence[Inputs] = ()
) -> Model:
    """`profiles` give their shape to inputs that declare no rank."""
    model = vetting.read(source, model_path)
    library()
    load_plugins(plugins)
    if any(inputs is not None for inputs in profiles):
        from .extents import declare_ranks

        declare_ranks(model, profiles)
    return model


def engine_or_model(source: ModelSource | Built, model_path: Path | None) -> Built | Model:
    if isinstance(source, Built):
        return source
    if isinstance(source, Model) or is_model_proto(source):
        return vetting.read(source, model_path)
    if not isinstance(source, (str, os.PathLike)):
        data = read_bytes(source)
        is_engine = data[1:4] == _ENGINE_MARK
        return Built(data) if is_engine else vetting.read(data, model_path or file_name(source))
    with open(full_path(source), "rb") as file:
        if file.peek(4)[1:4] == _ENGINE_MARK or os.fsdecode(source).endswith(_ENGINE_SUFFIXES):
            return Built(file.read(), repr(os.fsdecode(source)))
    return vetting.read(source, model_path)


@contextmanager
def new_parser(
    logger: Logger | None = None, strongly_typed: bool = False
) -> Iterator[tuple[Builder, Network, OnnxParser]]:
    with Builder(logger) as builder, builder.create_network(strongly_typed) as network:
        with OnnxParser(network) as parser:
            yield builder, network, parser
