"""The constants that NVIDIA's parser makes up, such as an epsilon.

A refittable engine lists them among its weights, and a stripped one lacks them. No model has them,
so NVIDIA's parser-refitter fails unless they are added to the model.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ..memory import view_at
from ..native.library import library
from ..native.shim import c
from ..onnxfile.graph import Model
from ..onnxfile.tensors import Tensor
from ..text import decode
from ..values.network import LayerType
from .base import Call
from .builder import Builder
from .parser import OnnxParser

_NAMED = re.compile(rb"tmp_weight(_\d+)*")
_UNNAMED = b" CONSTANT"  # after the name of the layer


def made_up_constants(model: Model, names: Iterable[bytes]) -> list[Tensor]:
    """Those among an engine's weights, with the values that a parse of the model gives them."""
    wanted = {name for name in names if _NAMED.fullmatch(name) or name.endswith(_UNNAMED)}
    if not wanted or not library().has("VNetworkDefinition", "markWeightsRefittable"):
        return []
    own = model.graph.weights().keys()
    with Builder() as builder, builder.create_network() as network, OnnxParser(network) as parser:
        parser.parse(model)
        layers, given = network.snapshot().layers, set(map(decode, own))
        with Call(network) as call:
            constants = {
                layer.name: _weights(network._pointer, index)
                for index, layer in enumerate(layers)
                if layer.type is LayerType.CONSTANT and layer.name not in given
            }
            unclaimed, found = list(constants.values()), []
            for name in sorted(wanted - own, key=lambda name: (len(name), name)):
                weights = constants.get(decode(name.removesuffix(_UNNAMED)))
                if weights := weights or _claim(network._pointer, name, unclaimed):
                    found.append(_copy(name, weights))
                call.forget_log()
            return found


def _weights(network: Any, layer: int) -> Any:
    weights = c.trtshim_weights()
    c.trtshim_network_constant(network, layer, weights)
    return weights


def _claim(network: Any, name: bytes, unclaimed: list[Any]) -> Any:
    """TensorRT cannot look weights up by name, but gives a name in use only to its own weights.

    Names are numbered in the order of the layers, so each search starts where the last one ended.
    """
    if c.trtshim_network_mark_refittable(network, name):  # which it can only if it is in use
        for at, weights in enumerate(unclaimed):
            if weights.count and c.trtshim_network_name_weights(network, weights, name):
                unclaimed[:] = unclaimed[at + 1 :] + unclaimed[:at]
                return weights
    return None


def _copy(name: bytes, weights: Any) -> Tensor:
    tensor = Tensor(name, library().data_types[weights.type].onnx_type, [weights.count])
    tensor.data = bytes(view_at(weights.address, tensor.size, None))
    return tensor
