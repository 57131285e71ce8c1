"""TensorProto: where a tensor's values are, and whether there are as many as it declares."""

from __future__ import annotations

import sys
from math import prod

from ..memory import Blob
from . import schema, wire
from .external import BadData, ModelFiles
from .schema import ELEMENTS, TENSOR_DIM, TENSOR_DIMS, TENSOR_ELEMENT, TENSOR_NAME, TENSOR_RAW

MOST_RANK = 8
FLOAT32_MAX = 3.4028235677973366e38  # the largest value that rounds to a finite float32
_CONTINUATION_BYTES = bytes(range(128, 256))
_BELOW_FLOAT32_MAX = bytes(byte for byte in range(256) if byte & 127 < 0x47)  # a double's top byte
_SINGLE_VALUE = {schema.FLOATS: wire.FIXED32, schema.DOUBLES: wire.FIXED64}


class Tensor:
    """`data` is the values as raw_data would hold them, or None where they are varints.

    `encoded` is the message as it came, if that can be passed on. `problem` completes a sentence
    that says why the tensor is unusable. `external` has its external_data entries.
    """

    __slots__ = ("data", "dims", "element", "encoded", "external", "name", "problem")

    def __init__(
        self,
        name: bytes,
        element: int,
        dims: list[int],
        data: Blob | None = None,
        encoded: Blob | None = None,
    ) -> None:
        self.name = name
        self.element = element
        self.dims = dims
        self.data = data
        self.encoded = encoded
        self.problem = ""
        self.external: dict[bytes, bytes] | None = None

    @property
    def size(self) -> int:
        """The bytes that its values take."""
        return (prod(self.dims) * ELEMENTS[self.element].bits + 7) // 8

    @property
    def is_large(self) -> bool:
        return self.data is not None and len(self.data) >= wire.LARGE

    def judge_type(self) -> str:
        """What is wrong with its element type or shape, whatever values it may hold."""
        if self.element not in ELEMENTS or not ELEMENTS[self.element].bits:
            return f"holds {schema.element_name(self.element)} values, which TensorRT lacks"
        if len(self.dims) > MOST_RANK:
            return f"has rank {len(self.dims)}, and TensorRT's limit is {MOST_RANK}"
        if self.dims and min(self.dims) < 0:
            return f"has a negative extent in its shape {self.dims}"
        return ""

    def renamed(self, name: bytes) -> Tensor:
        encoded = None
        if self.data is None and self.encoded is not None:
            encoded = b"".join((self.encoded, wire.field(TENSOR_NAME, name)))  # the last one wins
        twin = Tensor(name, self.element, self.dims, self.data, encoded)
        twin.problem, twin.external = self.problem, self.external
        return twin

    def holding(self, data: Blob) -> Tensor:
        """This tensor with other values."""
        twin = Tensor(self.name, self.element, self.dims, data)
        twin.problem = twin.judge_type() or _judge_values(twin)
        return twin

    def encode_type(self) -> list[Blob]:
        return wire.encode({TENSOR_DIM: self.dims, TENSOR_ELEMENT: [self.element]})

    def encode(self, external: dict[bytes, bytes] | None = None) -> list[Blob]:
        """The message with its values inline, or with these external_data entries instead."""
        if self.encoded is not None and external is None:
            return [self.encoded]
        parts = [*self.encode_type(), wire.field(TENSOR_NAME, self.name)]
        if external is None:
            return parts if self.data is None else parts + wire.framed(TENSOR_RAW, [self.data])
        for key, value in external.items():
            entry = wire.field(schema.ENTRY_KEY, key) + wire.field(schema.ENTRY_VALUE, value)
            parts.append(wire.field(schema.TENSOR_EXTERNAL, entry))
        return [*parts, wire.field(schema.TENSOR_LOCATION, schema.EXTERNAL)]


def read_tensor(encoded: Blob, files: ModelFiles) -> Tensor:
    fields = wire.decode(encoded)
    dims = wire.integers(wire.repeated(encoded, fields, TENSOR_DIMS, TENSOR_DIM))
    name, element = wire.string(fields, TENSOR_NAME), wire.integer(fields, TENSOR_ELEMENT)
    tensor = Tensor(name, element, dims, None, encoded)
    tensor.problem = tensor.judge_type()
    if tensor.problem:
        return tensor
    try:
        if wire.integer(fields, schema.TENSOR_LOCATION) == schema.EXTERNAL:
            _read_external(tensor, fields, files)
        elif TENSOR_RAW in fields and len(fields[TENSOR_RAW][-1]):
            tensor.data = fields[TENSOR_RAW][-1]
        else:
            _read_typed(tensor, encoded, fields)
        tensor.problem = _judge_values(tensor)
    except BadData as problem:
        tensor.problem = str(problem)
    return tensor


def _read_external(tensor: Tensor, fields: wire.Fields, files: ModelFiles) -> None:
    entries = {
        wire.string(entry, schema.ENTRY_KEY): wire.string(entry, schema.ENTRY_VALUE)
        for entry in map(wire.decode, fields.get(schema.TENSOR_EXTERNAL, ()))
    }
    tensor.encoded = None
    tensor.data = files.external(entries, tensor.size)
    tensor.external = {
        b"location": entries[b"location"].replace(b"\\", b"/"),
        b"offset": entries.get(b"offset") or b"0",
        b"length": b"%d" % tensor.size,
    }


def _read_typed(tensor: Tensor, encoded: Blob, fields: wire.Fields) -> None:
    _, bits, packed = ELEMENTS[tensor.element]
    single = packed & ~7 | _SINGLE_VALUE.get(packed, wire.VARINT)
    runs = wire.repeated(encoded, fields, packed, single)
    if packed in _SINGLE_VALUE:
        tensor.data = runs[0] if len(runs) == 1 else b"".join(runs)
    elif bits <= 8 and tensor.element not in (schema.INT8, schema.BOOL):
        # NVIDIA's parser would take the bytes of these int32 values for the elements.
        tensor.data, tensor.encoded = bytes([each & 255 for each in wire.integers(runs)]), None
    else:
        held = sum(
            1 if isinstance(run, int) else len(bytes(run).translate(None, _CONTINUATION_BYTES))
            for run in runs
        )
        if held != prod(tensor.dims):
            raise BadData(f"declares {prod(tensor.dims)} values and holds {held}")


def _judge_values(tensor: Tensor) -> str:
    if tensor.data is None:
        return ""
    name, bits, _ = ELEMENTS[tensor.element]
    held = len(tensor.data)
    if held != tensor.size:
        return (
            f"declares {prod(tensor.dims)} {name} values ({tensor.size} bytes) "
            f"and holds {held * 8 // bits} ({held} bytes)"
        )
    if tensor.element == schema.FLOAT64 and held:
        view = memoryview(tensor.data)
        if bytes(view[7::8]).translate(None, _BELOW_FLOAT32_MAX):
            # Infinity and the largest double stand for "no bound", and keep that meaning.
            lost = sum(FLOAT32_MAX <= abs(each) < sys.float_info.max for each in view.cast("d"))
            if lost:
                return f"has {lost} float64 values too large for float32, which TensorRT uses"
    return ""
