"""Checking the arrays of one run against what an engine takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text import quote, quote_all
from .input import Input, Shape
from .profiles import by_name, with_names


def in_order(feeds: Any, names: Sequence[str], model_names: Sequence[str] = ()) -> list[Any]:
    """A value for each input, from a dict, a list, or the one array of a model with one input."""
    if isinstance(feeds, Mapping):
        named = with_names(feeds, model_names, names)
        if unknown := [str(key) for key in named if key not in names]:
            raise KeyError(
                f"The engine has no input {quote_all(unknown)}. It has {quote_all(names)}."
            )
    else:
        named = by_name(feeds, names)
    if missing := [name for name in names if name not in named]:
        raise KeyError(f"The input {quote_all(missing)} is missing.")
    return [named[name] for name in names]


def converted(name: str, value: Any, dtype: np.dtype[Any]) -> NDArray[Any]:
    """An array must convert without loss. Python's numbers have no width, so only a kind."""
    if getattr(value, "requires_grad", False):
        value = value.detach()
    array = np.asarray(value)
    if hasattr(value, "dtype"):
        lossless = np.can_cast(array.dtype, dtype, "safe")
    elif dtype.kind in "biu":
        lossless = array.dtype.kind in "biu" and np.array_equal(array.astype(dtype), array)
    else:
        lossless = array.dtype.kind in "biuf"
    if not lossless and (array.size or hasattr(value, "dtype")):
        raise TypeError(
            f"Input {quote(name)} is {dtype.name}, and {array.dtype.name} does not convert to that "
            "without loss. Convert it yourself."
        )
    return array.astype(dtype, copy=False)


def choose_profile(profiles: Sequence[Mapping[str, Input]], shapes: Mapping[str, Shape]) -> int:
    """The first profile that takes these shapes. A shape tensor has its values in their place."""
    misfits = []
    for index, profile in enumerate(profiles):
        found = (_misfit(name, spec, shapes[name]) for name, spec in profile.items())
        misfit = next(filter(None, found), None)
        if misfit is None:
            return index
        misfits.append(f"Profile {index}: {misfit}" if len(profiles) > 1 else misfit)
    raise ValueError("\n".join(misfits))


def _misfit(name: str, spec: Input, shape: Shape) -> str:
    noun, part = ("values", "value") if spec.is_shape_tensor else ("shape", "axis")
    given = f"Input {quote(name)} has the {noun} {shape}"
    if len(shape) != len(spec.shape):
        return f"{given}, and the engine takes {spec.shape}."
    for axis, (low, extent, high) in enumerate(zip(spec.min_shape, shape, spec.max_shape)):
        if not low <= extent <= high:
            allowed = low if low == high else f"{low} to {high}"
            return f"{given}, and the engine's profile takes {allowed} for {part} {axis}."
    return ""
