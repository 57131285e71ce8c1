"""Every tensor needs one source, and nodes need an order in which each can run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..text import quote, quote_all
from .faults import INITIALIZER, INPUT, OUTPUT, Fault
from .graph import Graph, Model, Node, Scope


def wiring_faults(model: Model) -> list[Fault]:
    """Also sorts each graph that is out of order."""
    return [] if _is_plainly_sound(model.graph) else list(_check(model, model.graph, {b""}, ()))


def _is_plainly_sound(graph: Graph) -> bool:
    """One pass that clears most models: flat, sorted, and with no name empty or given twice."""
    known, weights = (
        {each.name for each in graph.inputs},
        {each.name for each in graph.initializers},
    )
    if (len(known), len(weights)) != (len(graph.inputs), len(graph.initializers)):
        return False
    known |= weights
    if b"" in known:
        return False
    known.add(b"")
    count, has_all, add = len(known), known.issuperset, known.update
    for node in graph.nodes:
        if node.operation.graphs or not has_all(node.inputs):
            return False
        add(node.outputs)
        count += len(node.outputs)
    return count == len(known) and all(each.name and each.name in known for each in graph.outputs)


def _check(model: Model, graph: Graph, known: set[bytes], scope: Scope) -> Iterator[Fault]:
    """`known` has the visible tensors. A subgraph leaves it as it found it."""
    for kind, items in ((INPUT, graph.inputs), (INITIALIZER, graph.initializers)):
        names = [each.name for each in items]
        if len(set(names)) < len(names) or b"" in names:
            yield from _repeats(kind, names, scope)
    given = graph.given() - known
    known |= given
    produced = [name for node in graph.nodes for name in node.outputs if name]
    if len(set(produced)) < len(produced) or not known.isdisjoint(produced):
        yield from _written_twice(graph, known, scope)
        produced = [name for name in produced if name not in known]
    if not _in_order(graph.nodes, known):
        model.original, model.reordered = None, True
        yield from sort_nodes(graph, scope)
        known.update(produced)
        for node in graph.nodes:
            for name in sorted(set(node.inputs) - known):
                yield Fault(node, scope, f"It reads {quote(name)}, which nothing produces.")
    for value in graph.outputs:
        if not value.name or value.name not in known:
            yield Fault((OUTPUT, value.name), scope, "Nothing produces it.")
    if any(node.operation.graphs for node in graph.nodes):
        known.difference_update(produced)
        for node in graph.nodes:
            for name, inner in node.operation.graphs.items():
                yield from _check(model, inner, known, (*scope, (node, name)))
            known.update(node.outputs)
    if scope:
        known.difference_update(given, produced)


def _in_order(nodes: list[Node], known: set[bytes]) -> bool:
    for node in nodes:
        if not known.issuperset(node.reads()):
            return False
        known.update(node.outputs)
    return True


def _repeats(kind: str, names: list[bytes], scope: Scope) -> Iterator[Fault]:
    for name, count in Counter(names).items():
        if not name or count > 1:
            reason = f"It is declared {count} times." if name else "It has no name."
            yield Fault((kind, name), scope, reason)


def _written_twice(graph: Graph, known: set[bytes], scope: Scope) -> Iterator[Fault]:
    writers: dict[bytes, Node] = {}
    for node in graph.nodes:
        for name in filter(None, node.outputs):
            if name in writers or name in known:
                other = f"node {quote(writers[name].label)} does" if name in writers else "exists"
                yield Fault(node, scope, f"It produces {quote(name)}, which {other} already.")
            writers[name] = node


def sort_nodes(graph: Graph, scope: Scope) -> list[Fault]:
    """Depth first and in file order, as NVIDIA's parser sorts, but without recursion.

    A graph with a cycle stays as it is, and gets a fault.
    """
    producers = {name: node for node in graph.nodes for name in node.outputs if name}
    placed: dict[Node, None] = {}
    for start in graph.nodes:
        stack = {} if start in placed else {start: iter(start.reads())}
        while stack:
            node = next(reversed(stack))
            for source in filter(None, map(producers.get, stack[node])):
                if source in stack:
                    path = list(stack)
                    cycle = quote_all(each.label for each in path[path.index(source) :])
                    return [Fault(source, scope, f"It lies on a cycle of nodes: {cycle}.")]
                if source not in placed:
                    stack[source] = iter(source.reads())
                    break
            else:
                placed[stack.popitem()[0]] = None
    graph.nodes = list(placed)
    return []
