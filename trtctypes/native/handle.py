"""The one ownership mechanism."""

from __future__ import annotations

import _thread
from collections.abc import Callable
from typing import Any

live: set[Handle] = set()  # those not yet freed
busy: set[object] = set()  # the calls and frees in progress, on any thread


class Turn:
    """Serializes calls. `user` is the thread whose turn it is."""

    def __init__(self) -> None:
        self.lock = _thread.allocate_lock()
        self.user = 0


class Handle:
    """Native objects that are freed together, once the last holder has let go.

    Holders are wrappers, calls in progress and other handles. The collector may release a handle
    on any thread and at any point, so holding and releasing take no lock.
    """

    def __init__(self, *needs: Handle, turn: Turn | None = None) -> None:
        self.turn = turn or Turn()
        self._holders: set[object] = set()
        self._needs: set[Handle] = set()
        self._frees: list[tuple[Callable[..., object], tuple[Any, ...]]] = []
        self._pins: list[object] = []
        self._unfreed = [True]
        live.add(self)
        for other in needs:
            self.need(other)

    def own(self, free: Callable[..., object], *arguments: Any) -> None:
        """Make this call when the handle is freed, before those registered earlier."""
        self._frees.append((free, arguments))

    def pin(self, buffer: object) -> None:
        """Keep a buffer alive until the native objects are gone."""
        self._pins.append(buffer)

    def need(self, other: Handle) -> None:
        self._needs.add(other)
        other.hold(self)

    def drop(self, other: Handle) -> None:
        self._needs.discard(other)
        other.release(self)

    def hold(self, holder: object) -> None:
        self._holders.add(holder)

    def release(self, holder: object) -> None:
        self._holders.discard(holder)
        if self._holders:
            return
        try:
            self._unfreed.pop()
        except IndexError:
            return
        busy.add(self)
        try:
            while self._frees:
                free, arguments = self._frees.pop()
                free(*arguments)
        finally:
            busy.discard(self)
        self._pins.clear()
        for other in list(self._needs):
            self.drop(other)
        live.discard(self)
