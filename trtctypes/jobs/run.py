"""Running an engine on given or seeded data, timing it, and holding it against ONNX Runtime."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import EngineError, LibraryError
from ..text import printable
from ..values.examples import numpy_dtype
from ..values.feeds import converted, in_order
from ..values.input import Input, Shape
from ..values.network import TensorInfo
from ..values.run import Comparison
from ..values.shapes import match_names
from .arrays import Arrays

WARM_UP = 3  # the second call captures a graph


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
        if name not in feeds and name.removeprefix("__") not in feeds:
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


def latencies(session: Any, feeds: Arrays, iterations: int) -> dict[str, float]:
    seconds = []
    for _ in range(WARM_UP + iterations):
        start = time.perf_counter()
        session.run(feeds)
        seconds.append(time.perf_counter() - start)
    return {f"p{n}": float(np.percentile(seconds[WARM_UP:], n)) * 1e3 for n in (50, 90, 99)}


def described(arrays: Arrays, tensors: Sequence[TensorInfo]) -> tuple[TensorInfo, ...]:
    return tuple(tensor._replace(shape=arrays[tensor.name].shape) for tensor in tensors)


def onnx_runtime() -> Any:
    try:
        import onnxruntime
    except ImportError:
        raise LibraryError(
            "Comparing needs ONNX Runtime: pip install 'trtctypes[compare]'"
        ) from None
    return onnxruntime


def compare(
    model: str, feeds: Arrays, outputs: Arrays, rtol: float, atol: float
) -> tuple[Comparison, ...]:
    runtime = onnx_runtime()
    options = runtime.SessionOptions()
    options.log_severity_level = 4
    try:
        session = runtime.InferenceSession(model, options, ["CPUExecutionProvider"])
        inputs = {}
        for each in session.get_inputs():
            array = feeds[each.name if each.name in feeds else f"__{each.name}"]
            inputs[each.name] = array.astype(float) if each.type == "tensor(double)" else array
        wanted = dict(zip(outputs, session.run(list(outputs), inputs)))
    except Exception as error:  # its exceptions have no base class of their own
        raise EngineError(f"ONNX Runtime cannot run the model: {printable(str(error))}") from None
    return tuple(_compare(name, outputs[name], wanted[name], rtol, atol) for name in outputs)


def _compare(
    name: str, found: NDArray[Any], wanted: NDArray[Any], rtol: float, atol: float
) -> Comparison:
    if found.shape != wanted.shape:
        return Comparison(name, False, None)
    ours, theirs = found.astype(float), wanted.astype(float)
    differ = (ours != theirs) & ~(np.isnan(ours) & np.isnan(theirs))
    largest = float(np.abs(ours[differ] - theirs[differ]).max(initial=0))
    if wanted.dtype.kind in "biu":
        agrees = np.array_equal(found, wanted)
    else:
        agrees = np.allclose(ours, theirs, rtol, atol, equal_nan=True)
    return Comparison(name, bool(agrees), largest if np.isfinite(largest) else None)
