"""Device and page-locked memory."""

from __future__ import annotations

import weakref

from .cuda import Gpu, cu, ok
from .handle import Handle

ALIGNMENT = 256  # what TensorRT asks of a tensor's address
MOST_IDLE = 8


def aligned(size: int) -> int:
    """Never 0, so that even an empty tensor has an address of its own."""
    return max(-(-size // ALIGNMENT), 1) * ALIGNMENT


class Block:
    """Freed by `free`, or when it is collected."""

    def __init__(self, gpu: Gpu, size: int, on_host: bool = False) -> None:
        self.size = aligned(size)
        self.shared = False  # whether another library may have work queued on it
        with gpu:
            self.address = int(ok((cu.cuMemAllocHost if on_host else cu.cuMemAlloc)(self.size)))
        handle = Handle()
        handle.own(_free, gpu, self.address, on_host)
        self.free = weakref.finalize(self, handle.release, None)
        self.free.atexit = False  # an array may still be read by a later exit handler


def _free(gpu: Gpu, address: int, on_host: bool) -> None:
    with gpu:
        (cu.cuMemFreeHost if on_host else cu.cuMemFree)(address)


class Pool:
    """Blocks for results. A block comes back when the result that has its lease is gone."""

    def __init__(self, gpu: Gpu, on_host: bool) -> None:
        self.idle: list[Block] | None = []
        self.lent = 0
        self._gpu = gpu
        self._on_host = on_host

    def lease(self, size: int) -> Lease:
        for block in self.idle or ():
            if size <= block.size <= 2 * size + ALIGNMENT and self.idle:
                self.idle.remove(block)
                if block.shared:
                    ok(cu.cuCtxSynchronize())
                    block.shared = False
                return Lease(self, block)
        del (self.idle or [])[:-MOST_IDLE]
        return Lease(self, Block(self._gpu, size, self._on_host))

    def close(self) -> None:
        self.idle = None


class Lease:
    __slots__ = ("block", "pool")

    def __init__(self, pool: Pool, block: Block) -> None:
        self.pool = pool
        self.block = block
        pool.lent += block.size

    def __del__(self) -> None:
        self.pool.lent -= self.block.size
        idle = self.pool.idle
        if idle is not None and len(idle) < 8 * MOST_IDLE:
            idle.append(self.block)
