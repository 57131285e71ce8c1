"""The builder."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import LibraryError
from ..native.handle import Handle
from ..native.library import library
from ..native.shim import c
from ..paths import Path
from .base import Call, Owned
from .log import Sink
from .logger import Logger, sink_of
from .network import Network

if TYPE_CHECKING:
    from .building import ProgressCallback
    from .config import BuilderConfig


class Builder(Owned):
    """Makes networks and configs, and engines from them."""

    def __init__(self, logger: Logger | None = None) -> None:
        sink = sink_of(logger, Sink())
        library()
        super().__init__(Handle(), sink)
        with Call(self) as call:
            self._pointer = call.created(c.trtshim_builder_create(), "a builder", LibraryError)
            self._handle.own(c.trtshim_delete, self._pointer)

    def create_network(self, strongly_typed: bool = False) -> Network:
        """On TensorRT 11 and TensorRT-RTX every network is strongly typed."""
        kinds, flags = "NetworkDefinitionCreationFlag", 0
        strongly_typed = strongly_typed or library().always_strongly_typed
        if strongly_typed:
            flags |= 1 << library().require(kinds, "STRONGLY_TYPED", "strongly typed networks")
        if library().has(kinds, "EXPLICIT_BATCH"):
            flags |= 1 << library().layout[kinds]["EXPLICIT_BATCH"]
        with Call(self) as call:
            pointer = call.created(c.trtshim_builder_network(self._pointer, flags), "a network")
            return Network(self, pointer, strongly_typed)

    def create_builder_config(self) -> BuilderConfig:
        from .config import BuilderConfig

        with Call(self) as call:
            pointer = call.created(c.trtshim_builder_config(self._pointer), "a config")
            return BuilderConfig(self, pointer)

    def build_serialized_network(
        self, network: Network, config: BuilderConfig, progress: ProgressCallback | None = None
    ) -> bytes:
        """`progress` gets a BuildProgress at each step; if it raises, the build is cancelled."""
        from .building import build_bytes

        return build_bytes(self, network, config, progress)

    def build_to_file(
        self,
        network: Network,
        config: BuilderConfig,
        path: Path,
        progress: ProgressCallback | None = None,
    ) -> int:
        """Stream the engine to a file, which appears whole or not at all. Returns its size."""
        from .building import build_file

        return build_file(self, network, config, path, progress)
