"""Plugin libraries, and TensorRT's registry of plugins."""

from __future__ import annotations

import _thread
import ctypes
import os
from collections.abc import Iterable

from ..errors import LibraryError
from ..paths import Path, full_path
from ..text import printable, quote
from . import events
from .library import library
from .shim import c

_lock = _thread.allocate_lock()
_loaded: set[str] = set()


def load_plugins(paths: Path | Iterable[Path] | None) -> None:
    """Load plugin libraries into TensorRT's registry, for the rest of the process."""
    for path in [paths] if isinstance(paths, (str, os.PathLike)) else paths or ():
        real = os.path.realpath(full_path(path))
        os.stat(real)
        with _lock:
            if real not in _loaded:
                _load(real)
                _loaded.add(real)


def is_registered(name: bytes, version: bytes, namespace: bytes) -> bool:
    return c.trtshim_plugins_have(name, version or b"1", namespace)


def _load(path: str) -> None:
    """A library either exports its plugins to the registry, or registers them as it is opened."""
    info, raw = library().info, os.fsencode(path)
    failure = f"The plugin library {quote(path)} cannot be loaded"
    ctypes.CDLL(info.path, ctypes.RTLD_GLOBAL)  # a plugin may use it without linking to it
    if c.trtshim_plugins_probe(raw):
        raise LibraryError(f"{failure}: it crashes when opened. Was it built for {info}?")
    before = c.trtshim_plugins_count()
    try:
        opened = ctypes.CDLL(path)
    except OSError as error:
        raise LibraryError(f"{failure}: {printable(str(error))}") from None
    if hasattr(opened, "getCreators") or hasattr(opened, "getPluginCreators"):
        loaded = c.trtshim_plugins_load(raw)
        log = [text for _, text in events.take(0)[0]]
        if not loaded and c.trtshim_plugins_count() == before:
            raise LibraryError(f"{failure}: {printable(' '.join(log))}", log)
    elif c.trtshim_plugins_count() == before and not hasattr(opened, "getPluginRegistry"):
        raise LibraryError(f"{failure}: it holds no TensorRT plugin.")
