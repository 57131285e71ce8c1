"""Giving the tensors of a subgraph other names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from ..text import decode
from . import schema
from .graph import Graph, Model
from .reader import read_value


def rename_declarations(graph: Graph, rename: Callable[[bytes], bytes]) -> None:
    """Everything but the nodes."""
    graph.initializers = [tensor.renamed(rename(tensor.name)) for tensor in graph.initializers]
    declared = list(map(read_value, graph.rest.get(schema.GRAPH_VALUE_INFO, ())))
    graph.inputs, graph.outputs, declared = (
        [value.renamed(rename(value.name)) for value in values]
        for values in (graph.inputs, graph.outputs, declared)
    )
    graph.rest = {**graph.rest, schema.GRAPH_VALUE_INFO: [value.encoded for value in declared]}


def shared_names(main: Graph) -> set[bytes]:
    """The names that more than one graph defines, as two branches may."""
    uses = Counter(name for graph, _ in main.walk() for name in graph.defined())
    return {name for name, count in uses.items() if name and count > 1}


def inner_suffix(suffix: str, holder_output: str, attribute: str) -> str:
    """What separate_names appends in a subgraph, given what it appends in the graph around."""
    return f"{suffix}@{holder_output}.{attribute}"


def separate_names(model: Model) -> set[str]:
    """Give shared names a suffix in each subgraph. Returns them."""
    shared = shared_names(model.graph)

    def visit(graph: Graph, suffix: str, outer: dict[bytes, bytes]) -> None:
        names = {**outer, **{name: name + suffix.encode() for name in graph.defined() & shared}}

        def rename(name: bytes) -> bytes:
            return names.get(name, name)

        for node in graph.nodes:
            for attribute, inner in node.operation.graphs.items():
                first = decode(b"".join(node.outputs[:1]))
                visit(inner, inner_suffix(suffix, first, decode(attribute)), names)
            if suffix:
                node.name, node.encoded = node.label, None
                node.inputs, node.outputs = (
                    [*map(rename, node.inputs)],
                    [*map(rename, node.outputs)],
                )
        if suffix:
            rename_declarations(graph, rename)

    if shared:
        visit(model.graph, "", {})
        model.original = None
    return set(map(decode, shared))
