"""Arrays on the GPU: those that a session returns, and those of other libraries."""

from __future__ import annotations

import sys
from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...memory import view_at
from ...native import dlpack
from ...native.blocks import Lease
from ...native.cuda import Gpu, cu, ok
from ...values.enums import dtype_name
from ...values.examples import named_dtype


class DeviceArray:
    """A finished, contiguous result on the GPU. It outlives its session.

    Pass it to another run, to `torch.from_dlpack` or to `cupy.asarray`, or copy it with `numpy()`.
    """

    __slots__ = ("_gpu", "_lease", "_offset", "dtype", "shape")

    def __init__(
        self, gpu: Gpu, lease: Lease, offset: int, shape: tuple[int, ...], dtype: np.dtype[Any]
    ) -> None:
        self._gpu = gpu
        self._lease = lease
        self._offset = offset
        self.shape = shape
        self.dtype = dtype

    def numpy(self) -> NDArray[Any]:
        array = np.empty(self.shape, self.dtype)
        if array.size:
            with self._gpu:
                source = self._lease.block.address + self._offset
                ok(cu.cuMemcpyDtoH(array.ctypes.data, source, array.nbytes))
        return array

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        address = self._share() if prod(self.shape) else 0
        return {
            "shape": self.shape,
            "typestr": self.dtype.str,
            "data": (address, False),
            "version": 3,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack.CUDA, self._gpu.info.index

    def __dlpack__(self, *, stream: Any = None) -> Any:
        """NumPy makes the capsule and keeps the lease; it never reads the memory."""
        memory = view_at(self._share(), prod(self.shape) * self.dtype.itemsize, self._lease)
        capsule = np.ndarray(self.shape, f"u{self.dtype.itemsize}", memory).__dlpack__()
        tensor = dlpack.tensor_in(capsule)
        tensor.device_type, tensor.device = self.__dlpack_device__()
        tensor.set_dtype(self.dtype.name)
        return capsule

    def __reduce__(self) -> Any:
        raise TypeError("A DeviceArray cannot be copied or pickled. Use numpy().")

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.dtype.name})"

    def _share(self) -> int:
        self._lease.block.shared = True
        return self._lease.block.address + self._offset


class Borrowed:
    """Another library's array. `strides` are in bytes, and None if it is contiguous.

    `stream` is where its values are being made, or None if ours may read them.
    """

    __slots__ = ("address", "dtype", "gpu", "owner", "shape", "stream", "strides")

    def __init__(
        self,
        owner: object,
        address: int,
        shape: tuple[int, ...],
        dtype: np.dtype[Any],
        strides: tuple[int, ...] | None,
        gpu: int | None,
        stream: int | None,
    ) -> None:
        self.owner = owner
        self.address = address
        self.shape = shape
        self.dtype = dtype
        self.strides = strides
        self.gpu = gpu
        self.stream = stream

    def to_host(self, own_stream: Any) -> NDArray[Any]:
        """For an array that cannot be used in place."""
        packed = np.empty(self.shape, self.dtype)
        if not packed.size:
            return packed
        strides = self.strides or packed.strides
        reach = [stride * (extent - 1) for stride, extent in zip(strides, self.shape)]
        first = sum(each for each in reach if each < 0)
        span = np.empty(sum(map(abs, reach)) + self.dtype.itemsize, np.uint8)
        ok(cu.cuStreamSynchronize(own_stream if self.stream is None else self.stream))
        ok(cu.cuMemcpyDtoH(span.ctypes.data, self.address + first, span.size))
        return np.ndarray(self.shape, self.dtype, span, -first, strides)


@cache
def _numpy_dtype(dtype: Any) -> np.dtype[Any]:
    return named_dtype(dtype_name(dtype))


def borrow(array: Any, own_stream: int) -> Borrowed | None:
    """None if the array is not on a GPU."""
    torch = sys.modules.get("torch")
    if torch and isinstance(array, torch.Tensor):
        return _from_torch(torch, array) if array.is_cuda else None
    if type(array) is DeviceArray:
        address, index = array._lease.block.address + array._offset, array._gpu.info.index
        if array._lease.block.shared:  # another library may be writing to it
            ok(cu.cuCtxSynchronize())
        return Borrowed(array, address, array.shape, array.dtype, None, index, None)
    interface = getattr(array, "__cuda_array_interface__", None)
    has_dlpack = hasattr(array, "__dlpack_device__") and array.__dlpack_device__()[0] in (
        dlpack.CUDA,
        dlpack.CUDA_MANAGED,
    )
    if interface and not (has_dlpack and (interface["version"] < 3 or "V" in interface["typestr"])):
        return _from_interface(array, interface)
    return _from_dlpack(array, own_stream) if has_dlpack else None


def _from_torch(torch: Any, tensor: Any) -> Borrowed:
    """Its array interface names no stream, and its DLPack export is slow."""
    dtype, index = _numpy_dtype(tensor.dtype), tensor.get_device()
    strides = None if tensor.is_contiguous() else tuple(dtype.itemsize * n for n in tensor.stride())
    stream = torch._C._cuda_getCurrentRawStream(index)  # the public call is slow
    return Borrowed(tensor, tensor.data_ptr(), tuple(tensor.shape), dtype, strides, index, stream)


def _from_interface(array: Any, interface: dict[str, Any]) -> Borrowed:
    address, stream = interface["data"][0], interface.get("stream")
    if interface["version"] < 3:  # which could not name a stream
        ok(cu.cuCtxSynchronize())
    ordinal = cu.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
    index = ok(cu.cuPointerGetAttribute(ordinal, address)) if address else None
    shape, dtype = tuple(interface["shape"]), np.dtype(interface["typestr"])
    return Borrowed(array, address, shape, dtype, interface.get("strides"), index, stream)


def _from_dlpack(array: Any, own_stream: int) -> Borrowed:
    capsule = array.__dlpack__(stream=own_stream)
    tensor = dlpack.tensor_in(capsule)
    dtype, rank = named_dtype(tensor.dtype_name), tensor.rank
    strides = tuple(dtype.itemsize * n for n in tensor.strides[:rank]) if tensor.strides else None
    address, shape = tensor.data + tensor.byte_offset, tuple(tensor.shape[:rank] if rank else ())
    return Borrowed(capsule, address, shape, dtype, strides, tensor.device, own_stream)
