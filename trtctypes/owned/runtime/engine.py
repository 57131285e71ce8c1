"""A deserialized engine, and what it says of its inputs and outputs."""

from __future__ import annotations

from math import prod
from typing import Any

from ...errors import EngineError, LibraryError, NotSupportedError
from ...memory import Blob, address_of, pin
from ...native.cuda import Gpu, open_gpu
from ...native.handle import Handle
from ...native.library import library
from ...native.shim import c, collect, query_dims
from ...text import decode, quote
from ...values.enums import DataType, Severity, TensorFormat
from ...values.examples import numpy_dtype
from ...values.input import ENDS, Input, channels_last_order
from ...values.network import TensorInfo
from ..base import Call

_CAUSES = {
    "MALFORMED_ENGINE": "is damaged or cut short, or is not an engine",
    "VERSION_MISMATCH": "was built by another TensorRT release than {library}. Build it again",
}
_MACHINE_CAUSES = {
    "UNSUPPORTED_CC": "cannot run here: it or {library} does not support the GPU {gpu}",
    "OLD_CUDA_DRIVER": "needs a newer NVIDIA driver",
    "OLD_CUDA_RUNTIME": "needs a newer CUDA runtime",
    "INSUFFICIENT_GPU_MEMORY": "needs more memory than the GPU {gpu} has",
}


class Port:
    """An engine's input or output. `order` lists its axes as they lie in memory."""

    def __init__(self, engine: Any, raw_name: bytes) -> None:
        layout = library().layout
        self.raw_name, self.name = raw_name, decode(raw_name)
        mode = c.trtshim_engine_tensor_mode(engine, raw_name)
        self.is_input = mode == layout["TensorIOMode"]["INPUT"]
        location = c.trtshim_engine_tensor_location(engine, raw_name)
        self.on_host = location == layout["TensorLocation"]["HOST"]
        self.is_shape = self.is_input and c.trtshim_engine_tensor_is_shape(engine, raw_name)
        self.shape = query_dims(c.trtshim_engine_tensor_shape, engine, raw_name) or ()
        dtype = library().data_types.get(c.trtshim_engine_tensor_type(engine, raw_name))
        formats = {layout["TensorFormat"][name]: name for name in ("LINEAR", "HWC", "DHWC")}
        form = formats.get(c.trtshim_engine_tensor_format(engine, raw_name))
        if form is None or dtype in (None, DataType.INT4, DataType.FP4):
            raise NotSupportedError(f"{quote(self.name)} has a packed format that no array has.")
        assert dtype is not None
        self.info = TensorInfo(
            self.name, self.shape, dtype, (None,) * len(self.shape), self.is_shape
        )
        self.dtype = numpy_dtype(dtype)
        self.order = None if form == "LINEAR" else channels_last_order(len(self.shape))

    def strides(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        strides, step = [0] * len(shape), self.dtype.itemsize
        for axis in reversed(self.order or range(len(shape))):
            strides[axis], step = step, step * shape[axis]
        return tuple(strides)

    def spec(self, engine: Any, profile: int) -> Input:
        name, ends = self.raw_name, []
        for end in ENDS:
            selector = library().layout["OptProfileSelector"][end.upper()]
            if self.is_shape:
                arguments = engine, name, profile, selector, prod(self.shape)
                known = collect(c.trtshim_engine_profile_values, *arguments)[0]
                unbounded = {"min": -(2**31), "opt": 0, "max": 2**31 - 1}[end]  # on TensorRT 8
                ends.append(known or [unbounded] * prod(self.shape))
            elif -1 in self.shape:
                found = query_dims(c.trtshim_engine_profile_shape, engine, name, profile, selector)
                ends.append(list(found or ()))
            else:
                ends.append(list(self.shape))
        return Input(
            min_shape=ends[0],
            opt_shape=ends[1],
            max_shape=ends[2],
            dtype=self.info.dtype,
            format=TensorFormat.CHANNELS_LAST if self.order else None,
            is_shape_tensor=self.is_shape,
        )


class Engine:
    """Its native objects belong to `handle`."""

    def __init__(
        self,
        call: Call,
        handle: Handle,
        data: Blob,
        label: str,
        device: int | None,
        allow_host_code: bool,
    ) -> None:
        view = pin(data)
        self.gpu: Gpu
        runtime = c.trtshim_runtime_create()
        if runtime:
            handle.own(c.trtshim_delete, runtime)
            _refuse(_causes(runtime, view), _CAUSES, EngineError, label, None)
        self.gpu = gpu = open_gpu(device)
        call.created(runtime, "a runtime", LibraryError)
        with gpu:
            c.trtshim_runtime_allow_host_code(runtime, allow_host_code)
            self.pointer = c.trtshim_runtime_load(runtime, address_of(view), len(view))
            if not self.pointer:
                causes, cut = _causes(runtime, view), "header.size" in " ".join(call.log())
                _refuse(["MALFORMED_ENGINE"] if cut else causes, _CAUSES, EngineError, label, gpu)
                if not any("Serialization" in line for line in call.log()):
                    _refuse(causes, _MACHINE_CAUSES, LibraryError, label, gpu)
                raise call.failure(
                    EngineError,
                    f"{label} is damaged, or is for another release than {library().info}",
                )
        handle.own(delete_on, gpu, self.pointer)
        self.is_stripped = _is_stripped(call, self.pointer)  # until a refit has given every weight
        self.refitted: set[bytes] = set()
        count = c.trtshim_engine_tensor_count(self.pointer)
        names = [c.trtshim_engine_tensor_name(self.pointer, index) for index in range(count)]
        ports = [Port(self.pointer, name) for name in names]
        self.inputs = [port for port in ports if port.is_input]
        self.outputs = [port for port in ports if not port.is_input]
        self.profiles = [
            {port.name: port.spec(self.pointer, profile) for port in self.inputs}
            for profile in range(c.trtshim_engine_profile_count(self.pointer))
        ]


def delete_on(gpu: Gpu, pointer: Any) -> None:
    with gpu:
        c.trtshim_delete(pointer)


def _is_stripped(call: Call, engine: Any) -> bool:
    can_ask = library().has("VCudaEngine", "getEngineStat")
    if not can_ask or not c.trtshim_engine_is_refittable(engine):
        return False
    kind = library().layout["EngineStat"]["STRIPPED_WEIGHTS_SIZE"]
    logged = len(call.log(Severity.VERBOSE))
    size = c.trtshim_engine_statistic(engine, kind)
    call.forget_log(keep=logged)  # to ask this of a whole engine is an error
    return size > 0


def _causes(runtime: Any, engine: memoryview) -> list[str]:
    """What TensorRT-RTX finds wrong in an engine's header."""
    if not library().has("VRuntime", "getEngineValidity"):
        return [] if len(engine) else ["MALFORMED_ENGINE"]
    size, mask = c.trtshim_runtime_header_size(runtime), c.uint64_t()
    if len(engine) < size:
        return ["MALFORMED_ENGINE"]
    c.trtshim_runtime_validity(runtime, address_of(engine), size, mask)
    known = library().layout["EngineInvalidityDiagnostics"]
    return [name for name, bit in known.items() if mask.value & bit]


def _refuse(
    found: list[str], causes: dict[str, str], kind: type[Exception], label: str, gpu: Gpu | None
) -> None:
    for cause in filter(found.__contains__, causes):
        raise kind(f"{label} {causes[cause].format(library=library().info, gpu=gpu and gpu.info)}.")
