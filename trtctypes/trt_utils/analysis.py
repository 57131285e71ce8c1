"""A model's custom nodes, and TensorRT's types for its tensors."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from ..jobs.opening import new_parser
from ..onnxfile.graph import Model, Node, Operation, names_of, shape_of
from ..onnxfile.guards import UNTYPED, is_impostor
from ..onnxfile.inference import declared_types
from ..onnxfile.operators import is_standard
from ..owned import vetting
from ..owned.parser import OnnxParser
from ..text import decode, quote_all
from ..values.enums import DataType
from ..values.network import TensorInfo

TensorTable = dict[str, dict[str, Any]]
UNNAMED = "unk"  # how the name of a dynamic extent begins when the model has none for it
_DATA_TYPES = {dtype.onnx_type: dtype for dtype in DataType if dtype.onnx_type}


def analyse(model: Model, strongly_typed: bool) -> tuple[list[Node], TensorTable]:
    """Raises ParseError if anything but a custom node is refused."""
    faults = vetting.vet(model)
    with new_parser(None, strongly_typed) as (_, network, parser):
        custom = custom_nodes(model, parser)
        if not custom and not faults:
            parser.parse(model)
            return [], _table(model, network.snapshot().tensors)
    from ..jobs.survey import Survey

    survey, excused = Survey(model, faults, True, strongly_typed).run(), set(custom)
    others = [f for f in survey.blockers if f.node not in excused and f.reason != UNTYPED]
    if others:
        raise vetting.refusal(model, vetting.from_faults(others), ())
    tensors = dict(survey.tensors)
    for name, (element, dims) in survey.stand_ins().items():
        if element in _DATA_TYPES and dims is not None and decode(name) not in tensors:
            shape = shape_of(dims)
            info = TensorInfo(decode(name), shape, _DATA_TYPES[element], (None,) * len(dims), False)
            tensors[info.name] = info
    return custom, _table(model, tensors)


def custom_nodes(model: Model, parser: OnnxParser) -> list[Node]:
    """The nodes that only a plugin could serve, whether or not one is loaded."""

    def is_custom(operation: Operation) -> bool:
        if is_impostor(operation):
            return True
        if not operation.op or parser.supports_operator(decode(operation.op)):
            return False
        is_onnx = is_standard(operation.op) or operation.domain.startswith(b"ai.onnx.")
        return not is_onnx or vetting.has_plugin(operation)

    nodes = model.graph.all_nodes()
    custom = set(filter(is_custom, {node.operation for node in nodes}))
    return [node for node in nodes if node.operation in custom]


def _table(model: Model, tensors: Mapping[str, TensorInfo]) -> TensorTable:
    """A dynamic extent gets the model's name for it, or else one that no other has."""
    declared = {}
    for graph, _ in model.graph.walk():
        declared.update(declared_types(graph, backwards=False))
        declared.update({value.name: value.type for value in graph.true_inputs()})
    names = {decode(name): names_of(dims) for name, (_, dims) in declared.items() if dims}
    taken = {dim for dims in names.values() for dim in dims}
    fresh = itertools.filterfalse(
        taken.__contains__, (f"{UNNAMED}__{n}" for n in itertools.count())
    )
    table = {}
    for name, tensor in tensors.items():
        if tensor.shape is None:
            continue
        shape: list[Any] = list(tensor.shape)
        if -1 in shape:
            own = names[name] if len(names.get(name, ())) == len(shape) else tensor.dim_names
            shape = [n if n >= 0 else dim or next(fresh) for n, dim in zip(shape, own)]
        table[name] = {"shape": shape, "dtype": tensor.dtype}
    return table


def missing_from(table: TensorTable, model: Model) -> list[str]:
    """The tensors that follow from a graph input and have no entry."""
    missing, live = [], {value.name for value in model.graph.true_inputs()}
    for graph, _ in model.graph.walk():
        live.update(value.name for value in graph.true_inputs())
        for node in graph.nodes:
            if not live.isdisjoint(node.reads()):
                live.update(filter(None, node.outputs))
                missing += [decode(name) for name in node.outputs if name]
    return [name for name in missing if name not in table]


def warn_unknown(names: Iterable[str], stacklevel: int) -> None:
    if names := list(names):
        warnings.warn(
            f"The type or shape of {quote_all(names, len(names))} cannot be known, and is left "
            "unset. Declare the outputs of custom operators in value_info.",
            stacklevel=stacklevel + 1,
        )
