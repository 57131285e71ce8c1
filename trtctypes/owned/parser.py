"""The ONNX parser."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import NotSupportedError, ParseError, StateError
from ..native.handle import Handle
from ..native.library import library
from ..native.shim import Result, c, collect
from ..onnxfile import skeleton
from ..onnxfile.graph import Model, Node
from ..onnxfile.source import ModelSource
from ..paths import Path
from ..text import decode
from ..values.diagnostics import ParseResult
from ..values.enums import OnnxParserFlag, Severity, member
from .base import Call, c_string, require_type
from .changes import silent_changes
from .consumer import ModelConsumer, item
from .content import EMPTY, FAILED, LOADED, PARSED
from .logger import Logger, sink_of
from .network import Network

if TYPE_CHECKING:
    from ..values import parser as values
    from .config import BuilderConfig
    from .onnx_config import OnnxConfig


class OnnxParser(ModelConsumer):
    """Parses one model into an empty network.

    A model is a path, a bytes-like object, a binary file or an onnx.ModelProto. `model_path`
    locates the external data of a model that is not given by its path.
    """

    _native_errors = c.trtshim_parser_errors
    _native_clear_errors = c.trtshim_parser_clear_errors

    def __init__(self, network: Network, logger: Logger | None = None) -> None:
        require_type("network", network, Network)
        sink = sink_of(logger, network._sink)
        with Call(network) as call:
            self._pointer = call.created(c.trtshim_parser_create(network._pointer), "a parser")
            network._handle.own(c.trtshim_parser_delete, self._pointer)
            super().__init__(network._handle, sink)
        self._network = network._pointer
        self._borrower = network._handle
        self._strongly_typed = network.strongly_typed
        self._content = network._content
        self._lease: Handle | None = None
        self._subgraphs: tuple[values.OnnxSubgraphSupportInfo, ...] | None = None
        self._parsed = False

    def parse(self, model: ModelSource, model_path: Path | None = None) -> bool:
        """Returns True, or raises ParseError."""
        return self._parse(model, model_path, self._weightless)

    def parse_from_file(self, path: Path | bytes, verbosity: int | None = None) -> bool:
        """`verbosity` is the least severe kind of message to log, from 0 to 4 (verbose)."""
        return self._parse(os.fsdecode(path), None, self._weightless, verbosity)

    def parse_loaded_model(self) -> bool:
        with Call(self) as call:
            model = self._content.held("parse the loaded model", LOADED)
            model.files.verify()
            return self._convert(call, model, self._weightless)

    def parse_with_weight_descriptors(self, model: ModelSource) -> bool:
        """Parse through the legacy entry, which TensorRT 11 and TensorRT-RTX 1.5 removed."""
        self._require_alive()
        library().require("IParser", "parseWithWeightDescriptors", "the weight-descriptor entry")
        return self._parse(model, None, self._legacy)

    def parse_with_config(self, config: OnnxConfig) -> bool:
        """Parse the config's model file, honouring each of its settings."""
        from .onnx_config import parse_with_config

        return parse_with_config(self, config)

    def try_parse(self, model: ModelSource, model_path: Path | None = None) -> ParseResult:
        return _attempt(lambda: self.parse(model, model_path))

    def try_parse_with_weight_descriptors(self, model: ModelSource) -> ParseResult:
        return _attempt(lambda: self.parse_with_weight_descriptors(model))

    def check_model_support(
        self, model: ModelSource, model_path: Path | None = None
    ) -> values.OnnxModelSupportReport:
        """TensorRT's own verdict and subgraphs. This is a parse, so it uses up the network."""
        from ..values.parser import OnnxModelSupportReport

        with Call(self) as call:
            taken = self._take(model, model_path, "check a model")
            supported = _attempt(lambda: self._convert(call, taken, self._with_subgraphs)).ok
            found = self._subgraphs = self._subgraphs or ()
            good = sum(subgraph.is_supported for subgraph in found)
            return OnnxModelSupportReport(supported, good, len(found) - good, found)

    def is_subgraph_supported(self, index: int) -> bool:
        with Call(self):
            if self._subgraphs is None:
                raise StateError("There are no subgraphs yet. Call check_model_support() first.")
            return item(self._subgraphs, index, "subgraph").is_supported

    def supports_operator(self, name: str) -> bool:
        """False if the parser never takes this operator. True does not cover every use of it."""
        with Call(self):
            return c.trtshim_parser_supports_operator(self._pointer, c_string("name", name))

    @property
    def warnings(self) -> tuple[str, ...]:
        """What TensorRT changed about the parsed model."""
        with Call(self):
            return self._content.warnings

    @property
    def flags(self) -> OnnxParserFlag:
        with Call(self):
            return OnnxParserFlag(c.trtshim_parser_flags(self._pointer))

    @flags.setter
    def flags(self, flags: OnnxParserFlag | int) -> None:
        self._change_flags(lambda _: _mask(flags))

    def get_flag(self, flag: OnnxParserFlag | str) -> bool:
        return bool(self.flags & _mask(flag))

    def set_flag(self, flag: OnnxParserFlag | str) -> None:
        self._change_flags(lambda flags: flags | _mask(flag))

    def clear_flag(self, flag: OnnxParserFlag | str) -> None:
        self._change_flags(lambda flags: flags & ~_mask(flag))

    @property
    def has_builder_config_attached(self) -> bool:
        return self._lease is not None and not self.disposed

    def set_builder_config(self, config: BuilderConfig) -> bool:
        """The config lives until another replaces it, or until the parser is freed."""
        from .config import BuilderConfig

        require_type("config", config, BuilderConfig)
        with Call(self, config) as call:
            library().require("IParser", "setBuilderConfig", "a builder config on the parser")
            self._content.require("attach a config", EMPTY, LOADED)
            if not c.trtshim_parser_set_config(self._pointer, config._pointer):
                raise call.failure(NotSupportedError, "The parser refused the config")
            previous, self._lease = self._lease, Handle(config._handle)
            self._handle.need(self._lease)
            if previous:
                self._handle.drop(previous)
        return True

    def get_used_vc_plugin_libraries(self) -> tuple[str, ...]:
        """The plugin libraries that a version-compatible engine of this model must carry."""
        with Call(self):
            return tuple(collect(c.trtshim_parser_plugin_libraries, self._pointer)[1])

    def get_diagnostic_snapshot(self) -> values.OnnxParserDiagnosticSnapshot:
        from ..values.parser import OnnxParserDiagnosticSnapshot

        found, libraries = self.get_diagnostics(), self.get_used_vc_plugin_libraries()
        text, identity = self.get_diagnostic_summary(), self.supports_operator("Identity")
        return OnnxParserDiagnosticSnapshot(self.line, len(found), found, text, libraries, identity)

    def try_get_layer_output_tensor_metadata(
        self, layer_name: str, output_index: int = 0
    ) -> values.OnnxLayerOutputTensorMetadata | None:
        """`layer_name` is an ONNX node's name; `node_of_<output>` for a node without one."""
        from .layer_outputs import read_layer_output

        with Call(self):
            model = self._own_model("query a layer", PARSED, FAILED)
            return read_layer_output(self._pointer, model, layer_name, output_index)

    def get_layer_output_tensor_metadata(
        self, layer_name: str, output_index: int = 0
    ) -> values.OnnxLayerOutputTensorMetadata:
        found = self.try_get_layer_output_tensor_metadata(layer_name, output_index)
        if found is None:
            raise KeyError(f"No node {layer_name!r} has a tensor as its output {output_index}.")
        return found

    def layer_output_tensor_exists(self, layer_name: str, output_index: int = 0) -> bool:
        return self.try_get_layer_output_tensor_metadata(layer_name, output_index) is not None

    def get_refit_map(self) -> tuple[values.RefitEntry, ...]:
        """Each use of an ONNX weight by a layer."""
        from .refit_map import refit_map
        from .snapshot import read_network

        with Call(self):
            model = self._content.held("list the weights", PARSED)
            return refit_map(model, read_network(self._network, model, ()).layers)

    def _describe_inputs(self, model: Model, node: Node) -> str:
        from .snapshot import read_network

        tensors = read_network(self._network, None, ()).tensors
        weights = model.graph.weights()
        shapes = [
            weights[name].dims
            if name in weights
            else getattr(tensors.get(decode(name)), "shape", None)
            for name in filter(None, node.inputs)
        ]
        listed = " and ".join("unknown" if each is None else str(list(each)) for each in shapes)
        return f" Its input shapes are {listed}." if shapes else ""

    def _own_model(self, action: str, *states: str) -> Model:
        model = self._content.held(action, *states)
        if not self._parsed:
            raise StateError(f"Cannot {action}: another parser filled this network. Ask that one.")
        return model

    def _change_flags(self, change: Callable[[int], int]) -> None:
        with Call(self):
            flags = change(c.trtshim_parser_flags(self._pointer))
            self._content.require("change the flags", EMPTY, LOADED)
            c.trtshim_parser_set_flags(self._pointer, flags)

    def _parse(
        self,
        source: ModelSource,
        model_path: Path | None,
        entry: Callable[[Model], bool],
        verbosity: int | None = None,
    ) -> bool:
        if verbosity is not None and operator.index(verbosity) < 0:
            raise ValueError(f"verbosity must not be negative, and is {verbosity}.")
        level = None if verbosity is None else Severity(min(verbosity, Severity.VERBOSE))
        with Call(self, level=level) as call:
            return self._convert(call, self._take(source, model_path, "parse"), entry)

    def _convert(self, call: Call, model: Model, entry: Callable[[Model], bool]) -> bool:
        self._parsed = True
        self._feed(call, model, entry)
        self._content.warnings = silent_changes(model, self._network)
        self._content.state = PARSED
        for warning in self._content.warnings:
            call.warn(warning)
        return True

    def _weightless(self, model: Model) -> bool:
        if not library().has("IParser", "loadInitializer"):
            return self._give(model, c.trtshim_parser_parse)
        load, lend = c.trtshim_parser_load, c.trtshim_parser_load_initializer
        return self._lend(model, c.trtshim_parser_parse, load, lend, c.trtshim_parser_parse_loaded)

    def _legacy(self, model: Model) -> bool:
        data = skeleton.inline(model)
        return c.trtshim_parser_parse_legacy(self._pointer, data, len(data))

    def _with_subgraphs(self, model: Model) -> bool:
        from ..values.parser import OnnxSubgraphSupportInfo

        result = Result()
        supported = self._give(model, c.trtshim_parser_supports_model, result)
        numbers, subgraphs = iter(result.take()[0]), []
        for index, good in enumerate(numbers):
            nodes = {model.graph.nodes[next(numbers)].index: 0 for _ in range(next(numbers))}
            subgraphs.append(OnnxSubgraphSupportInfo(index, bool(good), tuple(nodes)))
        self._subgraphs = tuple(subgraphs)
        return supported


def _attempt(parse: Callable[[], bool]) -> ParseResult:
    try:
        return ParseResult(parse(), ())
    except ParseError as error:
        return ParseResult(False, error.diagnostics)


def _mask(flags: OnnxParserFlag | int | str) -> int:
    mask = int(member(OnnxParserFlag, flags) if isinstance(flags, str) else operator.index(flags))
    if mask & ~sum(OnnxParserFlag):
        raise ValueError(f"{mask:#x} has a bit that is no OnnxParserFlag.")
    for name, flag in OnnxParserFlag.__members__.items():
        if flag & mask:
            library().require("OnnxParserFlag", name, f"the parser flag {name}")
    return mask
