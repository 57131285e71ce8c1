"""The DLTensor inside a DLPack capsule."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p
from typing import Any

CUDA, CUDA_MANAGED = 2, 13
_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_OTHER_TYPES = {6: "bool", 10: "float8_e4m3fn", 14: "float8_e8m0fnu"}


class DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", c_uint64),
        ("device_type", c_int32),
        ("device", c_int32),
        ("rank", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )

    @property
    def dtype_name(self) -> str:
        return _OTHER_TYPES.get(self.code) or f"{_KINDS.get(self.code, 'unknown')}{self.bits}"

    def set_dtype(self, name: str) -> None:
        """The new type must have the size of the old."""
        codes = {f"{kind}{self.bits}": code for code, kind in _KINDS.items()}
        self.code = {**codes, **{each: code for code, each in _OTHER_TYPES.items()}}[name]


def tensor_in(capsule: Any) -> DLTensor:
    """The capsule must outlive the result."""
    get = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, c_char_p)
    return DLTensor.from_address(
        get(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
    )
