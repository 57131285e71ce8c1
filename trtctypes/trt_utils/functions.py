"""The public functions. onnx is imported only by those that return or take its objects."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..jobs.extents import fix_extents
from ..jobs.opening import Plugins, new_parser, open_model
from ..onnxfile import wire
from ..onnxfile.graph import Node, standard_domain
from ..onnxfile.renaming import separate_names
from ..onnxfile.source import ModelSource, raw_name
from ..onnxfile.tensors import Tensor
from ..owned import vetting
from ..paths import Path
from ..text import decode
from ..values.shapes import parse_shapes
from .analysis import TensorTable, analyse, custom_nodes, missing_from, warn_unknown
from .typing_rules import Types

if TYPE_CHECKING:
    import onnx

NEWEST_IR_VERSION = 10  # that ModelOpt's ONNX Runtime takes


def get_custom_layers(
    onnx_path: ModelSource, trt_plugins: Plugins, strongly_typed: bool = False
) -> tuple[list[str], TensorTable]:
    """The names of the custom nodes, and {name: {"shape": list, "dtype": DataType}}."""
    model = open_model(onnx_path, None, trt_plugins)
    separate_names(model)
    custom, table = analyse(model, strongly_typed)
    if custom:
        warn_unknown(missing_from(table, model), 2)
    return [decode(node.label) for node in custom], table


def infer_types_shapes(graph: Any, all_tensor_info: TensorTable) -> None:
    """Set the types and shapes of an onnx-graphsurgeon graph's tensors, in place."""
    import onnx_graphsurgeon

    from . import surgeon

    if not isinstance(graph, onnx_graphsurgeon.Graph):
        raise TypeError(
            f"graph must be an onnx-graphsurgeon Graph, not {type(graph).__name__}. For a "
            "ModelProto call infer_types_shapes_tensorrt(model, all_tensor_info=...)."
        )
    warn_unknown(surgeon.annotate(graph, all_tensor_info), 2)


def infer_types_shapes_tensorrt(
    model: onnx.ModelProto,
    trt_plugins: Plugins = [],  # noqa: B006  (ModelOpt's defaults; they are never changed)
    all_tensor_info: TensorTable = {},  # noqa: B006
    strongly_typed: bool = False,
) -> onnx.ModelProto:
    """A copy of the model with a type and shape for every tensor that can be known."""
    from . import protos

    opened = open_model(model, None, trt_plugins)
    shared = separate_names(opened)
    if all_tensor_info:
        vetting.vet(opened)
        with new_parser() as (_, _, parser):
            custom, table = custom_nodes(opened, parser), all_tensor_info
    else:
        custom, table = analyse(opened, strongly_typed)
    opened.graph.initializers = [  # let our copies of the weights go before making the next
        Tensor(each.name, each.element, each.dims) if each.is_large else each
        for each in opened.graph.initializers
    ]
    types = Types(table, opened, shared)
    # ONNX allows no unknown operator in the standard domain.
    homeless = [node for node in custom if not node.operation.domain]
    return _finish(protos.copy_of(model), types, homeless, opened.reordered)


def set_trt_plugin_domain(model: onnx.ModelProto, custom_ops: Iterable[str]) -> onnx.ModelProto:
    """A copy of the model in which nodes of these operators have the domain trt.plugins."""
    from . import protos

    copy, ops = (
        protos.copy_of(model),
        {custom_ops} if isinstance(custom_ops, str) else {*custom_ops},
    )
    protos.move_to_plugin_domain(copy, lambda node: node.op_type in ops)
    return copy


def load_onnx_model(
    onnx_path: Path,
    trt_plugins: Plugins = None,
    override_shapes: str | None = None,
    use_external_data_format: bool = False,
    intermediate_generated_files: list[str] | None = None,
) -> tuple[onnx.ModelProto, bool, list[str], str, bool]:
    """Returns the model with its types and shapes, whether it has custom operators, which ones,
    the path of a file that holds it, and whether it needs external data.

    A model whose inputs or IR version had to change is saved beside the input file, as
    <stem>_static.onnx or <stem>_ir10.onnx, and that path is added to the given list.
    """
    from . import protos, storage

    path = os.fsdecode(onnx_path)
    model = open_model(path, None, trt_plugins)
    shared = separate_names(model)
    fixed = fix_extents(model, parse_shapes(override_shapes)) if override_shapes else {}
    custom, table = analyse(model, strongly_typed=False)
    types = Types(table, model, shared)
    proto, size = storage.load(model)
    for value in proto.graph.input:
        if raw_name(value.name) in fixed:
            protos.set_type(value, fixed[raw_name(value.name)])
    _finish(proto, types, custom, model.reordered)
    external = use_external_data_format or size >= wire.MOST_BYTES
    suffix = "_static" if fixed else "_ir10" if proto.ir_version > NEWEST_IR_VERSION else ""
    proto.ir_version = min(proto.ir_version, NEWEST_IR_VERSION)
    if suffix:
        stem, extension = os.path.splitext(os.path.expanduser(path))
        path = f"{stem}{'' if extension.lower() == '.onnx' else extension}{suffix}.onnx"
        storage.save(proto, path, external, model.files.paths)
        if intermediate_generated_files is not None:
            intermediate_generated_files.append(path)
    ops = sorted({decode(node.operation.op) for node in custom})
    return proto, bool(ops), ops, path, external


def _finish(
    proto: onnx.ModelProto, types: Types, custom: list[Node], reordered: bool
) -> onnx.ModelProto:
    from . import protos

    if kinds := {(node.operation.domain, node.operation.op) for node in custom}:
        protos.move_to_plugin_domain(
            proto, lambda n: (standard_domain(raw_name(n.domain)), raw_name(n.op_type)) in kinds
        )
    if reordered:
        protos.sort(proto)
    warn_unknown(protos.annotate(proto, types), 3)
    return proto
