"""Writing the shapes that a caller gives into a model's inputs."""

from __future__ import annotations

from collections.abc import Sequence

from ..onnxfile.graph import Model, Type, names_of, shape_of
from ..text import decode
from ..values.enums import DataType
from ..values.network import TensorInfo
from ..values.profiles import Inputs, as_input, by_name, resolve


def declare_ranks(model: Model, profiles: Sequence[Inputs]) -> dict[bytes, Type]:
    """Give a shape to each input that declares no rank. Returns their new types."""
    values = {decode(value.name): value for value in model.graph.true_inputs()}
    unranked = {name: value for name, value in values.items() if value.type[1] is None}
    named = [by_name(inputs, list(values)) for inputs in profiles] if unranked else []
    types: dict[bytes, Type] = {}
    for name, value in unranked.items():
        shapes = [end for each in named if name in each for end in as_input(each[name]).shapes]
        if shapes and value.type[0]:
            dims = tuple(axis[0] if len(set(axis)) == 1 else None for axis in zip(*shapes))
            types[value.name] = value.type[0], dims
    model.retype_inputs(types)
    return types


def fix_extents(model: Model, inputs: Inputs) -> dict[bytes, Type]:
    """Make static each dynamic extent that is given one value. Returns the changed types."""
    types = declare_ranks(model, [inputs])
    values, tensors = model.graph.true_inputs(), []
    for value in values:
        dims = value.type[1] or ()
        shape, names = shape_of(dims), names_of(dims)
        tensors.append(TensorInfo(decode(value.name), shape, DataType.FLOAT, names, False))
    for value, spec in zip(values, resolve(tensors, inputs).values()):
        element, old = value.type
        new = tuple(extent if extent >= 0 else dim for extent, dim in zip(spec.shape, old or ()))
        if old and new != old:
            types[value.name] = element, new
    model.retype_inputs(types)
    return types
