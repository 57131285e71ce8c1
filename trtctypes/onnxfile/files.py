"""Model and data files: mapped to be looked at, and made private before their weights are used."""

from __future__ import annotations

import ctypes
import os
import stat
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import SourceChangedError
from ..memory import Blob, view_at
from ..text import quote

SMALL_FILE = 1 << 18  # read whole, which is faster than mapping it
CLOCK_TICK = 0.02  # seconds; file times may not tell two writes apart within it

_READ, _WRITE, _PRIVATE, _FIXED, _ANONYMOUS, _NO_RESERVE = 1, 2, 2, 0x10, 0x20, 0x4000
_NOT_NEEDED, _HUGE_PAGES = 4, 14

# Python's mmap can neither map at a given address nor tell that of a read-only mapping.
_libc = ctypes.CDLL(None, use_errno=True)
_range = (ctypes.c_void_p, ctypes.c_size_t)
_libc.mmap.argtypes = [*_range, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_int64]
_libc.pread.argtypes = [ctypes.c_int, *_range, ctypes.c_int64]
_libc.mmap.restype = _libc.pread.restype = ctypes.c_ssize_t
_libc.munmap.argtypes = _range
_libc.madvise.argtypes = [*_range, ctypes.c_int]


def _checked(result: int) -> int:
    if result == -1:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def _map(address: int | None, size: int, access: int, flags: int, descriptor: int) -> int:
    return _checked(_libc.mmap(address, size, access, flags, descriptor, 0))


class _Pages:
    """Owns a mapping: it is unmapped when the last view of it has gone."""

    def __init__(self, descriptor: int, size: int) -> None:
        self.address = _map(None, size, _READ, _PRIVATE, descriptor)
        weakref.finalize(self, _libc.munmap, self.address, size).atexit = False


class File:
    """The content of a file as it was when opened."""

    def __init__(self, path: str, keep_open: bool = True) -> None:
        self.path = path
        self.data: Blob
        self._pages = None
        self._descriptor = -1
        self._used: set[tuple[int, int]] = set()
        with open(path, "rb", buffering=0) as file:
            self._status = status = os.fstat(file.fileno())
            if status.st_size < SMALL_FILE or not stat.S_ISREG(status.st_mode):
                self.data = file.readall()
                return
            if 0 <= (age := time.time() - status.st_ctime) < CLOCK_TICK:
                time.sleep(CLOCK_TICK - age)
            self._pages = _Pages(file.fileno(), status.st_size)
            self.data = view_at(self._pages.address, status.st_size, self._pages)
            if keep_open:  # so that the weights outlast a rename or an unlink
                self._descriptor = os.dup(file.fileno())
                self._close = weakref.finalize(self, os.close, self._descriptor)

    def use(self, offset: int, size: int) -> Blob:
        """A part of the file, which `secure` will keep."""
        self._used.add((offset, size))
        return self.data[offset : offset + size]

    def secure(self) -> None:
        """Put the used parts in private memory at the same addresses, or raise if they changed."""
        if self._pages is None:
            return
        address, size = self._pages.address, len(self.data)
        with self._unchanged() as descriptor:
            _map(address, size, _READ | _WRITE, _PRIVATE | _FIXED | _ANONYMOUS | _NO_RESERVE, -1)
            _libc.madvise(address, size, _HUGE_PAGES)
            for start, length in sorted(self._used):
                end = start + length
                while start < end:
                    count = _checked(_libc.pread(descriptor, address + start, end - start, start))
                    if not count:
                        raise self._changed()
                    start += count
        self._pages = None
        self.close()

    def verify(self) -> None:
        """Raise if the file is still mapped, and has changed."""
        if self._pages:
            with self._unchanged():
                pass

    def release_pages(self) -> None:
        """Stop counting what has been read as this process's memory. It can still be read."""
        if self._pages:
            _libc.madvise(self._pages.address, len(self.data), _NOT_NEEDED)

    def close(self) -> None:
        if self._descriptor >= 0:
            self._descriptor = -1
            self._close()

    @contextmanager
    def _unchanged(self) -> Iterator[int]:
        """The file's descriptor, for a block before and after which the file is as it was."""
        try:
            is_open = self._descriptor >= 0
            descriptor = os.dup(self._descriptor) if is_open else os.open(self.path, os.O_RDONLY)
        except FileNotFoundError:
            raise self._changed() from None
        try:
            self._compare(descriptor)
            yield descriptor
            self._compare(descriptor)
        finally:
            os.close(descriptor)

    def _compare(self, descriptor: int) -> None:
        then, now = self._status, os.fstat(descriptor)
        same = (now.st_ino, now.st_size, now.st_mtime_ns) == (
            then.st_ino,
            then.st_size,
            then.st_mtime_ns,
        )
        # The change time also catches a writer that restores the modification time.
        if not same or (now.st_ctime_ns != then.st_ctime_ns and now.st_nlink == then.st_nlink):
            raise self._changed()

    def _changed(self) -> SourceChangedError:
        return SourceChangedError(
            f"{quote(self.path)} changed after it was read. Parse the model again."
        )
