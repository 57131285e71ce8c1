"""What a build reports."""

from __future__ import annotations

from typing import Any, NamedTuple

from .input import Input
from .network import TensorInfo
from .plain import fields_dict


class BuildProgress(NamedTuple):
    """`step` of the `steps` of TensorRT's `phase` are done. Phases nest; the outermost has
    `depth` 0. `fraction` estimates the whole build, from 0 to 1, and never falls."""

    phase: str
    depth: int
    step: int
    steps: int
    fraction: float

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class BuildResult(NamedTuple):
    """It is also a path, the engine's. Each profile has an Input for each of `inputs`."""

    path: str
    size: int
    inputs: tuple[TensorInfo, ...]
    outputs: tuple[TensorInfo, ...]
    profiles: tuple[tuple[Input, ...], ...]
    warnings: tuple[str, ...]

    def __fspath__(self) -> str:
        return self.path

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)
