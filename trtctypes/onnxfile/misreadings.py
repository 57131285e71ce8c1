"""Valid nodes that NVIDIA's parser accepts, and that TensorRT then gets wrong."""

from __future__ import annotations

import struct
from collections.abc import Callable

from . import schema
from .graph import Attribute, Graph, Node, Operation
from .loops import add_counter
from .tensors import Tensor

_OLD_MODES = {b"linear": b"bilinear", b"cubic": b"bicubic"}


def ignored(node: Node) -> tuple[str, str] | None:
    """A reason and advice, if the node asks for something that the parser would pass over."""
    operation = node.operation
    if operation.op in (b"GRU", b"LSTM", b"RNN") and operation.integer(b"layout"):
        what, advice = "layout=1", "Put the sequence axis first, with Transpose nodes around it."
    elif operation.op == b"SpaceToDepth" and operation.string(b"mode") == b"CRD":
        what, advice = "mode=CRD", "Export it as Reshape and Transpose."
    elif operation.op == b"Attention" and any(node.inputs[6:]):
        what, advice = "nonpad_kv_seqlen", "Express the lengths in attn_mask."
    else:
        return None
    return f"TensorRT would ignore its {what}, and compute something else.", advice


def _restate(node: Node, **values: int | bytes | list[int]) -> list[Node]:
    changed = {name.encode(): Attribute.of(value) for name, value in values.items()}
    node.operation = node.operation.having({**node.operation.attributes, **changed})
    node.encoded = None
    return [node]


def _trilu(node: Node, _: Graph) -> list[Node]:
    """ONNX's default is the upper triangle, and the parser's the lower."""
    return [] if b"upper" in node.operation.attributes else _restate(node, upper=1)


def _grid_sample(node: Node, _: Graph) -> list[Node]:
    """Opset 20 renamed two modes, and older parsers take the new names for "nearest"."""
    mode = _OLD_MODES.get(node.operation.string(b"mode"))
    return _restate(node, mode=mode) if mode else []


def _attention(node: Node, _: Graph) -> list[Node]:
    """The builder crashes if the keys are the queries. Negating twice makes an exact copy."""
    if node.inputs[0] != node.inputs[1]:
        return []
    names = [node.inputs[1], node.outputs[0] + b"/negated", node.outputs[0] + b"/keys"]
    node.inputs, node.encoded = [node.inputs[0], names[2], *node.inputs[2:]], None
    steps = zip(names, names[1:])
    return [*(_before(node, Operation(b"Neg", {}), [old], new) for old, new in steps), node]


def _pool(node: Node, graph: Graph) -> list[Node]:
    """With ceil_mode, ONNX drops a last window that starts beyond the input, and never counts
    a window's overhang in an average. TensorRT does neither, and TensorRT-RTX 1.4 cannot run
    ceil_mode on a dynamic size.

    Rounding down, with at most kernel - 1 of padding at the end, gives ONNX's windows for any size.
    """
    operation = node.operation
    if not operation.integer(b"ceil_mode") or operation.string(b"auto_pad") not in (b"", b"NOTSET"):
        return []
    kernel = operation.integers(b"kernel_shape")
    rank = len(kernel)
    strides = operation.integers(b"strides") or [1] * rank
    pads = operation.integers(b"pads") or [0] * 2 * rank
    spans = [
        (k - 1) * d + 1 for k, d in zip(kernel, operation.integers(b"dilations") or [1] * rank)
    ]
    axes = [(k, s, end) for k, s, end in zip(spans, strides, pads[rank:]) if s > 0 and 0 <= end < k]
    if len(axes) != rank or len(pads) != 2 * rank:
        return []
    reach = [min(end + stride, k) - 1 for k, stride, end in axes]
    if not operation.integer(b"count_include_pad"):
        return _restate(node, ceil_mode=0, pads=pads[:rank] + reach)
    # The node's own padding counts in the average, and ours must not.
    beyond = [0] * rank + [far - end for far, end in zip(reach, pads[rank:])]
    padding = [_pad(node, graph, [0, 0, *pads[:rank], 0, 0, *pads[rank:]])] if any(pads) else []
    return padding + _restate(node, ceil_mode=0, count_include_pad=0, pads=beyond)


def _pad(node: Node, graph: Graph, widths: list[int]) -> Node:
    """A Pad before the node. Opset 10 has the widths in an attribute, later ones in an input."""
    padded, sizes = node.outputs[0] + b"/padded", node.outputs[0] + b"/pads"
    data = struct.pack(f"<{len(widths)}q", *widths)
    graph.initializers.append(Tensor(sizes, schema.INT64, [len(widths)], data))
    source, node.inputs = node.inputs[0], [padded]
    return _before(
        node, Operation(b"Pad", {b"pads": Attribute.of(widths)}), [source, sizes], padded
    )


def _before(node: Node, operation: Operation, inputs: list[bytes], output: bytes) -> Node:
    return Node(operation, inputs, [output], b"", node.index, calls=node.calls)


# Each says the same in a way that the parser reads rightly. It returns the nodes that take the
# node's place, or none if it needs no change.
MENDS: dict[bytes, Callable[[Node, Graph], list[Node]]] = {
    b"Attention": _attention,
    b"AveragePool": _pool,
    b"GridSample": _grid_sample,
    b"Loop": add_counter,
    b"MaxPool": _pool,
    b"Trilu": _trilu,
}
