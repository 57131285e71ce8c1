"""What is known of the loaded library and of the machine."""

from __future__ import annotations

from typing import Any, NamedTuple

from .enums import ApiLine
from .plain import fields_dict


class LibraryInfo(NamedTuple):
    """`path` is the TensorRT library's file. The parser's lies beside it."""

    line: ApiLine
    version: tuple[int, int, int]
    path: str

    def __str__(self) -> str:
        product = "TensorRT-RTX" if self.line is ApiLine.TENSORRT_RTX else "TensorRT"
        return f"{product} {'.'.join(map(str, self.version))}"

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class GpuInfo(NamedTuple):
    """`memory` is in bytes."""

    index: int  # type: ignore[assignment]
    name: str
    compute_capability: tuple[int, int]
    memory: int

    def __str__(self) -> str:
        return "{} (compute capability {}.{})".format(self.name, *self.compute_capability)

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)
