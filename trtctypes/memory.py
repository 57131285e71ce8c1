"""Memory that native code may read: views that know their address and keep their owner alive."""

from __future__ import annotations

import ctypes
from typing import Any, Union

Blob = Union[bytes, memoryview]


class _Region(ctypes.c_ubyte * (1 << 46)):  # type: ignore[misc]
    """One array type for every size: a type for each size would be slow to make and to free."""

    owner: object


def view_at(address: int, size: int, owner: object) -> memoryview:
    region = _Region.from_address(address)
    region.owner = owner
    return memoryview(region).cast("B")[:size]


def pin(data: Blob) -> memoryview:
    """The same bytes at an address that holds for as long as the view or a slice of it lives."""
    if isinstance(data, memoryview):
        return data
    pointer = ctypes.c_char_p(data)
    return view_at(ctypes.c_void_p.from_buffer(pointer).value or 0, len(data), (pointer, data))


def address_of(view: memoryview) -> int:
    """The address of a non-empty view from this module."""
    return ctypes.addressof(ctypes.c_char.from_buffer(view))


def return_freed_memory() -> None:
    """glibc keeps what a thread has freed, in a heap for each, until it is told to let go."""
    ctypes.CDLL(None).malloc_trim(ctypes.c_size_t(0))


def immutable(buffer: Any) -> bytes:
    """The buffer's bytes in C order. They are copied unless nobody can change them."""
    view = memoryview(buffer)
    whole = isinstance(view.obj, bytes) and view.c_contiguous and view.nbytes == len(view.obj)
    return view.obj if whole else view.tobytes()  # type: ignore[return-value]
