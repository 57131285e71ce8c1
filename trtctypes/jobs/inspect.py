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

    With `inputs`, the network is that of the model with those shapes.
    """
    opened = open_model(model, model_path, plugins)
    if inputs is not None:
        from .extents import fix_extents

        fix_extents(opened, inputs)
    with new_parser() as (_, network, parser):
        parser.parse(opened)
        return network.snapshot()
