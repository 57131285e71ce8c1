"""The one TensorRT of this process, and what it can do."""

from __future__ import annotations

import _thread
import ctypes
import os
from enum import Enum
from typing import TypeVar

from ..errors import LibraryError, NotSupportedError, StateError
from ..paths import Path, full_path
from ..text import decode, printable, quote
from ..values.enums import ApiLine, DataType
from ..values.library import LibraryInfo
from . import discovery
from .layout import Layout, find_layout, known_releases
from .shim import c

E = TypeVar("E", bound=Enum)
_PYTHON_NAMES = {"KVCACHE_UPDATE": "KV_CACHE_UPDATE"}


class Library:
    def __init__(self, info: LibraryInfo, layout: Layout) -> None:
        self.info = info
        self.layout = layout
        self.is_rtx = info.line is ApiLine.TENSORRT_RTX
        self.always_strongly_typed = self.is_rtx or "FP16" not in layout["BuilderFlag"]
        self.data_types = self.members(DataType)

    def has(self, owner: str, name: str) -> bool:
        """Whether a class has a method, or an enum a member."""
        return name in self.layout.get(owner, ())

    def require(self, owner: str, name: str, feature: str) -> int:
        """The method's slot or the member's value. `feature` names it for the user."""
        if not self.has(owner, name):
            raise NotSupportedError(f"{self.info} does not support {feature}.")
        return self.layout[owner][name]

    def members(self, kind: type[E]) -> dict[int, E]:
        """The members of one of our enums, by the numbers of this release."""
        named = {_PYTHON_NAMES.get(name, name): n for name, n in self.layout[kind.__name__].items()}
        return {named[name]: each for name, each in kind.__members__.items() if name in named}


_lock = _thread.allocate_lock()
_library: Library | None = None


def library() -> Library:
    return _library or _load(None)


def load_library(folder: Path | None = None) -> LibraryInfo:
    """Load TensorRT, from `folder` if given, and describe it. A process can load only one."""
    wanted = None if folder is None else discovery.find_in(full_path(folder))
    info = _load(wanted).info
    if wanted and not os.path.samefile(wanted, info.path):
        raise StateError(f"{quote(info.path)} is loaded already. Call load_library first.")
    return info


def _load(path: str | None) -> Library:
    global _library
    with _lock:
        if _library is None:
            folder = os.environ.get("TRTCTYPES_LIBRARY")
            path = path or (discovery.find_in(full_path(folder)) if folder else discovery.find())
            _library = _open(path)
        return _library


def _open(path: str) -> Library:
    complaint = c.trtshim_open(os.fsencode(path), os.fsencode(discovery.parser_path(path)))
    if complaint:
        raise LibraryError(f"TensorRT could not be loaded: {printable(decode(complaint))}")
    product = "rtx" if os.path.basename(path) in discovery.RTX else "tensorrt"
    number = c.trtshim_version()
    major, rest = divmod(number, 10000 if number >= 10000 else 1000)
    version = major, *divmod(rest, 100)
    layout = find_layout(product, *version[:2])
    if layout is None:
        known = ", ".join(f"{a}.{b}" for name, a, b in known_releases() if name == product)
        raise LibraryError(
            f"{quote(path)} is release {version[0]}.{version[1]}, whose layout is unknown. "
            f"Install one of {known}, or a newer trtctypes."
        )
    line = ApiLine.TENSORRT_RTX if product == "rtx" else ApiLine(major)
    _set_layout(layout)
    if product != "rtx":  # the parser needs NVIDIA's own plugins for a few standard operators
        c.trtshim_plugins_init_standard(
            os.fsencode("nvinfer_plugin".join(path.rsplit("nvinfer", 1)))
        )
    return Library(LibraryInfo(line, version, path), layout)


def _set_layout(layout: Layout) -> None:
    slots = (ctypes.c_int32 * c.TRTSHIM_SLOTS)(*[-1] * c.TRTSHIM_SLOTS)
    for owner, row in layout.items():
        for method, slot in row.items():
            index = getattr(c, f"TRTSHIM_{owner}_{method}", None)
            if index is not None:
                slots[index] = slot
    dims = layout["Dims"]
    c.trtshim_set_layout(slots, dims["size"] == ctypes.sizeof(c.trtshim_dims), dims["by_value"])
