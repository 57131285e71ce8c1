"""Copying a native network into values."""

from __future__ import annotations

from itertools import accumulate, repeat
from typing import Any

from ..native.library import library
from ..native.shim import Result, c, collect
from ..onnxfile.graph import Model
from ..text import decode
from ..values.enums import DataType
from ..values.network import LayerInfo, LayerType, NetworkSnapshot, TensorInfo, Tensors

_UNNAMED = [(None,) * rank for rank in range(9)] + [()]  # the last serves the rank -1


def native_inputs(network: Any) -> list[Any]:
    count = c.trtshim_network_input_count(network)
    return [c.trtshim_network_input(network, index) for index in range(count)]


def read_tensor(tensor: Any) -> tuple[int, TensorInfo]:
    """A tensor's identity and description."""
    [item] = _tensors(*collect(c.trtshim_tensor_record, tensor)).items()
    return item


def read_inputs(network: Any) -> dict[int, TensorInfo]:
    inputs = {}
    for tensor in native_inputs(network):
        identity, info = read_tensor(tensor)
        names = [c.trtshim_tensor_dim_name(tensor, axis) for axis in range(len(info.dim_names))]
        inputs[identity] = info._replace(
            dim_names=tuple(decode(name) if name else None for name in names),
            is_shape_tensor=c.trtshim_tensor_is_shape(tensor),
        )
    return inputs


def read_outputs(network: Any, model: Model | None) -> dict[int, TensorInfo]:
    """TensorRT does not carry dim names to the outputs, so they come from the model."""
    declared = {decode(value.name): value for value in model.graph.outputs} if model else {}
    outputs = {}
    for index in range(c.trtshim_network_output_count(network)):
        identity, info = read_tensor(c.trtshim_network_output(network, index))
        dims = declared[info.name].type[1] if info.name in declared else None
        if dims and info.shape and len(dims) == len(info.shape):
            names = [
                decode(dim) if extent < 0 and isinstance(dim, bytes) else None
                for dim, extent in zip(dims, info.shape)
            ]
            info = info._replace(dim_names=tuple(names))
        outputs[identity] = info
    return outputs


def read_network(network: Any, model: Model | None, warnings: tuple[str, ...]) -> NetworkSnapshot:
    results = Result(), Result(), Result()
    c.trtshim_network_layers(network, *results)
    (numbers, strings), (edges, _), records = (result.take() for result in results)
    inputs, outputs = read_inputs(network), read_outputs(network, model)
    tensors = _tensors(*records)
    tensors.update(outputs)
    produced = tuple(tensors.values())
    tensors.update(inputs)
    consumed = tuple(map(tensors.get, edges))
    fields = zip(
        strings[::2],
        map(library().members(LayerType).get, numbers[::3], repeat(LayerType.UNKNOWN)),
        _runs(consumed, numbers[1::3]),
        _runs(produced, numbers[2::3]),
        strings[1::2],
    )
    return NetworkSnapshot(
        tuple(inputs.values()),
        tuple(outputs.values()),
        tuple(map(tuple.__new__, repeat(LayerInfo), fields)),
        Tensors({tensor.name: tensor for tensor in tensors.values()}),
        warnings,
    )


def _runs(items: tuple[Any, ...], lengths: list[int]) -> list[tuple[Any, ...]]:
    return [items[end - length : end] for end, length in zip(accumulate(lengths), lengths)]


def _tensors(numbers: list[int], names: list[str]) -> dict[int, TensorInfo]:
    step, flat = c.TRTSHIM_TENSOR_NUMBERS, tuple(numbers)
    ranks = flat[2::step]
    starts = range(3, len(flat), step)
    fields = zip(
        names,
        [flat[at : at + rank] if rank >= 0 else None for at, rank in zip(starts, ranks)],
        map(library().data_types.get, flat[1::step], repeat(DataType.UNKNOWN)),
        map(_UNNAMED.__getitem__, ranks),
        repeat(False),
    )
    return dict(zip(flat[::step], map(tuple.__new__, repeat(TensorInfo), fields)))
