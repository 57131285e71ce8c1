"""Take an ONNX model into TensorRT from Python.

A name loads its module when it is first used, so that a script pays only for what it needs.
__init__.pyi lists the same names for type checkers.
"""

import sys

__version__ = "0.1.0"

_NAMES = {
    "errors": "BuildError DisposedError EngineError LibraryError NotSupportedError "
    "ParseError ProfileError SourceChangedError StateError TensorRTError",
    "jobs.build": "build",
    "jobs.check": "check",
    "jobs.inspect": "inspect",
    "jobs.session": "Session",
    "native.library": "load_library",
    "owned.builder": "Builder",
    "owned.config": "BuilderConfig",
    "owned.runtime.device_array": "DeviceArray",
    "owned.logger": "Logger",
    "owned.network": "Network",
    "owned.onnx_config": "OnnxConfig",
    "owned.parser": "OnnxParser",
    "owned.runtime.refitter": "OnnxParserRefitter",
    "values.build": "BuildProgress BuildResult",
    "values.check": "Blocker CheckReport",
    "values.diagnostics": "ErrorCode OnnxParserDiagnostic ParseResult",
    "values.enums": "ApiLine DataType OnnxParserFlag Severity TensorFormat TensorLocation",
    "values.flags": "BuilderFlag",
    "values.input": "Input",
    "values.library": "GpuInfo LibraryInfo",
    "values.network": "LayerInfo LayerType NetworkSnapshot TensorInfo",
    "values.parser": "OnnxConfigSnapshot OnnxLayerOutputTensorMetadata OnnxModelSupportReport "
    "OnnxParserDiagnosticSnapshot OnnxParserRefitterDiagnosticSnapshot "
    "OnnxSubgraphSupportInfo RefitEntry WeightsRole",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES and name != "trt_utils":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = f"{__name__}.{_MODULES.get(name, name)}"
    if not module.startswith((f"{__name__}.errors", f"{__name__}.values")):
        __import__(f"{__name__}.native.shim")  # first, as it refuses an unsupported platform
    __import__(module)
    found = getattr(sys.modules[module], name) if name in _MODULES else sys.modules[module]
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    return [*__all__, "trt_utils"]
