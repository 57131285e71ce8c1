"""An engine that is ready to run."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...errors import StateError
from ...memory import Blob, return_freed_memory
from ...native.handle import Handle
from ...native.library import library
from ...onnxfile.source import ModelSource
from ...paths import Path
from ...values.feeds import in_order
from ...values.input import Input
from ...values.library import GpuInfo
from ...values.network import TensorInfo
from ..base import Call, Owned
from ..log import Sink
from ..logger import Logger, sink_of
from .engine import Engine
from .runner import Runner


class EngineSession(Owned):
    def __init__(
        self,
        data: Blob,
        label: str,
        model_names: list[str] | None,
        device: int | None,
        cuda_graphs: bool,
        allow_host_code: bool,
        logger: Logger | None,
    ) -> None:
        sink = sink_of(logger, Sink())
        library()
        super().__init__(Handle(), sink)
        self._handle.own(return_freed_memory)  # the kernel compiler's threads leave hundreds of MB
        try:
            with Call(self) as call:
                self._engine = Engine(call, self._handle, data, label, device, allow_host_code)
                with self._engine.gpu:
                    self._runner = Runner(call, self._engine, self._handle, cuda_graphs)
        except BaseException:
            self.dispose()
            raise
        self._names = [port.name for port in self._engine.inputs]
        # The one new name that needs no model to undo: that of an input which is an output too.
        self._model_names = model_names or [name.removeprefix("__") for name in self._names]

    @property
    def inputs(self) -> tuple[TensorInfo, ...]:
        self._require_alive()
        return tuple(port.info for port in self._engine.inputs)

    @property
    def outputs(self) -> tuple[TensorInfo, ...]:
        self._require_alive()
        return tuple(port.info for port in self._engine.outputs)

    @property
    def profiles(self) -> tuple[dict[str, Input], ...]:
        """The ranges that the engine takes. A run uses the first profile that fits."""
        self._require_alive()
        return tuple(map(dict, self._engine.profiles))

    @property
    def gpu(self) -> GpuInfo:
        self._require_alive()
        return self._engine.gpu.info

    def run(self, inputs: Any = None, *, on_device: bool = False) -> dict[str, Any]:
        """Run the engine to its end, on arrays given by name or by position.

        Returns new NumPy arrays by name, or with `on_device` DeviceArrays.
        """
        with Call(self) as call, self._engine.gpu:
            if self._engine.is_stripped:
                raise StateError("The engine's weights were stripped. Refit it from its model.")
            if type(inputs) is dict and list(inputs) == self._names:
                values = list(inputs.values())
            else:
                values = in_order(inputs, self._names, self._model_names)
            return self._runner.run(call, values, on_device)

    @property
    def refittable_weights(self) -> tuple[str, ...]:
        """The names that `refit` takes."""
        from .refitter import weight_names

        return weight_names(self)

    def refit(
        self, weights: ModelSource | Mapping[str, Any], model_path: Path | None = None
    ) -> None:
        """Replace weights: all, from a model with the same graph, or some, from {name: array}."""
        from .refitter import OnnxParserRefitter, refit_named

        if isinstance(weights, Mapping):
            refit_named(self, weights)
        else:
            with OnnxParserRefitter(self) as refitter:
                refitter.refit_from_bytes(weights, model_path)
