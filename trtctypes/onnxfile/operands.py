"""Operands and attribute values that NVIDIA's parser uses unchecked, and crashes on."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from ..text import counted, decode, quote
from .graph import Dims, Graph, Node
from .tensors import MOST_RANK

# The output of these has one element only if each input has.
_ELEMENTWISE = frozenset(
    b"Abs Add And Cast Ceil Div Equal Floor Greater GreaterOrEqual Identity Less LessOrEqual Max "
    b"Min Mod Mul Neg Not Or Relu Round Sub Where".split()
)
_DIRECTIONS = {b"forward": 1, b"reverse": 1, b"bidirectional": 2}


class Shapes:
    """The shapes that are certain without inference: those of weights and inputs."""

    def __init__(self, main: Graph) -> None:
        self._main = main
        self._single: set[bytes] = set()

    def of(self, name: bytes) -> Dims | list[int] | None:
        if name in self._initializers:
            return self._initializers[name]
        return self._constants[name] if name in self._constants else self._inputs.get(name)

    def is_many(self, name: bytes) -> bool:
        """Whether a tensor is known not to be declared as a single value."""
        pending, seen = [name], set()
        while pending:
            name = pending.pop()
            if name not in seen and name not in self._single:
                seen.add(name)
                if any(dim != 1 for dim in self.of(name) or ()):
                    return True
                pending += self._elementwise.get(name, ())
        self._single |= seen
        return False

    @cached_property
    def _initializers(self) -> dict[bytes, list[int]]:
        return {tensor.name: tensor.dims for tensor in self._main.initializers}

    @cached_property
    def _constants(self) -> dict[bytes, list[int]]:
        found = {name: tensor.dims for name, tensor in self._main.weights().items()}
        for node in self._main.all_nodes():
            if b"value_int" in node.operation.attributes:
                found.update({name: [] for name in node.outputs})
        return found

    @cached_property
    def _inputs(self) -> dict[bytes, Dims | None]:
        """The parser goes by what a subgraph is given, so its declarations count only if static."""
        found = {}
        for graph, scope in self._main.walk():
            for value in graph.true_inputs():
                dims = value.type[1]
                if not scope or all(isinstance(dim, int) for dim in dims or ()):
                    found[value.name] = dims
        return found

    @cached_property
    def _elementwise(self) -> dict[bytes, list[bytes]]:
        nodes = [node for node in self._main.all_nodes() if node.operation.op in _ELEMENTWISE]
        return {name: node.inputs for node in nodes for name in node.outputs}


def _single_values(names: list[bytes], shapes: Shapes) -> str:
    many = next(filter(shapes.is_many, names), None)
    return "" if many is None else f"{quote(many)} must be a single value."


def _loop(node: Node, shapes: Shapes) -> str:
    condition = node.operation.graphs[b"body"].outputs[0].name
    return _single_values([*node.inputs[:2], condition], shapes)


def _constant_of_shape(node: Node, shapes: Shapes) -> str:
    dims = shapes.of(node.inputs[0])
    if dims is None or (len(dims) == 1 and isinstance(dims[0], int) and dims[0] <= MOST_RANK):
        return ""
    return f"Its shape must be a list of a fixed length, of at most {MOST_RANK} extents."


def _scan(node: Node, _: Shapes) -> str:
    inputs = node.operation.integer(b"num_scan_inputs") or 0
    outputs = len(node.outputs) - (sum(map(bool, node.inputs)) - inputs)
    for side, count in ((b"input", inputs), (b"output", outputs)):
        for name in (b"scan_%s_axes" % side, b"scan_%s_directions" % side):
            if name in node.operation.attributes and len(node.operation.integers(name)) != count:
                return f"Its {decode(name)} must have {counted(count, 'value')}."
    return ""


def _slice(node: Node, shapes: Shapes) -> str:
    ranks = {len(dims) for dims in map(shapes.of, node.inputs[1:]) if dims is not None}
    return "Its starts, ends, axes and steps must all be lists." if len(ranks) > 1 else ""


def _not_empty(node: Node, shapes: Shapes) -> str:
    """For operators that read the first value of each constant after their first input."""
    empty = [name for name in node.inputs[1:] if 0 in (shapes.of(name) or ())]
    return f"Its input {quote(empty[0])} is empty." if empty else ""


def _non_max_suppression(node: Node, shapes: Shapes) -> str:
    return _ranks(node.inputs[:2], shapes, 3) or _single_values(node.inputs[2:], shapes)


def _recurrent(node: Node, shapes: Shapes) -> str:
    operation = node.operation
    direction = (
        operation.string(b"direction") if b"direction" in operation.attributes else b"forward"
    )
    if direction not in _DIRECTIONS:
        return f"Its direction {quote(direction)} is not one of ONNX's."
    for name in node.inputs[1:3]:
        count = next(iter(shapes.of(name) or ()), None)
        if isinstance(count, int) and count != _DIRECTIONS[direction]:
            return f"{quote(name)} has weights for {count} directions."
    return _ranks(node.inputs[:3], shapes, 3)


def _ranks(names: list[bytes], shapes: Shapes, *allowed: int) -> str:
    for name in names:
        dims = shapes.of(name)
        if dims is not None and len(dims) not in allowed:
            return (
                f"{quote(name)} must have rank {' or '.join(map(str, allowed))}, not {len(dims)}."
            )
    return ""


def _within(attribute: bytes, low: int, high: int) -> Callable[[Node, Shapes], str]:
    def rule(node: Node, _: Shapes) -> str:
        value = node.operation.integer(attribute)
        if value is None or low <= value <= high:
            return ""
        return f"Its {decode(attribute)} is {value}, and must be from {low} to {high}."

    return rule


# Each gives a sentence on what is wrong with a node that fits its operator's signature.
RULES: dict[bytes, Callable[[Node, Shapes], str]] = {
    b"Attention": lambda node, shapes: _ranks(node.inputs[:3], shapes, 3, 4),
    b"ConstantOfShape": _constant_of_shape,
    b"GatherND": _within(b"batch_dims", 0, MOST_RANK),
    b"Loop": _loop,
    b"NonMaxSuppression": _non_max_suppression,
    b"Range": lambda node, shapes: _single_values(node.inputs, shapes),
    b"RotaryEmbedding": _within(b"num_heads", 0, 2**31 - 1),
    b"Scan": _scan,
    b"Slice": _slice,
    b"TopK": lambda node, shapes: _single_values(node.inputs[1:], shapes),
    **dict.fromkeys((b"Clip", b"Split"), _not_empty),
    **dict.fromkeys((b"DepthToSpace", b"SpaceToDepth"), _within(b"blocksize", 1, 2**15)),
    **dict.fromkeys((b"GRU", b"LSTM", b"RNN"), _recurrent),
}
