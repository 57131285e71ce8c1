"""The CUDA driver, through cuda-python."""

from __future__ import annotations

from functools import cache
from typing import Any

from ..errors import EngineError, LibraryError
from ..values.library import GpuInfo

try:
    from cuda.bindings import driver
except ImportError:
    raise LibraryError("Running an engine needs cuda-python: pip install cuda-bindings") from None

cu: Any = driver


class CudaMemoryError(EngineError, MemoryError):
    """The GPU, or the host's page-locked memory, is full."""


def ok(result: tuple[Any, ...]) -> Any:
    """The value that a driver call returned beside its status."""
    if result[0]:
        full = result[0] == cu.CUresult.CUDA_ERROR_OUT_OF_MEMORY
        raise (CudaMemoryError if full else EngineError)(f"CUDA failed with {result[0].name}.")
    return result[-1]


def list_gpus() -> tuple[GpuInfo, ...]:
    """Raises LibraryError, saying why, if there is none to use."""
    try:
        [status] = cu.cuInit(0)
    except (RuntimeError, OSError):  # how cuda-python reports that it found no libcuda
        raise LibraryError("No NVIDIA driver is installed, so no GPU can run an engine.") from None
    if status == cu.CUresult.CUDA_ERROR_NO_DEVICE:
        raise LibraryError("The NVIDIA driver sees no GPU. Check CUDA_VISIBLE_DEVICES.")
    if status:
        raise LibraryError(f"The NVIDIA driver cannot start a GPU: {status.name}.")
    return tuple(map(_describe, range(ok(cu.cuDeviceGetCount()))))


def _describe(index: int) -> GpuInfo:
    device = ok(cu.cuDeviceGet(index))
    major, minor = (
        ok(cu.cuDeviceGetAttribute(getattr(cu.CUdevice_attribute, attribute), device))
        for attribute in (
            "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR",
            "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR",
        )
    )
    name = ok(cu.cuDeviceGetName(256, device)).partition(b"\0")[0].decode()
    return GpuInfo(index, name, (major, minor), ok(cu.cuDeviceTotalMem(device)))


class Gpu:
    """A GPU's primary context, the one that PyTorch and CuPy use. `with` makes it current.

    Like theirs, our hold on it lasts for the whole process.
    """

    def __init__(self, info: GpuInfo) -> None:
        self.info = info
        self._context = ok(cu.cuDevicePrimaryCtxRetain(ok(cu.cuDeviceGet(info.index))))

    def __enter__(self) -> None:
        cu.cuCtxPushCurrent(self._context)

    def __exit__(self, *exception: object) -> None:
        cu.cuCtxPopCurrent()


_retained = cache(Gpu)


def open_gpu(index: int | None) -> Gpu:
    """By default the thread's current GPU, or else the first."""
    gpus = list_gpus()
    if index is None:
        status, device = cu.cuCtxGetDevice()
        index = 0 if status else int(device)
    if not 0 <= index < len(gpus):
        raise IndexError(f"There is no GPU {index}: there are {len(gpus)}.")
    return _retained(gpus[index])
