"""From whatever a caller passes as a model to a Model."""

from __future__ import annotations

import os
import sys
from typing import IO, TYPE_CHECKING, Any, Union

from ..memory import Blob, immutable, pin
from ..paths import Path, full_path
from ..text import quote
from . import schema, wire
from .external import ModelFiles
from .files import SMALL_FILE
from .graph import Model
from .reader import Reader
from .tensors import Tensor

if TYPE_CHECKING:
    import onnx

ModelSource = Union[Path, bytes, bytearray, memoryview, IO[bytes], "onnx.ModelProto", Model]


def read_model(source: ModelSource, model_path: Path | None = None) -> Model:
    """Raises Unreadable, with a whole sentence, for what is no model.

    `model_path` says where external data is, if that is not beside the model's file.
    """
    if isinstance(source, Model):
        return source
    is_path = isinstance(source, (str, os.PathLike))
    label = quote(os.fsdecode(source)) if is_path else "The model"  # type: ignore[arg-type]
    place = model_path if model_path is not None else source if is_path else file_name(source)
    reader = Reader(ModelFiles(None if place is None else full_path(place)))  # type: ignore[arg-type]
    try:
        if is_path:
            file = reader.files.open(full_path(source))  # type: ignore[arg-type]
            return _read(file.use(0, len(file.data)), reader, label)
        if is_model_proto(source):
            return _read_proto(source, reader, label)
        return _read(read_bytes(source), reader, label)
    except wire.Unreadable as error:
        reader.files.close()
        raise wire.Unreadable(sentence(label, error)) from None


def sentence(label: str, error: wire.Unreadable) -> str:
    return f"{label} {'is damaged: ' if isinstance(error, wire.Malformed) else ''}{error}."


def is_model_proto(source: object) -> bool:
    return "onnx" in sys.modules and isinstance(source, sys.modules["onnx"].ModelProto)


def read_bytes(source: Any) -> bytes:
    """The content of a buffer, or the rest of a binary stream."""
    try:
        return immutable(source)
    except TypeError:
        data = source.read() if hasattr(source, "read") and not hasattr(source, "encoding") else 0
    if not isinstance(data, (bytes, bytearray)):
        kind = type(source).__name__
        raise TypeError(f"Expected a path, a bytes-like object or a binary file, not {kind}.")
    return bytes(data)


def file_name(source: object) -> str | None:
    name = getattr(source, "name", None)
    return name if isinstance(name, str) and os.path.isfile(name) else None


def _read(data: Blob, reader: Reader, label: str) -> Model:
    if len(data) > wire.MOST_BYTES:
        raise wire.Unreadable(
            f"has {len(data)} bytes in one piece, over the 2 GiB that the ONNX format allows. "
            "Save it with external data"
        )
    data = _viewed(data)
    fields, failure = {}, None
    try:
        fields = wire.decode(data)
    except wire.Malformed as error:
        failure = error
    if schema.MODEL_GRAPH not in fields:
        from .identify import from_other_format

        return _read(from_other_format(data, failure), reader, label)
    graph = reader.graph(wire.message(fields, schema.MODEL_GRAPH))
    del fields[schema.MODEL_GRAPH]
    model = Model(graph, fields, reader.files, label)
    model.data = data
    if reader.verbatim:
        model.original = bytes(data)
    if schema.MODEL_FUNCTION in fields:
        from .functions import inline_functions

        inline_functions(model, reader)
    return model


def _viewed(data: Blob) -> Blob:
    """Large data as a view, so that its parts are not copied. Small data is quicker as bytes."""
    return pin(data) if len(data) >= SMALL_FILE else data


def _read_proto(proto: Any, reader: Reader, label: str) -> Model:
    """Serializing a whole model is slow and ends at 2 GiB, so its weights are taken one by one."""
    if not proto.HasField("graph"):
        raise wire.Unreadable("has no graph")
    graph = wire.field(schema.MODEL_GRAPH, serialize_without(proto.graph, "initializer"))
    model = _read(serialize_without(proto, "graph") + graph, reader, label)
    for each in proto.graph.initializer:
        raw = each.raw_data if each.data_location != schema.EXTERNAL else b""
        if len(raw) < wire.LARGE:
            tensor = reader.tensor(_viewed(each.SerializeToString()))
        else:
            tensor = Tensor(raw_name(each.name), each.data_type, list(each.dims)).holding(raw)
        model.graph.initializers.append(tensor)
        model.original = None
    return model


def raw_name(name: str | bytes) -> bytes:
    """Protobuf gives a name that is not UTF-8 as bytes."""
    return name.encode() if isinstance(name, str) else name


def serialize_without(message: Any, left_out: str) -> bytes:
    kept = {field.name: value for field, value in message.ListFields() if field.name != left_out}
    return type(message)(**kept).SerializeToString()
