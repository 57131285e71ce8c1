"""A model in protobuf's text format."""

from __future__ import annotations

from ..memory import Blob
from .graph import Model
from .tensors import Tensor
from .writer import encode_model


def as_text(model: Model, with_weights: bool) -> bytes:
    import onnx
    from google.protobuf import text_format

    def hollow(tensor: Tensor) -> list[Blob]:
        return Tensor(tensor.name, tensor.element, tensor.dims).encode()

    data = encode_model(model, model.graph, Tensor.encode if with_weights else hollow)
    return text_format.MessageToBytes(onnx.ModelProto.FromString(data))
