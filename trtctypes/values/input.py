"""What a network input will be fed: its shapes, type, layout and range of values."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ..onnxfile.tensors import MOST_RANK
from .enums import DataType, TensorFormat, dtype_name, member
from .plain import plain

if TYPE_CHECKING:
    from numpy.typing import NDArray

Shape = tuple[int, ...]
ENDS = ("min", "opt", "max")


class Input:
    """Give one `shape`, an example tensor in its place, or all of `min_shape`, `opt_shape` and
    `max_shape`.

    Without a `dtype` the input keeps the model's. `tensor_domain` is the range [low, high) of
    example data. For a shape-tensor input the shapes are its values; `is_shape_tensor` then
    allows negative ones.
    """

    min_shape: Shape
    opt_shape: Shape
    max_shape: Shape
    dtype: DataType | None
    format: TensorFormat
    tensor_domain: tuple[float, float]
    is_shape_tensor: bool

    def __init__(
        self,
        shape: Any = None,
        *,
        min_shape: Iterable[int] | None = None,
        opt_shape: Iterable[int] | None = None,
        max_shape: Iterable[int] | None = None,
        dtype: Any = None,
        format: Any = None,
        tensor_domain: Iterable[float] = (0, 2),
        is_shape_tensor: bool = False,
    ) -> None:
        ranges = min_shape, opt_shape, max_shape
        if sum(each is not None for each in ranges) != (3 if shape is None else 0):
            raise ValueError("Give either shape, or all of min_shape, opt_shape and max_shape.")
        if hasattr(shape, "shape") and hasattr(shape, "dtype"):
            dtype, format = dtype or shape.dtype, format or _format_of(shape)
            shape = shape.shape
        shapes = list(map(_shape, ranges if shape is None else [shape] * 3))
        layout = _format(format)
        _check_shapes(shapes, layout, is_shape_tensor)
        vars(self).update(
            zip(("min_shape", "opt_shape", "max_shape"), shapes),
            dtype=None if dtype is None else DataType.of(dtype),
            format=layout,
            tensor_domain=_domain(tensor_domain),
            is_shape_tensor=bool(is_shape_tensor),
        )

    @classmethod
    def from_tensor(cls, tensor: Any) -> Input:
        """The shape, dtype and format of a NumPy array, a torch tensor or the like."""
        if not hasattr(tensor, "shape") or not hasattr(tensor, "dtype"):
            raise TypeError(f"A {type(tensor).__name__} has no shape and dtype.")
        return cls(tensor)

    @property
    def shapes(self) -> tuple[Shape, Shape, Shape]:
        return self.min_shape, self.opt_shape, self.max_shape

    @property
    def shape(self) -> Shape:
        """-1 where the extent varies."""
        return tuple(low if low == high else -1 for low, _, high in zip(*self.shapes))

    @property
    def is_dynamic(self) -> bool:
        return self.min_shape != self.max_shape

    def replace(self, **changes: Any) -> Input:
        return Input(**{**vars(self), **changes})

    def example_tensor(self, which: str = "opt", seed: int = 0) -> NDArray[Any]:
        """Seeded data of the "min", "opt" or "max" shape; float32 if there is no dtype."""
        from .examples import example

        if which not in ENDS:
            raise ValueError(f"which must be one of {ENDS}, not {which!r}.")
        return example(self, self.shapes[ENDS.index(which)], seed)

    def to_dict(self) -> dict[str, Any]:
        return plain({"shape": self.shape, **vars(self)})

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Input) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError("An Input cannot be changed. Use replace().")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Any, tuple[()]]:
        return partial(Input, **vars(self)), ()

    def __repr__(self) -> str:
        ends = [f"{end}_shape={shape}" for end, shape in zip(ENDS, self.shapes)]
        parts = ends if self.is_dynamic else [str(self.min_shape)]
        parts += [f"dtype={self.dtype.numpy_name!r}"] if self.dtype else []
        parts += [f"format={self.format.value!r}"] * (self.format != TensorFormat.CONTIGUOUS)
        parts += [f"tensor_domain={self.tensor_domain}"] * (self.tensor_domain != (0, 2))
        parts += ["is_shape_tensor=True"] * self.is_shape_tensor
        return f"Input({', '.join(parts)})"


def _shape(shape: Any) -> Shape:
    try:
        if isinstance(shape, (bytes, set, dict)):
            raise TypeError
        return tuple(map(operator.index, shape))
    except TypeError:
        raise TypeError(f"A shape is a sequence of integers, not {shape!r}.") from None


def _check_shapes(shapes: list[Shape], layout: TensorFormat, are_values: bool) -> None:
    rank = len(shapes[0])
    if any(len(shape) != rank for shape in shapes):
        raise ValueError("The min, opt and max shapes differ in rank: {}, {}, {}.".format(*shapes))
    if rank > MOST_RANK and not are_values:
        raise ValueError(f"The rank is {rank}, and TensorRT's limit is {MOST_RANK}.")
    if layout is TensorFormat.CHANNELS_LAST and (rank not in (4, 5) or are_values):
        raise ValueError(f"channels_last needs a data tensor of rank 4 or 5, not {rank}.")
    for axis, (low, best, high) in enumerate(zip(*shapes)):
        if low < 0 and not are_values:
            raise ValueError(f"Axis {axis} is {low}. For a dynamic axis give min, opt and max.")
        if not low <= best <= high:
            raise ValueError(f"Axis {axis} needs min <= opt <= max, not {low}, {best}, {high}.")
        if not -(2**63) <= low <= high < 2**63:
            raise ValueError(f"Axis {axis} does not fit in 64 bits.")


def _domain(domain: Iterable[float]) -> tuple[float, ...]:
    ends = tuple(map(float, domain))
    if len(ends) != 2 or not ends[0] < ends[1] or not all(map(math.isfinite, ends)):
        raise ValueError(f"tensor_domain needs two finite numbers with low < high, not {ends}.")
    return ends


def _format(layout: Any) -> TensorFormat:
    """Also takes torch's memory formats."""
    name = "contiguous" if layout is None else dtype_name(layout)
    return member(TensorFormat, name.removesuffix("_format").removesuffix("_3d"))


def channels_last_order(rank: int) -> tuple[int, ...]:
    """The axes as they lie in memory, outermost first."""
    return (0, *range(2, rank), 1)


def _format_of(tensor: Any) -> TensorFormat:
    shape = tuple(tensor.shape)
    strides = tensor.stride() if hasattr(tensor, "stride") else getattr(tensor, "strides", None)
    if strides is None or 0 in shape or _is_packed(shape, strides, range(len(shape))):
        return TensorFormat.CONTIGUOUS
    if len(shape) in (4, 5) and _is_packed(shape, strides, channels_last_order(len(shape))):
        return TensorFormat.CHANNELS_LAST
    raise ValueError(f"A tensor with the strides {strides} is not contiguous or channels-last.")


def _is_packed(shape: Shape, strides: Sequence[int], order: Iterable[int]) -> bool:
    """Strides may count bytes or elements."""
    axes = [axis for axis in order if shape[axis] > 1]
    return all(strides[a] == strides[b] * shape[b] for a, b in zip(axes, axes[1:]))
