from . import trt_utils as trt_utils
from .errors import BuildError as BuildError
from .errors import DisposedError as DisposedError
from .errors import EngineError as EngineError
from .errors import LibraryError as LibraryError
from .errors import NotSupportedError as NotSupportedError
from .errors import ParseError as ParseError
from .errors import ProfileError as ProfileError
from .errors import SourceChangedError as SourceChangedError
from .errors import StateError as StateError
from .errors import TensorRTError as TensorRTError
from .jobs.build import build as build
from .jobs.check import check as check
from .jobs.inspect import inspect as inspect
from .jobs.session import Session as Session
from .native.library import load_library as load_library
from .owned.builder import Builder as Builder
from .owned.config import BuilderConfig as BuilderConfig
from .owned.logger import Logger as Logger
from .owned.network import Network as Network
from .owned.onnx_config import OnnxConfig as OnnxConfig
from .owned.parser import OnnxParser as OnnxParser
from .owned.runtime.device_array import DeviceArray as DeviceArray
from .owned.runtime.refitter import OnnxParserRefitter as OnnxParserRefitter
from .values.build import BuildProgress as BuildProgress
from .values.build import BuildResult as BuildResult
from .values.check import Blocker as Blocker
from .values.check import CheckReport as CheckReport
from .values.diagnostics import ErrorCode as ErrorCode
from .values.diagnostics import OnnxParserDiagnostic as OnnxParserDiagnostic
from .values.diagnostics import ParseResult as ParseResult
from .values.enums import ApiLine as ApiLine
from .values.enums import DataType as DataType
from .values.enums import OnnxParserFlag as OnnxParserFlag
from .values.enums import Severity as Severity
from .values.enums import TensorFormat as TensorFormat
from .values.enums import TensorLocation as TensorLocation
from .values.flags import BuilderFlag as BuilderFlag
from .values.input import Input as Input
from .values.library import GpuInfo as GpuInfo
from .values.library import LibraryInfo as LibraryInfo
from .values.network import LayerInfo as LayerInfo
from .values.network import LayerType as LayerType
from .values.network import NetworkSnapshot as NetworkSnapshot
from .values.network import TensorInfo as TensorInfo
from .values.parser import OnnxConfigSnapshot as OnnxConfigSnapshot
from .values.parser import OnnxLayerOutputTensorMetadata as OnnxLayerOutputTensorMetadata
from .values.parser import OnnxModelSupportReport as OnnxModelSupportReport
from .values.parser import OnnxParserDiagnosticSnapshot as OnnxParserDiagnosticSnapshot
from .values.parser import (
    OnnxParserRefitterDiagnosticSnapshot as OnnxParserRefitterDiagnosticSnapshot,
)
from .values.parser import OnnxSubgraphSupportInfo as OnnxSubgraphSupportInfo
from .values.parser import RefitEntry as RefitEntry
from .values.parser import WeightsRole as WeightsRole

__version__: str
