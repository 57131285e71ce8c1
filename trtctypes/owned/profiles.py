"""Putting Inputs into effect on a network and a builder config."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..errors import NotSupportedError, ProfileError
from ..native.library import library
from ..native.shim import c, to_dims
from ..text import quote
from ..values.enums import DataType, TensorFormat
from ..values.input import ENDS, Input
from ..values.network import TensorInfo
from ..values.profiles import Inputs, Profile, resolve, with_names
from .base import Call
from .content import PARSED
from .network import Network
from .snapshot import native_inputs, read_inputs

if TYPE_CHECKING:
    from .config import BuilderConfig


def add_profile(call: Call, config: BuilderConfig, network: Network, inputs: Inputs) -> Profile:
    model = network._content.held("add a profile", PARSED)
    tensors = list(read_inputs(network._pointer).values())
    if isinstance(inputs, Mapping):
        inputs = with_names(inputs, model.input_names(), [tensor.name for tensor in tensors])
    profile = resolve(tensors, inputs)
    for tensor in tensors:
        _check(tensor, profile[tensor.name], network, config._profiles)
    native = call.created(c.trtshim_builder_profile(config._builder), "a profile")
    ranged = False
    for pointer, tensor in zip(native_inputs(network._pointer), tensors):
        spec = profile[tensor.name]
        _apply_type(pointer, tensor, spec)
        if tensor.is_dynamic or tensor.is_shape_tensor:
            ranged = True
            if not _set_range(native, c.trtshim_tensor_name(pointer), spec):
                raise call.failure(ProfileError, f"Input {quote(tensor.name)} cannot be {spec}")
    if ranged and c.trtshim_config_add_profile(config._pointer, native) < 0:
        raise call.failure(ProfileError, "The profile was refused")
    return profile


def _check(tensor: TensorInfo, spec: Input, network: Network, earlier: list[Profile]) -> None:
    name, dtype = quote(tensor.name), spec.dtype or tensor.dtype
    for other in (profile.get(tensor.name, spec) for profile in earlier):
        if (other.dtype, other.format) != (dtype, spec.format):
            raise ProfileError(f"Input {name} needs the same dtype and format in every profile.")
    if dtype != tensor.dtype and network.strongly_typed:
        raise NotSupportedError(
            f"Input {name} is {tensor.dtype.numpy_name} in the model, and a strongly typed network "
            f"cannot take it as {dtype.numpy_name}. Export the model with that type."
        )
    if spec.format is TensorFormat.CHANNELS_LAST and dtype is not DataType.FLOAT:
        raise NotSupportedError(f"Input {name} can be channels-last only if it is float32.")
    narrow = library().layout["Dims"]["size"] < ctypes.sizeof(c.trtshim_dims)
    if narrow and max(spec.max_shape, default=0) >= 2**31:
        raise NotSupportedError(f"Input {name} exceeds the 32-bit extents of {library().info}.")


def _apply_type(pointer: Any, tensor: TensorInfo, spec: Input) -> None:
    if spec.dtype and spec.dtype != tensor.dtype:
        number = library().require("DataType", spec.dtype.name, spec.dtype.numpy_name)
        c.trtshim_tensor_set_type(pointer, number)
    if spec.format is TensorFormat.CHANNELS_LAST:
        layout = "HWC" if len(spec.shape) == 4 else "DHWC"
        c.trtshim_tensor_set_formats(
            pointer, 1 << library().require("TensorFormat", layout, layout)
        )


def _set_range(profile: Any, name: bytes, spec: Input) -> bool:
    for end, shape in zip(ENDS, spec.shapes):
        selector = library().layout["OptProfileSelector"][end.upper()]
        if spec.is_shape_tensor:
            values = (ctypes.c_int64 * len(shape))(*shape)
            done = c.trtshim_profile_set_values(profile, name, selector, values, len(shape))
        else:
            done = c.trtshim_profile_set_shape(profile, name, selector, to_dims(shape))
        if not done:
            return False
    return True
