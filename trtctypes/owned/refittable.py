"""Choosing the weights that an engine lets a refit replace."""

from __future__ import annotations

from ..native.shim import c
from .content import PARSED
from .network import Network

# The parser's name for weights that its refitter works out again, and how many a node can have.
_DERIVED = b"tmp_refittable_weight"
_DERIVED_BEFORE = b"tmp_batch_norm_weight"  # in earlier releases of TensorRT 10
_DERIVED_COUNTS = {b"BatchNormalization": 2, b"ConstantOfShape": 1}


def mark_model_weights(network: Network) -> list[bytes]:
    """Mark the weights that a model can supply, for REFIT_INDIVIDUAL. Returns their names.

    REFIT takes in the constants that the parser makes up too, such as an epsilon. No model has
    those, so NVIDIA's parser-refitter fails, and a stripped engine loses them for good.
    """
    main = network._content.held("build", PARSED).graph
    nodes = main.all_nodes()
    names = [tensor.name for graph, _ in main.walk() for tensor in graph.initializers]
    names += [node.outputs[0] for node in nodes if node.operation.op == b"Constant"]
    count = sum(_DERIVED_COUNTS.get(node.operation.op, 0) for node in nodes)
    suffixes = [b"", *(b"_%d" % number for number in range(count))]
    names += [stem + suffix for stem in (_DERIVED, _DERIVED_BEFORE) for suffix in suffixes]
    return [name for name in names if c.trtshim_network_mark_refittable(network._pointer, name)]
