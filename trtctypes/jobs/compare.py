"""Holding an engine's outputs against ONNX Runtime's."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import EngineError, LibraryError
from ..text import printable
from ..values.profiles import with_names
from ..values.run import Comparison
from .arrays import Arrays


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
        types = {each.name: each.type for each in session.get_inputs()}
        inputs = {
            name: array.astype(float) if types.get(name) == "tensor(double)" else array
            for name, array in with_names(feeds, list(feeds), list(types)).items()
        }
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
