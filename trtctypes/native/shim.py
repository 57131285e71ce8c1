"""The generated declarations, and copying results out of the shim."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

from ..errors import LibraryError
from ..text import decode

if sys.platform != "linux" or os.uname().machine not in ("x86_64", "aarch64"):
    raise LibraryError("trtctypes runs only on Linux, on x86-64 and aarch64 processors.")
try:
    from ..bindings import trtshim
except OSError as error:
    raise LibraryError(
        f"trtctypes cannot load its C shim: {error}. Install the wheel for "
        f"{os.uname().machine}, or run `pip install .` in a checkout."
    ) from None

c: Any = trtshim


class Result:
    """A trtshim_result, which is freed when it is taken."""

    def __init__(self) -> None:
        self._as_parameter_ = ctypes.pointer(c.trtshim_result())

    def take_raw(self) -> tuple[list[int], bytes]:
        """The numbers, and the strings each with its NUL."""
        raw = self._as_parameter_.contents
        try:
            if raw.out_of_memory:
                raise MemoryError
            numbers, strings = (
                ctypes.string_at(part.data, part.size) if part.size else b""
                for part in (raw.numbers, raw.strings)
            )
        finally:
            c.trtshim_result_free(self)
        return memoryview(numbers).cast("q").tolist(), strings

    def take(self) -> tuple[list[int], list[str]]:
        numbers, strings = self.take_raw()
        return numbers, decode(strings).split("\0")[:-1]


def collect(function: Callable[..., object], *arguments: object) -> tuple[list[int], list[str]]:
    """Call a function whose last parameter is a result."""
    result = Result()
    function(*arguments, result)
    return result.take()


def to_dims(shape: Sequence[int]) -> Any:
    return c.trtshim_dims(len(shape), tuple(shape))


def from_dims(dims: Any) -> tuple[int, ...] | None:
    return tuple(dims.extents[: dims.rank]) if dims.rank >= 0 else None


def query_dims(function: Callable[..., object], *arguments: object) -> tuple[int, ...] | None:
    """Call a function whose last parameter receives dims."""
    dims = c.trtshim_dims()
    function(*arguments, dims)
    return from_dims(dims)
