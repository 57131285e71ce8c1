"""Matching what a caller says about the inputs with what the network has."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, Union

from ..errors import ProfileError
from ..text import counted, quote
from .input import Input
from .network import TensorInfo
from .shapes import match_names, spell

# By name or by position. In place of an Input, a shape or an example tensor will do.
Inputs = Union[Mapping[str, Any], Sequence[Any], Input, None]
Profile = dict[str, Input]
Range = tuple[int, ...]  # min, opt and max of one axis


def by_name(given: Inputs, names: Sequence[str]) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return match_names(given, names)
    if isinstance(given, (str, bytes)):
        raise TypeError("inputs must be a dict or a list of Input, not a string.")
    listed: list[Any] = [given] if hasattr(given, "shape") else list(given or ())
    if listed and all(isinstance(each, int) for each in listed):  # one shape
        listed = [given]
    if len(listed) > len(names):
        raise ValueError(f"{len(listed)} inputs are given, and the model has {len(names)}.")
    return {name: each for name, each in zip(names, listed) if each is not None}


def with_names(given: Mapping[str, Any], old: Sequence[str], new: Sequence[str]) -> dict[str, Any]:
    """TensorRT renames some inputs and keeps their order. `old` and `new` name them all."""
    renamed = {before: after for before, after in zip(old, new) if before not in new}
    return {renamed.get(name, name): each for name, each in given.items()}


def as_input(given: Any, is_shape_tensor: bool = False) -> Input:
    if isinstance(given, Input):
        return given.replace(is_shape_tensor=True) if is_shape_tensor else given
    if is_shape_tensor and hasattr(given, "tolist"):
        given = given.reshape(-1).tolist()
    return Input(given, is_shape_tensor=is_shape_tensor)


def resolve(tensors: Sequence[TensorInfo], given: Inputs) -> Profile:
    """An Input for every input of the network, each with its dtype."""
    named = by_name(given, [tensor.name for tensor in tensors])
    profile, ranges = {}, {}  # type: Profile, dict[str, tuple[str, int, Range]]
    for tensor in filter(lambda tensor: tensor.name in named, tensors):
        spec = profile[tensor.name] = as_input(named[tensor.name], tensor.is_shape_tensor)
        if tensor.is_shape_tensor:
            _check_values(tensor, spec)
        else:
            _check_shapes(tensor, spec, ranges)
    missing = []
    for tensor in filter(lambda tensor: tensor.name not in named, tensors):
        axes = [
            (extent,) * 3 if extent >= 0 else ranges[name][2] if name in ranges else None
            for extent, name in zip(tensor.shape or (), tensor.dim_names)
        ]
        if tensor.is_shape_tensor or None in axes:
            missing.append(tensor)
        else:
            low, best, high = ([axis[end] for axis in axes if axis] for end in range(3))
            profile[tensor.name] = Input(min_shape=low, opt_shape=best, max_shape=high)
    if missing:
        raise ProfileError(_missing(missing))
    return {
        t.name: profile[t.name].replace(dtype=profile[t.name].dtype or t.dtype) for t in tensors
    }


def axis_name(tensor: TensorInfo, axis: int) -> str:
    name = tensor.dim_names[axis]
    return f"axis {axis} ({quote(name)})" if name else f"axis {axis}"


def _check_values(tensor: TensorInfo, spec: Input) -> None:
    count = prod(tensor.shape or ())
    if len(spec.min_shape) != count:
        raise ProfileError(
            f"Input {quote(tensor.name)} is a shape tensor, so give its {counted(count, 'value')} "
            f"in place of a shape; {spec.opt_shape} has {len(spec.opt_shape)}."
        )


def _check_shapes(
    tensor: TensorInfo, spec: Input, ranges: dict[str, tuple[str, int, Range]]
) -> None:
    name, shape = quote(tensor.name), tensor.shape or ()
    if spec.is_shape_tensor:
        raise ProfileError(f"Input {name} is not a shape tensor in this model.")
    if len(spec.min_shape) != len(shape):
        raise ProfileError(
            f"Input {name} has rank {len(shape)}, with the shape {list(shape)}, and is given "
            f"rank {len(spec.min_shape)}."
        )
    for axis, span in enumerate(zip(*spec.shapes)):
        place, dim = f"Input {name}, {axis_name(tensor, axis)},", tensor.dim_names[axis]
        if shape[axis] >= 0 and set(span) != {shape[axis]}:
            raise ProfileError(f"{place} is fixed at {shape[axis]}, and is given {_span(span)}.")
        if dim and ranges.setdefault(dim, (name, axis, span))[2] != span:
            other, other_axis, other_span = ranges[dim]
            raise ProfileError(
                f"{place} is given {_span(span)}, and must equal input {other}, axis "
                f"{other_axis}, which is given {_span(other_span)}."
            )


def _span(span: Range) -> str:
    return str(span[0]) if span[0] == span[2] else "min {}, opt {}, max {}".format(*span)


def _missing(tensors: list[TensorInfo]) -> str:
    lines, example = [], {}
    for tensor in tensors:
        shape = tensor.shape or ()
        if tensor.is_shape_tensor:
            lines.append(f"Input {quote(tensor.name)} is a shape tensor and needs its values.")
            example[tensor.name] = ["N"] * prod(shape)
        else:
            axes = [axis_name(tensor, axis) for axis, extent in enumerate(shape) if extent < 0]
            lines.append(f"Input {quote(tensor.name)} needs a range for {' and '.join(axes)}.")
            example[tensor.name] = ["N" if extent < 0 else str(extent) for extent in shape]
    return "\n".join(
        [
            *lines,
            f"Add --shapes {shlex.quote(spell(example))} with a number for each N,",
            "or --min-shapes, --opt-shapes and --max-shapes. In Python, pass inputs={name: Input}.",
        ]
    )
