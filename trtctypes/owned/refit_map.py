"""Which layer holds which ONNX weight. NVIDIA's parser no longer tells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..onnxfile.graph import Model, Node
from ..text import decode
from ..values.network import LayerInfo, LayerType
from ..values.parser import RefitEntry, WeightsRole

_KERNEL_LAYERS = {LayerType.CONVOLUTION: b"Conv", LayerType.DECONVOLUTION: b"ConvTranspose"}
_KERNEL_ROLES = ((1, WeightsRole.KERNEL), (2, WeightsRole.BIAS))


def refit_map(model: Model, layers: Iterable[LayerInfo]) -> tuple[RefitEntry, ...]:
    entries, uses = [], Counter[str]()
    for name, layer, role in _uses(model, layers):
        entries.append(
            RefitEntry(f"{name}_{uses[name]}" if uses[name] else name, layer, role, name)
        )
        uses[name] += 1
    return tuple(entries)


def _uses(model: Model, layers: Iterable[LayerInfo]) -> Iterator[tuple[str, str, WeightsRole]]:
    weights = set(map(decode, model.graph.weights()))
    waiting: dict[tuple[bytes, str], list[Node]] = {}
    for node in model.graph.all_nodes():
        waiting.setdefault((node.operation.op, decode(node.label)), []).append(node)
    for layer in layers:
        if layer.type is LayerType.CONSTANT and layer.name in weights:
            yield layer.name, layer.name, WeightsRole.CONSTANT
        elif layer.type in _KERNEL_LAYERS:
            label = re.search(r"\[ONNX Layer: (.*)\]", layer.metadata, re.DOTALL)
            nodes = waiting.get((_KERNEL_LAYERS[layer.type], label[1] if label else layer.name))
            inputs = list(map(decode, nodes.pop(0).inputs)) if nodes else []
            for position, role in _KERNEL_ROLES:
                is_tensor = any(layer.inputs[position : position + 1])
                if position < len(inputs) and inputs[position] in weights and not is_tensor:
                    yield inputs[position], layer.name, role
