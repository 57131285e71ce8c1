"""Weights that a caller supplies."""

from __future__ import annotations

from typing import Any

from ..memory import immutable
from ..onnxfile.schema import ELEMENTS, element_name
from ..onnxfile.source import read_bytes
from ..onnxfile.tensors import Tensor
from ..text import quote
from ..values.enums import dtype_name

_BUFFER_TYPES = {
    "f": "float32",
    "d": "float64",
    "e": "float16",
    "?": "bool",
    "b": "int8",
    "h": "int16",
    "i": "int32",
    "l": "int64",
    "q": "int64",
    "H": "uint16",
    "I": "uint32",
    "L": "uint64",
    "Q": "uint64",
}


def filled(tensor: Tensor, data: Any) -> Tensor:
    """The tensor with the caller's values, in memory that the caller cannot change.

    Plain bytes and streams have no element type or shape, so only their size is checked.
    """
    name, wanted = quote(tensor.name), element_name(tensor.element)
    if tensor.judge_type():
        raise ValueError(f"The weight {name} {tensor.judge_type()}.")
    if hasattr(data, "__array__"):
        found, raw = _from_array(tensor, data)
    else:
        raw = read_bytes(data)
        code = "B" if hasattr(data, "read") else memoryview(data).format.lstrip("@=<")
        found = wanted if code in "Bc" else _BUFFER_TYPES.get(code, f"the buffer format {code}")
    if found != wanted:
        raise TypeError(f"The weight {name} is {wanted}, and the data is {found}.")
    new = tensor.holding(raw)
    if len(raw) != tensor.size:
        raise ValueError(f"The weight {name} needs {tensor.size} bytes, not {len(raw)}.")
    if new.problem:
        raise ValueError(f"The weight {name} {new.problem}.")
    return new


def _from_array(tensor: Tensor, data: Any) -> tuple[str, bytes]:
    import numpy as np

    array = np.asarray(data)
    found, bits = dtype_name(array.dtype), ELEMENTS[tensor.element].bits
    if array.ndim > 1 and array.squeeze().shape != tuple(n for n in tensor.dims if n != 1):
        raise ValueError(
            f"The weight {quote(tensor.name)} has the shape {tuple(tensor.dims)}, "
            f"not {array.shape}."
        )
    flat = np.ascontiguousarray(array, array.dtype.newbyteorder("=")).reshape(-1)
    if bits < 8 and found == ELEMENTS[tensor.element].name:
        planes = np.unpackbits(flat.view(np.uint8)[:, None], axis=1, count=bits, bitorder="little")
        return found, np.packbits(planes, bitorder="little").tobytes()
    return found, immutable(flat.view(np.uint8))
