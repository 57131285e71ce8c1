"""Edits to an onnx.ModelProto, in place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import onnx

from ..onnxfile.graph import Graph, Node, Operation, Type, Value
from ..onnxfile.inference import UNKNOWN
from ..onnxfile.renaming import inner_suffix
from ..onnxfile.source import raw_name
from ..onnxfile.wiring import sort_nodes
from ..text import decode
from .typing_rules import Types

PLUGIN_DOMAIN = "trt.plugins"


def subgraphs(node: Any) -> list[Any]:
    return [each.g for each in node.attribute if each.HasField("g")]


def graphs(root: Any) -> Iterator[Any]:
    """A graph or a function, and each graph within it."""
    yield root
    for node in root.node:
        if node.attribute:
            for inner in subgraphs(node):
                yield from graphs(inner)


def copy_of(model: onnx.ModelProto) -> onnx.ModelProto:
    if not isinstance(model, onnx.ModelProto):
        raise TypeError(f"model must be an onnx.ModelProto, not {type(model).__name__}.")
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    return copy


def move_to_plugin_domain(model: onnx.ModelProto, is_custom: Callable[[Any], bool]) -> None:
    for root, owner in ((model.graph, model), *((each, each) for each in model.functions)):
        for node in [node for graph in graphs(root) for node in graph.node if is_custom(node)]:
            node.domain = PLUGIN_DOMAIN
            for imports in (owner.opset_import, model.opset_import):
                if all(each.domain != PLUGIN_DOMAIN for each in imports):
                    imports.add(domain=PLUGIN_DOMAIN, version=1)


def sort(model: onnx.ModelProto) -> None:
    def reads(node: Any) -> list[Any]:
        inner = [graph for each in subgraphs(node) for graph in graphs(each)]
        inside = {name for graph in inner for each in graph.node for name in each.output}
        names = [name for graph in inner for each in graph.node for name in each.input]
        names += [value.name for graph in inner for value in graph.output]
        return [*node.input, *(name for name in names if name not in inside)]

    blank = Operation(b"", {})
    for graph in reversed(list(graphs(model.graph))):
        nodes = list(graph.node)
        outline = [Node(blank, reads(n), list(n.output), b"", at) for at, n in enumerate(nodes)]
        ordered = Graph(outline, [], [], [])
        sort_nodes(ordered, ())
        if ordered.nodes != outline:
            rank = {id(nodes[node.index]): at for at, node in enumerate(ordered.nodes)}
            graph.node.sort(key=lambda node, rank=rank: rank[id(node)])


def set_type(value: Any, known: Type) -> None:
    value.type.CopyFrom(onnx.ValueInfoProto.FromString(Value.of(b"", *known).encoded).type)


def _scoped(graph: Any, suffix: str = "") -> Iterator[tuple[Any, str]]:
    yield graph, suffix
    for node in graph.node:
        for each in node.attribute:
            if each.HasField("g"):
                first = decode(raw_name(node.output[0]))
                yield from _scoped(each.g, inner_suffix(suffix, first, each.name))


def annotate(model: onnx.ModelProto, types: Types) -> list[str]:
    """Returns the tensors that stay unknown."""
    unknown = []
    for graph, suffix in _scoped(model.graph):
        entries: dict[Any, list[Any]] = {}
        for value in (*graph.output, *graph.value_info):
            entries.setdefault(value.name, []).append(value)
        for name in (name for node in graph.node for name in node.output if name):
            values, raw = entries.get(name, ()), raw_name(name)
            declared = Value(raw, values[0].SerializeToString()).type if values else UNKNOWN
            known = types.of(decode(raw), suffix, declared)
            if not known[0] or known[1] is None:
                unknown.append(decode(raw))
            if known[0] and not values:
                graph.value_info.add().ParseFromString(Value.of(raw, *known).encoded)
            elif known[0] and known != declared:
                for value in values:
                    set_type(value, known)
    return unknown
