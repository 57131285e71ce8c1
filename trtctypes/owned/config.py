"""The builder config."""

from __future__ import annotations

import ctypes
import operator
import os
import re
from collections.abc import Iterable
from typing import Any

from ..errors import NotSupportedError, StateError
from ..memory import view_at
from ..native.handle import Handle
from ..native.library import library
from ..native.shim import c
from ..onnxfile.source import read_bytes
from ..paths import Path, full_path
from ..values.enums import member
from ..values.flags import PRECISION_FLAGS, BuilderFlag
from ..values.profiles import Inputs, Profile
from .base import Call, Owned, require_type
from .network import Network
from .profiles import add_profile

MOST_OPTIMIZATION = 5
_UNITS = {"": 0, "K": 10, "M": 20, "G": 30, "T": 40}


class BuilderConfig(Owned):
    """Made by Builder.create_builder_config. It takes turns with its builder."""

    def __init__(self, builder: Any, pointer: Any) -> None:
        super().__init__(Handle(builder._handle, turn=builder._handle.turn), builder._sink)
        self._pointer = pointer
        self._builder = builder._pointer
        self._builder_handle = builder._handle
        self._profiles: list[Profile] = []
        self._monitor = c.trtshim_monitor()
        self._caches = Handle()  # freed after the config, which points to them
        self._cache: Any = None
        self._handle.need(self._caches)
        self._handle.pin(self._monitor)
        self._handle.own(c.trtshim_delete, pointer)
        c.trtshim_config_set_monitor(pointer, self._monitor)

    @property
    def workspace_limit(self) -> int:
        """In bytes. It can also be set with a unit, as in "512M" or "1.5GiB"."""
        with Call(self):
            return c.trtshim_config_pool_limit(self._pointer, _workspace())

    @workspace_limit.setter
    def workspace_limit(self, size: int | str) -> None:
        with Call(self):
            c.trtshim_config_set_pool_limit(self._pointer, _workspace(), byte_count(size))

    @property
    def optimization_level(self) -> int:
        with Call(self):
            return c.trtshim_config_level(self._pointer)

    @optimization_level.setter
    def optimization_level(self, level: int) -> None:
        if not 0 <= operator.index(level) <= MOST_OPTIMIZATION:
            raise ValueError(f"The optimization level is 0 to {MOST_OPTIMIZATION}, not {level}.")
        with Call(self):
            c.trtshim_config_set_level(self._pointer, level)

    def get_flag(self, flag: BuilderFlag | str) -> bool:
        with Call(self):
            return bool(c.trtshim_config_flags(self._pointer) & flag_mask(flag))

    def set_flag(self, flag: BuilderFlag | str) -> None:
        if member(BuilderFlag, flag) in PRECISION_FLAGS and library().always_strongly_typed:
            raise NotSupportedError(
                f"{library().info} computes in the model's own types, so it cannot honour "
                f"{member(BuilderFlag, flag).name}. Convert the model to that type."
            )
        with Call(self):
            flags = c.trtshim_config_flags(self._pointer)
            c.trtshim_config_set_flags(self._pointer, flags | flag_mask(flag))

    def clear_flag(self, flag: BuilderFlag | str) -> None:
        with Call(self):
            flags = c.trtshim_config_flags(self._pointer)
            c.trtshim_config_set_flags(self._pointer, flags & ~flag_mask(flag))

    @property
    def compute_capabilities(self) -> tuple[str, ...]:
        """The GPUs that TensorRT-RTX builds for, such as "SM89"; none means all it supports.

        It can be set with "8.9", "sm_89", 89 or "current" too.
        """
        with Call(self):
            names = {value: name for name, value in _capabilities().items()}
            indices = range(c.trtshim_config_target_count(self._pointer))
            return tuple(names[c.trtshim_config_target(self._pointer, each)] for each in indices)

    @compute_capabilities.setter
    def compute_capabilities(self, targets: Iterable[str | float] | str | float) -> None:
        listed = targets if isinstance(targets, (str, int, float)) else ",".join(map(str, targets))
        values = list(dict.fromkeys(map(_capability, re.findall(r"[^\s,;]+", str(listed)))))
        with Call(self) as call:
            done = c.trtshim_config_set_target_count(self._pointer, len(values))
            for index, value in enumerate(values):
                done = done and c.trtshim_config_set_target(self._pointer, value, index)
            if not done:
                c.trtshim_config_set_target_count(self._pointer, 0)
                raise call.failure(NotSupportedError, f"Cannot build for {listed}")

    @property
    def profiles(self) -> tuple[Profile, ...]:
        """The added profiles, each with an Input for every input of the network."""
        with Call(self):
            return tuple(map(dict, self._profiles))

    def add_optimization_profile(self, network: Network, inputs: Inputs) -> int:
        """Add the ranges of a parsed network's inputs, and apply their dtypes and formats.

        Returns the profile's index.
        """
        require_type("network", network, Network)
        with Call(self, network) as call:
            self._profiles.append(add_profile(call, self, network, inputs))
            return len(self._profiles) - 1

    def set_timing_cache(self, data: Any = b"", ignore_mismatch: bool = False) -> None:
        """Start from a saved cache, as bytes or a binary file, or from an empty one."""
        saved = read_bytes(data)
        with Call(self) as call:
            empty = self._create_cache(call, b"")
            if saved and saved[:4] != take_bytes(c.trtshim_timing_cache_serialize(empty))[:4]:
                raise ValueError("The data is not a timing cache of this TensorRT.")
            cache = self._create_cache(call, saved) if saved else empty
            if not c.trtshim_config_set_cache(self._pointer, cache, ignore_mismatch):
                raise call.failure(NotSupportedError, "The timing cache does not fit this machine")
            self._cache = cache

    def get_timing_cache(self) -> bytes:
        """The cache with what the builds so far have added."""
        with Call(self) as call:
            if self._cache is None:
                raise StateError("There is no timing cache. Call set_timing_cache() first.")
            return take_bytes(call.created(c.trtshim_timing_cache_serialize(self._cache), "a copy"))

    def set_plugins_to_serialize(self, paths: Iterable[Path]) -> None:
        """The plugin libraries that a version-compatible engine carries."""
        names = [os.fsencode(full_path(path)) for path in paths]
        with Call(self):
            array = (ctypes.c_char_p * len(names))(*names)
            self._handle.pin(array)
            c.trtshim_config_set_plugins(self._pointer, array, len(names))

    def _create_cache(self, call: Call, data: bytes) -> Any:
        made = c.trtshim_config_create_cache(self._pointer, data or None, len(data))
        self._caches.own(c.trtshim_delete, call.created(made, "a timing cache"))
        return made


def take_bytes(memory: Any) -> bytes:
    """Copy TensorRT's host memory, and free it."""
    try:
        size = c.trtshim_host_memory_size(memory)
        return bytes(view_at(c.trtshim_host_memory_address(memory), size, None)) if size else b""
    finally:
        c.trtshim_delete(memory)


def flag_mask(flag: BuilderFlag | str) -> int:
    name = member(BuilderFlag, flag).name
    return 1 << library().require("BuilderFlag", name, f"the builder flag {name}")


def byte_count(size: int | str) -> int:
    if isinstance(size, str):
        found = re.fullmatch(r"\s*(\d+\.?\d*)\s*(?:([KMGT])I?)?B?\s*", size.upper())
        if not found:
            raise ValueError(f"{size!r} is not a size. Write bytes, or a size like 512M or 1.5G.")
        size = int(float(found[1]) * 2 ** _UNITS[found[2] or ""])
    if not 0 <= operator.index(size) < 2**64:
        raise ValueError(f"A size must be 0 or more and fit in 64 bits, unlike {size}.")
    return size


def _workspace() -> int:
    return library().layout["MemoryPoolType"]["WORKSPACE"]


def _capabilities() -> dict[str, int]:
    library().require("VBuilderConfig", "setComputeCapability", "target compute capabilities")
    return library().layout["ComputeCapability"]


def _capability(target: str) -> int:
    known = {name: value for name, value in _capabilities().items() if name != "NONE"}
    name = re.sub(r"^(SM_?)?(\d+)\.?(\d)$", r"SM\2\3", target.upper())
    if name not in known:
        raise ValueError(f"{library().info} cannot target {target!r}. Use {', '.join(known)}.")
    return known[name]
