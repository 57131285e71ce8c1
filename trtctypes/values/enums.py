"""Enumerations. Members have the names of NVIDIA's Python binding.

The numbers that a release uses come from its table, by name.
"""

from __future__ import annotations

from enum import Enum, IntEnum, IntFlag
from typing import Any, TypeVar

from ..onnxfile.schema import ELEMENTS

E = TypeVar("E", bound=Enum)


class ApiLine(Enum):
    TENSORRT_8 = 8
    TENSORRT_10 = 10
    TENSORRT_11 = 11
    TENSORRT_RTX = 100


class Severity(IntEnum):
    INTERNAL_ERROR = 0
    ERROR = 1
    WARNING = 2
    INFO = 3
    VERBOSE = 4


class DataType(Enum):
    FLOAT = 0
    HALF = 1
    INT8 = 2
    INT32 = 3
    BOOL = 4
    UINT8 = 5
    FP8 = 6
    BF16 = 7
    INT64 = 8
    INT4 = 9
    FP4 = 10
    E8M0 = 11
    UNKNOWN = -1  # of a release newer than its table

    @property
    def onnx_type(self) -> int:
        """The matching value of onnx.TensorProto.DataType."""
        return (1, 10, 3, 6, 9, 2, 17, 16, 7, 22, 23, 24, 0)[self.value]

    @property
    def numpy_name(self) -> str:
        """The dtype's name in NumPy, or in ml_dtypes for those that NumPy lacks."""
        return ELEMENTS[self.onnx_type].name if self.onnx_type else "unknown"

    @classmethod
    def of(cls, dtype: Any) -> DataType:
        """From a member, a name such as "fp16" or "float16", or a NumPy or torch dtype."""
        if isinstance(dtype, DataType):
            return dtype
        name = dtype_name(dtype)
        name = {"fp32": "float", "fp16": "half"}.get(name, name)
        for member in cls:
            if member.onnx_type and name in (member.name.lower(), member.numpy_name):
                return member
        known = ", ".join(member.numpy_name for member in cls if member.onnx_type)
        raise ValueError(f"TensorRT has no data type {name!r}. It has {known}.")


def dtype_name(dtype: Any) -> str:
    name = getattr(dtype, "name", None) or getattr(dtype, "__name__", None) or str(dtype)
    return name.strip().lower().removeprefix("torch.").rstrip("_")


class TensorFormat(Enum):
    CONTIGUOUS = "contiguous"
    CHANNELS_LAST = "channels_last"


class TensorLocation(Enum):
    DEVICE = 0
    HOST = 1


class OnnxParserFlag(IntFlag):
    NONE = 0
    NATIVE_INSTANCENORM = 1
    ENABLE_UINT8_AND_ASYMMETRIC_QUANTIZATION_DLA = 2
    REPORT_CAPABILITY_DLA = 4
    ENABLE_PLUGIN_OVERRIDE = 8
    ADJUST_FOR_DLA = 16


def member(kind: type[E], value: Any) -> E:
    """A member from itself, or from its name in any case."""
    if isinstance(value, kind):
        return value
    name = value.strip().upper().replace("-", "_") if isinstance(value, str) else ""
    if name not in kind.__members__:
        raise ValueError(f"{value!r} is no {kind.__name__}. Use {', '.join(kind.__members__)}.")
    return kind[name]
