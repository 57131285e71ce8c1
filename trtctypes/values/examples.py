"""NumPy dtypes for TensorRT's types, and example data for an Input."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .enums import DataType, TensorFormat
from .input import Input, Shape, channels_last_order

_INTEGER_BITS = {DataType.INT4: 4, DataType.INT8: 8, DataType.INT32: 32, DataType.INT64: 64}
_INTEGER_RANGES = {
    DataType.BOOL: (0, 2),
    DataType.UINT8: (0, 256),
    **{dtype: (-(2 ** (bits - 1)), 2 ** (bits - 1)) for dtype, bits in _INTEGER_BITS.items()},
}


def named_dtype(name: str) -> np.dtype[Any]:
    try:
        return np.dtype(name)
    except TypeError:
        import ml_dtypes  # noqa: F401  (it registers bfloat16 and the like with NumPy)

        return np.dtype(name)


def numpy_dtype(dtype: DataType) -> np.dtype[Any]:
    return named_dtype(dtype.numpy_name)


def example(spec: Input, shape: Shape, seed: int) -> NDArray[Any]:
    if spec.is_shape_tensor:
        return np.array(shape, numpy_dtype(spec.dtype or DataType.INT64))
    dtype, random = spec.dtype or DataType.FLOAT, np.random.default_rng(seed)
    low, high = spec.tensor_domain
    nothing = ValueError(f"No {dtype.numpy_name} value lies in the domain [{low}, {high}).")
    if dtype in _INTEGER_RANGES:
        least, end = _INTEGER_RANGES[dtype]
        least, end = max(least, math.ceil(low)), min(end, math.ceil(high))
        if least >= end:
            raise nothing
        data = np.array(random.integers(least, end, shape), numpy_dtype(dtype))
    else:
        with np.errstate(over="ignore"):
            data = np.array(random.uniform(low, high, shape), numpy_dtype(dtype))
            spare = np.linspace(low, high, 257).astype(data.dtype)
        outside = ~_within(data, low, high)  # through rounding
        if outside.any():
            spare = spare[_within(spare, low, high)]
            if not spare.size:
                raise nothing
            data[outside] = spare[-1]
    if spec.format is TensorFormat.CHANNELS_LAST:
        order = channels_last_order(len(shape))
        return np.ascontiguousarray(data.transpose(order)).transpose(np.argsort(order))
    return data


def _within(data: NDArray[Any], low: float, high: float) -> NDArray[np.bool_]:
    exact = data.astype(np.float64)
    return np.asarray((low <= exact) & (exact < high))
