"""Protocol Buffers framing, read without copying large values.

A tag is a field number and a wire type, as on the wire. A value of LARGE bytes or more is a
memoryview if its message is one; every other length-delimited or fixed value is bytes.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..memory import Blob

LARGE = 4096
MOST_BYTES = 2**31 - 1  # of one message
VARINT, FIXED64, BYTES, GROUP, GROUP_END, FIXED32 = range(6)

Fields = dict[int, list[Any]]


class Unreadable(Exception):
    """The input cannot be taken as a model at all. The message says why."""


class Malformed(Unreadable):
    """Bytes that are no protobuf message."""


class Truncated(Malformed):
    """A message that ends inside a field."""


def read_varint(data: Blob, position: int) -> tuple[int, int]:
    value = 0
    for shift in range(0, 70, 7):
        byte = data[position]
        position += 1
        value |= (byte & 127) << shift
        if byte < 128:
            return value & 0xFFFFFFFFFFFFFFFF, position
    raise Malformed("a number runs past 64 bits")


def decode(data: Blob, fields: Fields | None = None) -> Fields:
    """The values of each tag, in order. With `fields`, they are merged into it."""
    if fields is None:
        fields = {}
    position, end, is_view = 0, len(data), type(data) is not bytes
    groups: list[int] = []
    value: Any
    try:
        while position < end:
            tag = data[position]
            position += 1
            if not 7 < tag < 128:
                tag, position = read_varint(data, position - 1)
                if not 7 < tag < 1 << 32:
                    raise Malformed("a field has an impossible number")
            kind = tag & 7
            if kind == 2 or kind == 0:
                value = data[position]
                position += 1
                if value > 127:
                    value, position = read_varint(data, position - 1)
                if kind:
                    start = position
                    position += value
                    value = data[start:position]
                    if is_view and position - start < LARGE:
                        value = value.tobytes()
            elif kind in (FIXED32, FIXED64):
                start = position
                position += 4 if kind == FIXED32 else 8
                value = bytes(data[start:position])
            elif kind == GROUP:  # ONNX has none, so it is an unknown field to skip
                groups.append(tag)
            elif kind == GROUP_END and groups and groups.pop() == tag - 1:
                continue
            else:
                raise Malformed("a field has an impossible type")
            if groups:
                continue
            if tag not in fields:
                fields[tag] = [value]
                continue
            append = fields[tag].append
            append(value)
            if kind == 2 and tag < 128:  # a run of short values, as a graph's nodes are
                while position < end and data[position] == tag and data[position + 1] < 128:
                    start = position + 2
                    position = start + data[position + 1]
                    value = data[start:position]
                    append(value.tobytes() if is_view else value)
    except IndexError:
        raise Truncated("it ends inside a field") from None
    if position > end or groups:
        raise Truncated("it ends inside a field")
    return fields


def message(fields: Fields, tag: int) -> Fields:
    """A singular embedded message. Protobuf merges the parts of one that occurs twice."""
    merged: Fields = {}
    for part in fields.get(tag, ()):
        decode(part, merged)
    return merged


def string(fields: Fields, tag: int) -> bytes:
    return bytes(fields[tag][-1]) if tag in fields else b""


def integer(fields: Fields, tag: int) -> int:
    return signed(fields[tag][-1]) if tag in fields else 0


def signed(value: int) -> int:
    return value - (1 << 64) if value >> 63 else value


def repeated(data: Blob, fields: Fields, packed: int, single: int) -> list[Any]:
    """A repeated scalar's runs and single values, in order. `fields` is `data`, decoded."""
    if packed not in fields or single not in fields:
        return fields.get(packed) or fields.get(single, [])
    both: list[Any] = []
    decode(data, {packed: both, single: both})
    return both


def integers(values: Iterable[Any]) -> list[int]:
    """The numbers in a repeated varint field."""
    numbers = []
    for value in values:
        if isinstance(value, int):
            numbers.append(signed(value))
            continue
        if len(value) and value[-1] > 127:
            raise Malformed("a list ends inside a number")
        position = 0
        while position < len(value):
            number, position = read_varint(value, position)
            numbers.append(signed(number))
    return numbers


_ONE_BYTE = [bytes([value]) for value in range(128)]


def varint(value: int) -> bytes:
    if 0 <= value < 128:
        return _ONE_BYTE[value]
    value &= 0xFFFFFFFFFFFFFFFF
    return bytes([value & 127 | 128]) + varint(value >> 7)


def field(tag: int, value: Blob | int) -> bytes:
    if isinstance(value, int):
        return varint(tag) + varint(value)
    return b"".join((varint(tag), varint(len(value)) if tag & 7 == BYTES else b"", value))


def framed(tag: int, parts: list[Blob]) -> list[Blob]:
    """An embedded message, left in parts so that its bytes are copied only once."""
    return [varint(tag) + varint(sum(map(len, parts))), *parts]


def encode(fields: Fields, without: Iterable[int] = ()) -> list[Blob]:
    return [field(tag, each) for tag in sorted(fields.keys() - without) for each in fields[tag]]
