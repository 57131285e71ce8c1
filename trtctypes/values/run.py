"""What the `run` command reports."""

from __future__ import annotations

from typing import Any, NamedTuple

from .library import GpuInfo
from .network import TensorInfo
from .plain import fields_dict


class Comparison(NamedTuple):
    """One output beside ONNX Runtime's. `largest_difference` is None if they differ in shape, or
    in where they are not finite."""

    name: str
    agrees: bool
    largest_difference: float | None

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class RunReport(NamedTuple):
    """`latency_ms` has the percentiles "p50", "p90" and "p99" of `iterations` calls."""

    gpu: GpuInfo
    inputs: tuple[TensorInfo, ...]
    outputs: tuple[TensorInfo, ...]
    iterations: int
    latency_ms: dict[str, float]
    comparisons: tuple[Comparison, ...]

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)
