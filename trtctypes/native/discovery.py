"""Finding a TensorRT library and the parser that belongs to it."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator

from ..errors import LibraryError
from ..text import quote
from .shim import c

CLASSIC = {f"libnvinfer.so.{major}": f"libnvonnxparser.so.{major}" for major in (11, 10, 8)}
RTX = {"libtensorrt_rtx.so.1": "libtensorrt_onnxparser_rtx.so.1"}
PARSERS = {**CLASSIC, **RTX}
_SUBFOLDERS = ("", "lib", "tensorrt_libs", "tensorrt_rtx_libs")
_INSTALL = (
    "Run `pip install tensorrt-rtx-cu13-libs`, or set TRTCTYPES_LIBRARY to the folder of your "
    "TensorRT's libraries."
)


def parser_path(library: str) -> str:
    folder, name = os.path.split(library)
    return os.path.join(folder, PARSERS[name])


def find_in(folder: str) -> str:
    """The library in a folder that the user named. Nowhere else is tried."""
    for path in (os.path.join(folder, sub, name) for sub in _SUBFOLDERS for name in PARSERS):
        if not os.path.exists(path):
            continue
        if not os.path.exists(parser_path(path)):
            raise LibraryError(f"{quote(path)} has no {quote(parser_path(path))} beside it.")
        loaded = _locate(os.path.basename(path), load=False)
        if loaded and not os.path.samefile(loaded, path):
            raise LibraryError(
                f"{quote(path)} cannot be loaded: this process already has {quote(loaded)}."
            )
        return path
    problem = f"has none of {', '.join(PARSERS)}" if os.path.isdir(folder) else "is not a folder"
    raise LibraryError(f"TensorRT was not found: {quote(folder)} {problem}. {_INSTALL}")


def find() -> str:
    looked = []
    for place, path in _candidates():
        if path and os.path.exists(path):
            if os.path.exists(parser_path(path)):
                return path
            place = f"{quote(path)}, which has no ONNX parser beside it"
        looked.append(f"\n  {place}")
    places = "".join(dict.fromkeys(looked))
    raise LibraryError(f"TensorRT was not found. Looked in:{places}\n{_INSTALL}")


def _candidates() -> Iterator[tuple[str, str | None]]:
    for name in PARSERS:
        yield "the libraries that this process has loaded", _locate(name, load=False)
    for package, names in (("tensorrt_libs", CLASSIC), ("tensorrt_rtx_libs", RTX)):
        for entry in filter(None, sys.path):  # "" is the working directory, by accident
            folder = os.path.join(os.path.abspath(entry), package)
            yield from ((quote(folder), os.path.join(folder, name)) for name in names)
        for name in names:
            yield f"the system's library path, for {name}", _locate(name, load=True)


def _locate(name: str, load: bool) -> str | None:
    """The loader may know the file by a longer name, so only its folder is taken."""
    path = c.trtshim_locate(name.encode(), load)
    return os.path.join(os.path.dirname(os.fsdecode(path)), name) if path else None
