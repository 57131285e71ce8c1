"""Deciding each tensor's type from the model, ONNX's inference and TensorRT."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ..native.library import library
from ..onnxfile.graph import Model, Type
from ..onnxfile.inference import UNKNOWN, infer_model, merged
from ..onnxfile.schema import FLOAT64
from ..text import decode
from ..values.enums import DataType
from .analysis import UNNAMED, TensorTable


class Types:
    """TensorRT knows the most about extents. ONNX knows the types that TensorRT narrows, and the
    names of dynamic extents. Without a `model`, TensorRT's types are taken as they are.

    `shared` are the names that separate_names returned.
    """

    def __init__(self, table: TensorTable, model: Model | None, shared: set[str]) -> None:
        self._table = table
        self._shared = shared
        self._model = model
        self._weights = {decode(n): t for n, t in model.graph.weights().items()} if model else {}
        self._narrowed = model is not None and (
            not library().always_strongly_typed
            or bool(model.float64)
            or any(value.type[0] == FLOAT64 for value in model.graph.inputs)
        )

    @cached_property
    def _inferred(self) -> dict[str, Type]:
        inferred = infer_model(self._model) if self._model else {}
        return {decode(name): each for name, each in inferred.items()}

    def of(self, name: str, suffix: str, declared: Type) -> Type:
        """`suffix` is that of the tensor's subgraph."""
        name += suffix * (name in self._shared)
        if name in self._weights:
            return self._weights[name].element, tuple(self._weights[name].dims)
        element, dims = _from_entry(self._table[name]) if name in self._table else UNKNOWN
        own = declared
        if self._narrowed or dims is None or None in dims:
            own = merged(declared, self._inferred.get(name, UNKNOWN))
        if dims is None or own[1] is None or len(dims) != len(own[1]):
            return own[0] or element, own[1] if dims is None else dims
        # A declared extent may be left from before an input became dynamic, so only names count.
        return own[0] or element, tuple(
            old if isinstance(old, bytes) and not isinstance(new, int) else new
            for new, old in zip(dims, own[1])
        )


def _from_entry(entry: dict[str, Any]) -> Type:
    """Also takes the entries of ModelOpt's get_custom_layers."""
    dtype, shape = entry.get("dtype"), entry.get("shape")
    element = 0 if dtype in (None, DataType.UNKNOWN) else DataType.of(dtype).onnx_type
    return element, None if shape is None else tuple(
        None if isinstance(dim, bytes) and dim.startswith(UNNAMED.encode()) else dim
        for dim in map(to_dim, shape)
    )


def to_dim(dim: Any) -> int | bytes | None:
    if isinstance(dim, str):
        return dim.encode() or None
    return None if dim is None or dim < 0 else int(dim)
