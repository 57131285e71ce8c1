"""NVIDIA's parser gives a Loop its iteration number only if it has a trip count."""

from __future__ import annotations

from .graph import Graph, Node, Operation, Value
from .schema import INT64
from .tensors import Tensor


def add_counter(node: Node, graph: Graph) -> list[Node]:
    """Carry the iteration number as one more loop value, if the body reads it and has none."""
    if node.inputs[0]:
        return []
    body = node.operation.graphs[b"body"]
    number = body.inputs[0].name
    wanted = {value.name for value in body.outputs}.union(*[each.reads() for each in body.nodes])
    if number not in wanted:
        return []
    stem = b"%s/%s/" % (node.label, number)
    zero, one, unused, following, final = (
        stem + part for part in (b"zero", b"one", b"unused", b"next", b"final")
    )
    graph.initializers += [
        Tensor(zero, INT64, [], bytes(8)),
        Tensor(one, INT64, [], (1).to_bytes(8, "little")),
    ]
    body.inputs[0] = Value.of(unused, INT64, ())
    body.inputs.insert(2, Value.of(number, INT64, ()))
    body.nodes.append(Node(Operation(b"Add", {}), [number, one], [following], b"", len(body.nodes)))
    body.outputs.insert(1, Value.of(following, INT64, ()))
    node.name = node.label
    node.inputs.insert(2, zero)
    node.outputs.insert(0, final)
    return [node]
