"""ModelOpt's trt_utils on TensorRT-RTX, without the rest of ModelOpt and without PyTorch."""

from __future__ import annotations

import importlib
import sys
import types
from typing import Any


def load() -> Any:
    import modelopt
    import tensorrt_rtx

    sys.modules["tensorrt"] = tensorrt_rtx
    package = sys.modules["modelopt.onnx"] = types.ModuleType("modelopt.onnx")
    package.__path__ = [f"{modelopt.__path__[0]}/onnx"]
    return importlib.import_module("modelopt.onnx.trt_utils")
