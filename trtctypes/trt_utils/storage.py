"""A whole ModelProto from a file, and back into one."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

import onnx

from ..onnxfile import wire
from ..onnxfile.graph import Model
from ..onnxfile.source import serialize_without
from ..onnxfile.tensors import read_tensor
from ..paths import replacing
from .protos import graphs

PAGE = 4096


def load(model: Model) -> tuple[onnx.ModelProto, int]:
    """The model as its file has it, with its external data, and its size in bytes."""
    proto, size = onnx.ModelProto(), len(model.data)
    proto.ParseFromString(model.data)
    model.files.release_pages()
    for tensor in _tensors(proto) if model.files.has_external_data else ():
        if tensor.data_location == onnx.TensorProto.EXTERNAL:
            data = read_tensor(tensor.SerializeToString(), model.files).data or b""
            tensor.raw_data, size = bytes(data), size + len(data)
            tensor.ClearField("external_data")
            tensor.data_location = onnx.TensorProto.DEFAULT
            model.files.release_pages()
    return proto, size


def save(proto: onnx.ModelProto, path: str, external: bool, inputs: list[str]) -> None:
    with replacing(path, inputs) as file:
        if not external:
            file.write(proto.SerializeToString())
            return
        hollow = onnx.ModelProto.FromString(serialize_without(proto, "graph"))
        hollow.graph.ParseFromString(serialize_without(proto.graph, "initializer"))
        with replacing(f"{path}_data", inputs) as data:
            for tensor in proto.graph.initializer:
                raw, entry = tensor.raw_data, hollow.graph.initializer.add()
                if len(raw) < wire.LARGE // 4:
                    entry.CopyFrom(tensor)
                    continue
                entry.name, entry.data_type = tensor.name, tensor.data_type
                entry.dims.extend(tensor.dims)
                entry.data_location = onnx.TensorProto.EXTERNAL
                offset = data.seek(-data.tell() % PAGE, os.SEEK_CUR)
                place = {"location": f"{os.path.basename(path)}_data", "offset": offset}
                for key, value in {**place, "length": data.write(raw)}.items():
                    entry.external_data.add(key=key, value=str(value))
            file.write(hollow.SerializeToString())
            file.flush()  # so that a full disk is found before either file is renamed


def _tensors(proto: onnx.ModelProto) -> Iterator[Any]:
    for graph in (each for root in (proto.graph, *proto.functions) for each in graphs(root)):
        yield from getattr(graph, "initializer", ())
        yield from (each.t for node in graph.node for each in node.attribute if each.HasField("t"))
