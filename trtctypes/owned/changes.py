"""What NVIDIA's parser changes about a model without saying so."""

from __future__ import annotations

from typing import Any

from ..native.library import library
from ..native.shim import c, collect
from ..onnxfile.graph import Model
from ..onnxfile.operators import NEWEST_OPSET
from ..onnxfile.schema import FLOAT64, element_name
from ..text import decode, quote, quote_all
from ..values.enums import DataType


def silent_changes(model: Model, network: Any) -> tuple[str, ...]:
    graph, changes = model.graph, []
    opset = model.opsets.get(b"", 0)
    if opset > NEWEST_OPSET:
        changes.append(
            f"Opset {opset} is newer than this parser, which reads each operator as the last "
            "version that it knows."
        )
    sides = (
        ("Input", graph.true_inputs(), c.trtshim_network_input, c.trtshim_network_input_count),
        ("Output", graph.outputs, c.trtshim_network_output, c.trtshim_network_output_count),
    )
    for kind, values, get, count in sides:
        for index, value in zip(range(count(network)), values):
            numbers, [name] = collect(c.trtshim_tensor_record, get(network, index))
            declared, dtype = value.type[0], library().data_types.get(numbers[1], DataType.UNKNOWN)
            if name != decode(value.name):
                changes.append(f"{kind} {quote(value.name)} is renamed to {quote(name)}.")
            if dtype.onnx_type != declared:
                verb = "is narrowed to" if declared == FLOAT64 else "becomes"
                changes.append(
                    f"{kind} {quote(value.name)} is declared {element_name(declared)} and "
                    f"{verb} {dtype.numpy_name}."
                )
    if model.float64:
        changes.append(f"float64 is narrowed to float32 in {quote_all(model.float64)}.")
    return tuple(changes)
