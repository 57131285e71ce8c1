"""What a file is, when it is not a binary ONNX model."""

from __future__ import annotations

import re

from ..memory import Blob
from ..text import printable
from . import wire

_SIGNATURES = {
    rb"version https://git-lfs": "a Git LFS pointer, not the model. Fetch it with `git lfs pull`",
    rb"(?is)(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|body|\?xml)": (
        "a web page (HTML), not a model. Download the raw file"
    ),
    rb"PK\x03\x04": "a zip archive, such as a PyTorch checkpoint. Unpack it or export it to ONNX",
    rb"\x1f\x8b|\xfd7zXZ|\x28\xb5\x2f\xfd|BZh\d": "a compressed file. Unpack it first",
    rb"[fpv]trt": "a TensorRT engine or cache, not an ONNX model",
    rb"(?s).{4}\0{4}\{\"": "a safetensors file, which has weights and no graph. Export it to ONNX",
    rb"(?s).{4}ORTM": "in ONNX Runtime's own format. Use the .onnx file that it came from",
    rb"(?s).{4}TFL3": "a TensorFlow Lite model. Convert it to ONNX",
    rb"GGUF": "a GGUF model. Convert it to ONNX",
    rb"\x89HDF": "an HDF5 file, such as a Keras model. Convert it to ONNX",
    rb"\x80[\x02-\x05]": "a Python pickle, such as a PyTorch checkpoint. Export it to ONNX",
    rb"\x93NUMPY": "a NumPy array, not a model",
}
_TEXT_FORMATS = {
    "json": rb'\{\s*"(ir_?[vV]ersion|graph|producer_?[nN]ame|opset_?[iI]mport)"',
    "onnxtxt": rb"<\s*\w+\s*:",
    "textproto": rb"(ir_version|producer_\w+|domain|model_version|doc_string|graph|opset_import)"
    rb"\s*[:{]",
}
_LEADING_SPACE = rb"(\xef\xbb\xbf)?(\s|#[^\n]*\n)*"


def from_other_format(data: Blob, failure: wire.Malformed | None) -> bytes:
    """The binary form of a model saved as text. For anything else, raises with what it is.

    `failure` is why the data did not decode; None if it did, but held no graph.
    """
    head = bytes(data[:4096])
    if not head:
        raise wire.Unreadable("is empty")
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, head):
            raise wire.Unreadable(f"is {kind}")
    for form, start in _TEXT_FORMATS.items():
        if re.match(_LEADING_SPACE + start, head):
            return _from_text(data, form)
    if head[0] != 8:  # the tag of ir_version, which exporters write first
        raise wire.Unreadable("is not an ONNX model")
    if isinstance(failure, wire.Truncated):
        raise wire.Unreadable(
            f"is truncated: it ends in the middle of the model, after {len(data)} bytes. "
            "Download or export it again"
        )
    raise failure or wire.Unreadable("has no graph")


def _from_text(data: Blob, form: str) -> bytes:
    import onnx
    from google.protobuf import json_format, text_format

    problems = (json_format.ParseError, text_format.ParseError, onnx.parser.ParseError)
    try:
        text = str(data, "utf-8-sig")
        if form == "onnxtxt":
            return onnx.parser.parse_model(text).SerializeToString()
        parse = json_format.Parse if form == "json" else text_format.Parse
        return parse(text, onnx.ModelProto()).SerializeToString()
    except (*problems, UnicodeDecodeError, RecursionError) as error:
        detail = printable(str(error)[:200])
        raise wire.Unreadable(f"is a model in text format with a mistake: {detail}") from None
