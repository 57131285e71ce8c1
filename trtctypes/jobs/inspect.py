"""Describing a model as TensorRT sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..onnxfile.source import ModelSource
from ..paths import Path
from ..values.network import NetworkSnapshot
from .opening import Plugins, new_parser, open_model

if TYPE_CHECKING:
    from ..values.profiles import Inputs


def inspect(
    model: ModelSource,
    *,
    inputs: Inputs = None,
    plugins: Plugins = None,
    model_path: Path | None = None,
) -> NetworkSnapshot:
    """Parse a model and describe its network. Raises ParseError if TensorRT refuses it.

    `inputs` is needed only for an input whose rank the model does not declare.
    """
    opened = open_model(model, model_path, plugins, [inputs])
    with new_parser() as (_, network, parser):
        parser.parse(opened)
        return network.snapshot()
