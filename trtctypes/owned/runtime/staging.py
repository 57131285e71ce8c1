"""Moving arrays between NumPy and the GPU through page-locked memory."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...memory import view_at
from ...native.blocks import Block, aligned
from ...native.cuda import Gpu, cu, ok
from ...values.input import Shape
from .engine import Port

SMALL = 1 << 22  # larger inputs are copied by several threads, and sent as each chunk is ready
CHUNK = 1 << 21
COPIERS = 4


class Arena:
    """Device memory for all inputs or all outputs, with a page-locked twin."""

    def __init__(self, gpu: Gpu, size: int) -> None:
        self.device = Block(gpu, size)
        self.host = Block(gpu, size, on_host=True)
        self.size = self.device.size


class Packing:
    """Where tensors of some shapes lie in an arena."""

    def __init__(self, ports: Sequence[Port], shapes: Sequence[Shape]) -> None:
        self.ports = ports
        self.shapes = shapes
        self.sizes = [prod(shape) * port.dtype.itemsize for port, shape in zip(ports, shapes)]
        *self.offsets, self.size = accumulate(map(aligned, self.sizes), initial=0)

    def views(self, block: Block, owner: object) -> list[NDArray[Any]]:
        memory = view_at(block.address, block.size, owner)
        return [
            np.ndarray(shape, port.dtype, memory, offset, port.strides(shape))
            for port, shape, offset in zip(self.ports, self.shapes, self.offsets)
        ]


class Copier:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(min(COPIERS, len(os.sched_getaffinity(0))), "trtctypes")

    def close(self) -> None:
        self._threads.shutdown(wait=False)

    def send(self, source: NDArray[Any], staged: NDArray[Any], device: int, stream: Any) -> None:
        """Copy an array to its page-locked view and on to the device."""
        if staged.nbytes <= SMALL or not (source.flags.c_contiguous and staged.flags.c_contiguous):
            staged[...] = source
            ok(cu.cuMemcpyHtoDAsync(device, staged.ctypes.data, staged.nbytes, stream))
            return
        source, staged = (each.reshape(-1).view(np.uint8) for each in (source, staged))
        host, starts = staged.ctypes.data, range(0, staged.size, CHUNK)

        def copy(start: int) -> None:
            staged[start : start + CHUNK] = source[start : start + CHUNK]

        for start, _ in zip(starts, self._threads.map(copy, starts)):
            size = min(CHUNK, staged.size - start)
            ok(cu.cuMemcpyHtoDAsync(device + start, host + start, size, stream))
