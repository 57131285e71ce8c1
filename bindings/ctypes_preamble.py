"""The names that ctypesgen's output expects, in place of its far larger stock preamble."""

from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_int,
    c_int32,
    c_int64,
    c_size_t,
    c_uint,
    c_ulonglong,
)

String = c_char_p
_variadic_function = None  # imported by the generated module; the shim has no such function

__all__ = [
    "POINTER",
    "String",
    "Structure",
    "c_bool",
    "c_char_p",
    "c_int",
    "c_int32",
    "c_int64",
    "c_size_t",
    "c_uint",
    "c_ulonglong",
]
