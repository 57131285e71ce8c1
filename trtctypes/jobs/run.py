"""Running an engine on given or seeded data, and timing it."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..onnxfile import schema
from ..onnxfile.graph import Model
from ..values.examples import numpy_dtype
from ..values.feeds import converted, in_order
from ..values.input import Input, Shape
from ..values.network import TensorInfo
from ..values.profiles import with_names
from ..values.run import RunReport
from ..values.shapes import match_names
from .arrays import Arrays, load_arrays
from .opening import Built
from .session import Session

WARM_UP = 3  # the second call captures a graph
_SHAPE_TYPES = {schema.INT32: np.int32, schema.INT64: np.int64}


class Data(NamedTuple):
    """Where the inputs come from: files, and for the rest a seed."""

    files: Iterable[str]
    shapes: Mapping[str, Shape]
    domains: Mapping[str, tuple[float, float]]
    seed: int


def run(
    source: Built | Model, data: Data, iterations: int, **options: Any
) -> tuple[RunReport, Arrays, Arrays]:
    """Returns the inputs and the outputs too. `options` are those of Session."""
    given = None
    if isinstance(source, Model):
        given = load_arrays(data.files, source.input_names())
        examples = shapes_to_build(source, given)
        options["profiles"] = [{**examples, **each} for each in options.get("profiles") or [{}]]
    with Session(source, **options) as session:
        old, new = session._model_names, session._names
        given = load_arrays(data.files, old) if given is None else given
        shapes, domains = with_names(data.shapes, old, new), with_names(data.domains, old, new)
        given = with_names(given, old, new)
        feeds = complete_feeds(session.profiles, given, shapes, domains, data.seed)
        feeds = fitted(feeds, session.inputs)
        outputs = session.run(feeds)
        sides = _described(feeds, session.inputs), _described(outputs, session.outputs)
        latency = _latencies(session, feeds, iterations)
        return RunReport(session.gpu, *sides, iterations, latency, ()), feeds, outputs


def shapes_to_build(model: Model, given: Arrays) -> dict[str, Any]:
    """An array gives its shape. One that could be a shape tensor may have to give its values."""
    shapes: dict[str, Any] = {name: array.shape for name, array in given.items()}
    for name, value in zip(model.input_names(), model.graph.true_inputs()):
        array, dtype = given.get(name), _SHAPE_TYPES.get(value.type[0])
        if array is not None and dtype and array.ndim < 2:
            shapes[name] = converted(name, array, np.dtype(dtype))
    return shapes


def complete_feeds(
    profiles: Sequence[Mapping[str, Input]],
    given: Arrays,
    shapes: Mapping[str, Shape],
    domains: Mapping[str, tuple[float, float]],
    seed: int,
) -> Arrays:
    """The given arrays, and example data for the other inputs.

    An input with no shape given copies one that has the same range, or else takes its opt shape.
    """
    specs, names = profiles[0], list(profiles[0])
    shapes, domains = match_names(shapes, names), match_names(domains, names)
    known = {**shapes, **{name: array.shape for name, array in given.items() if name in specs}}
    alike = {specs[n].shapes: shape for n, shape in known.items() if not specs[n].is_shape_tensor}
    feeds = dict(given)
    for position, (name, spec) in enumerate(specs.items()):
        if name not in feeds:
            shape = shapes.get(name, alike.get(spec.shapes, spec.opt_shape))
            ends = dict.fromkeys(("min_shape", "opt_shape", "max_shape"), shape)
            fixed = spec.replace(**ends, tensor_domain=domains.get(name, spec.tensor_domain))
            feeds[name] = fixed.example_tensor(seed=seed + position)
    return dict(zip(names, in_order(feeds, names)))


def fitted(feeds: Arrays, tensors: Sequence[TensorInfo]) -> Arrays:
    """The arrays in the engine's types. A scalar shape tensor's example has one axis too many."""
    arrays = {t.name: converted(t.name, feeds[t.name], numpy_dtype(t.dtype)) for t in tensors}
    scalars = [t.name for t in tensors if t.shape == () and arrays[t.name].shape == (1,)]
    return {**arrays, **{name: arrays[name].reshape(()) for name in scalars}}


def _latencies(session: Session, feeds: Arrays, iterations: int) -> dict[str, float]:
    seconds = []
    for _ in range(WARM_UP + iterations):
        start = time.perf_counter()
        session.run(feeds)
        seconds.append(time.perf_counter() - start)
    return {f"p{n}": float(np.percentile(seconds[WARM_UP:], n)) * 1e3 for n in (50, 90, 99)}


def _described(arrays: Arrays, tensors: Sequence[TensorInfo]) -> tuple[TensorInfo, ...]:
    return tuple(tensor._replace(shape=arrays[tensor.name].shape) for tensor in tensors)
