"""Values as the dicts, lists and strings that JSON can hold."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, Flag
from typing import Any


def fields_dict(value: Any) -> dict[str, Any]:
    return dict(zip(value._fields, map(plain, value)))


def plain(value: Any) -> Any:
    if value is None or type(value) in (int, str, bool, float):
        return value
    if isinstance(value, Flag):
        return [member.name for member in type(value) if member.value and member in value]
    if isinstance(value, Enum):
        return value.name
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    return list(map(plain, value))
