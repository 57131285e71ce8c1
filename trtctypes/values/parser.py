"""What a parser, a parser-refitter and an ONNX config report."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple

from .diagnostics import OnnxParserDiagnostic
from .enums import ApiLine, DataType, TensorLocation
from .plain import fields_dict


class OnnxParserDiagnosticSnapshot(NamedTuple):
    line: ApiLine
    error_count: int
    diagnostics: tuple[OnnxParserDiagnostic, ...]
    diagnostic_summary: str
    used_vc_plugin_libraries: tuple[str, ...]
    identity_operator_supported: bool

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class OnnxParserRefitterDiagnosticSnapshot(NamedTuple):
    line: ApiLine
    error_count: int
    diagnostics: tuple[OnnxParserDiagnostic, ...]
    diagnostic_summary: str

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class OnnxSubgraphSupportInfo(NamedTuple):
    """`nodes` are positions in the file's graph."""

    index: int  # type: ignore[assignment]
    is_supported: bool
    nodes: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class OnnxModelSupportReport(NamedTuple):
    """False if the model is not supported."""

    is_supported: bool
    supported_subgraph_count: int
    unsupported_subgraph_count: int
    subgraphs: tuple[OnnxSubgraphSupportInfo, ...]

    def __bool__(self) -> bool:
        return self.is_supported

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class OnnxLayerOutputTensorMetadata(NamedTuple):
    """`allowed_formats` is a mask of NVIDIA's TensorFormat bits."""

    line: ApiLine
    layer_name: str
    output_index: int
    tensor_name: str
    shape: tuple[int, ...] | None
    data_type: DataType
    location: TensorLocation
    allowed_formats: int
    has_dynamic_dimension: bool
    is_shape_tensor: bool
    is_execution_tensor: bool
    is_network_input: bool
    is_network_output: bool

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class WeightsRole(Enum):
    KERNEL = 0
    BIAS = 1
    SHIFT = 2
    SCALE = 3
    CONSTANT = 4
    ANY = 5


class RefitEntry(NamedTuple):
    """`weight_name` is `onnx_name` for a weight's first use, then `<onnx_name>_1`, and so on."""

    weight_name: str
    layer_name: str
    role: WeightsRole
    onnx_name: str

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)


class OnnxConfigSnapshot(NamedTuple):
    line: ApiLine
    model_data_type: DataType
    verbosity_level: int
    model_file_name: str
    text_file_name: str
    full_text_file_name: str
    print_layer_info: bool

    def to_dict(self) -> dict[str, Any]:
        return fields_dict(self)
