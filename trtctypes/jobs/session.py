"""Opening a session on an engine or a model."""

from __future__ import annotations

from typing import Any

from ..native.cuda import open_gpu
from ..native.plugins import load_plugins
from ..onnxfile.source import ModelSource
from ..owned.logger import Logger
from ..owned.runtime.session import EngineSession
from ..values.profiles import Inputs
from .opening import Built, Plugins, engine_or_model


class Session(EngineSession):
    """Runs an engine on a GPU. Threads that share a session take turns.

    `source` is an engine, as a path, bytes or a binary file, or an ONNX model. A model is built
    first, with `inputs` and any other option of `build`. `allow_host_code` lets the engine run
    code that it carries, as a version-compatible one does.
    """

    def __init__(
        self,
        source: ModelSource | Built,
        inputs: Inputs = None,
        *,
        device: int | None = None,
        cuda_graphs: bool = True,
        allow_host_code: bool = False,
        plugins: Plugins = None,
        logger: Logger | None = None,
        **build_options: Any,
    ) -> None:
        opened, names = engine_or_model(source, build_options.pop("model_path", None)), None
        if isinstance(opened, Built):
            if inputs is not None or build_options:
                raise ValueError("The engine is built already, so it takes no inputs or options.")
            load_plugins(plugins)
        else:
            from .build import build

            names = opened.input_names()
            with open_gpu(device):
                opened = Built(build(opened, inputs=inputs, plugins=plugins, **build_options))
            allow_host_code = allow_host_code or build_options.get("version_compatible", False)
        super().__init__(*opened, names, device, cuda_graphs, allow_host_code, logger)
