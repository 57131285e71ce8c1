"""Snapshots of a network."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, NamedTuple

from ..text import printable
from .enums import DataType
from .plain import fields_dict

LayerType = Enum(
    "LayerType",
    """CONVOLUTION CAST ACTIVATION POOLING LRN SCALE SOFTMAX DECONVOLUTION CONCATENATION
    ELEMENTWISE PLUGIN UNARY PADDING SHUFFLE REDUCE TOPK GATHER MATRIX_MULTIPLY RAGGED_SOFTMAX
    CONSTANT IDENTITY PLUGIN_V2 SLICE SHAPE PARAMETRIC_RELU RESIZE TRIP_LIMIT RECURRENCE
    ITERATOR LOOP_OUTPUT SELECT FILL QUANTIZE DEQUANTIZE CONDITION CONDITIONAL_INPUT
    CONDITIONAL_OUTPUT SCATTER EINSUM ASSERTION ONE_HOT NON_ZERO GRID_SAMPLE NMS
    REVERSE_SEQUENCE NORMALIZATION PLUGIN_V3 SQUEEZE UNSQUEEZE CUMULATIVE DYNAMIC_QUANTIZE
    ATTENTION_INPUT ATTENTION_OUTPUT ROTARY_EMBEDDING KV_CACHE_UPDATE MOE DIST_COLLECTIVE
    FULLY_CONNECTED RNN_V2 UNKNOWN""",
    module=__name__,
)


class TensorInfo(NamedTuple):
    """`shape` has -1 for a dynamic extent, and is None if TensorRT could not work it out.

    `dim_names` has the model's name for each axis of an input or output, or None.
    `is_shape_tensor` marks an input whose values decide shapes.
    """

    name: str
    shape: tuple[int, ...] | None
    dtype: DataType
    dim_names: tuple[str | None, ...]
    is_shape_tensor: bool

    @property
    def is_dynamic(self) -> bool:
        return self.shape is None or -1 in self.shape

    def __str__(self) -> str:
        return f"{printable(self.name)}: {self.type_text}"

    @property
    def type_text(self) -> str:
        """As in "float32[batch, 3, -1]"."""
        if self.shape is None:
            return f"{self.dtype.numpy_name} of unknown rank"
        dims = [name or str(extent) for extent, name in zip(self.shape, self.dim_names)]
        return printable(f"{self.dtype.numpy_name}[{', '.join(dims)}]")

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "shape": None if self.shape is None else list(self.shape),
            "dtype": self.dtype.name,
            "dim_names": list(self.dim_names),
            "is_shape_tensor": self.is_shape_tensor,
        }


class LayerInfo(NamedTuple):
    """An optional input that is not set is None. `metadata` names the ONNX node."""

    name: str
    type: LayerType
    inputs: tuple[TensorInfo | None, ...]
    outputs: tuple[TensorInfo, ...]
    metadata: str

    def __str__(self) -> str:
        inputs, outputs = (
            ", ".join(map(str, filter(None, side))) for side in (self.inputs, self.outputs)
        )
        return f"{self.type.name} {printable(self.name)} ({inputs}) -> {outputs}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "type": self.type.name,
            "inputs": [each and each.to_dict() for each in self.inputs],
            "outputs": [each.to_dict() for each in self.outputs],
            "metadata": self.metadata,
        }


class Tensors(Mapping[str, TensorInfo]):
    """A read-only dict that, unlike a mapping proxy, can be pickled and hashed."""

    def __init__(self, by_name: dict[str, TensorInfo]) -> None:
        self._by_name = by_name

    def __getitem__(self, name: str) -> TensorInfo:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __hash__(self) -> int:
        return hash(frozenset(self._by_name))

    def __repr__(self) -> str:
        return repr(self._by_name)


class NetworkSnapshot(NamedTuple):
    """`warnings` tell what TensorRT changed about the model."""

    inputs: tuple[TensorInfo, ...]
    outputs: tuple[TensorInfo, ...]
    layers: tuple[LayerInfo, ...]
    tensors: Mapping[str, TensorInfo]
    warnings: tuple[str, ...]

    @property
    def layer_counts(self) -> dict[LayerType, int]:
        """How many layers there are of each type, most first."""
        return dict(Counter(layer.type for layer in self.layers).most_common())

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)

    def __repr__(self) -> str:
        return (
            f"NetworkSnapshot(inputs={self.inputs}, outputs={self.outputs}, "
            f"layers=<{len(self.layers)} layers>, warnings={self.warnings})"
        )
