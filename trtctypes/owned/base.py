"""What every owned object has: `with`, `dispose()`, and guarded calls into native code."""

from __future__ import annotations

import _thread
import atexit
import itertools
import os
import time
import weakref
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from ..errors import DisposedError, StateError, TensorRTError
from ..native import events
from ..native.handle import Handle, Turn, busy
from ..native.library import library
from ..native.shim import c
from ..values.enums import ApiLine, Severity
from .log import WARNING, Sink
from .reasons import from_log

Self = TypeVar("Self", bound="Owned")


class Owned:
    """Disposing makes an object unusable at once. Its native memory is freed when the objects
    and calls that need it have ended too. Garbage collection does the same."""

    def __init__(self, handle: Handle, sink: Sink) -> None:
        self._handle = handle
        self._sink = sink
        holder = object()
        handle.hold(holder)
        self._finalizer = weakref.finalize(self, handle.release, holder)

    @property
    def line(self) -> ApiLine:
        return library().info.line

    @property
    def disposed(self) -> bool:
        return not self._finalizer.alive

    def dispose(self) -> None:
        self._finalizer()

    def __enter__(self: Self) -> Self:
        self._require_alive()
        return self

    def __exit__(self, *exception: object) -> None:
        self.dispose()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"A {type(self).__name__} cannot be copied or pickled; its snapshots can.")

    def __repr__(self) -> str:
        return f"<{'disposed ' * self.disposed}{type(self).__name__}>"

    def _require_alive(self) -> None:
        if not self._finalizer.alive:
            raise DisposedError(f"This {type(self).__name__} is disposed. Create a new one.")


def require_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}.")


def c_string(name: str, value: str) -> bytes:
    require_type(name, value, str)
    if not value.strip() or "\0" in value:
        raise ValueError(f"{name} must not be blank or hold a NUL character.")
    return value.encode()


_tags = itertools.count(1)
_exiting_thread = 0


class Call:
    """A `with` block in which some objects stay alive and are this thread's alone.

    What TensorRT logs meanwhile is delivered when the block ends, outside every lock.
    """

    __slots__ = ("_level", "_messages", "_objects", "_sink", "_turns", "cancel", "phases", "tag")

    def __init__(self, *objects: Owned, level: Severity | None = None) -> None:
        self._objects = objects
        self._sink = objects[0]._sink
        self._level = self._sink.level() if level is None else level
        self._turns: list[Turn] = []
        self._messages: list[events.Message] = []
        self.phases: list[events.PhaseEvent] = []
        self.tag = next(_tags)
        self.cancel: Callable[[], None] | None = None

    def __enter__(self) -> Call:
        thread, turns = _thread.get_ident(), []
        try:
            busy.add(self)
            if _exiting_thread:
                _end_daemon_thread()
            for each in self._objects:
                each._handle.hold(self)
                turns.append(each._handle.turn)
            for turn in turns if len(turns) == 1 else sorted(set(turns), key=id):
                if turn.user == thread:
                    raise StateError("A callback cannot use the objects of the call that ran it.")
                turn.lock.acquire()
                self._turns.append(turn)
                turn.user = thread
            for each in self._objects:
                each._require_alive()
        except BaseException:
            self._leave()
            raise
        self.listen()
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            c.trtshim_listen(0, 0)
            self.poll()
        finally:
            self._leave()
        if _exiting_thread:
            _end_daemon_thread()
        if self._messages:
            self._sink.deliver([each for each in self._messages if each[0] <= self._level])

    def listen(self) -> None:
        """Collect what TensorRT logs on the current thread."""
        c.trtshim_listen(self.tag, max(self._level, WARNING))

    def poll(self) -> None:
        if c.trtshim_events_pending():
            messages, phases = events.take(self.tag)
            self._messages += messages
            self.phases += phases

    def forget_log(self, keep: int = 0) -> None:
        """Drop the messages of an attempt that is being made good, after the first `keep`."""
        self.poll()
        del self._messages[keep:]

    def warn(self, text: str) -> None:
        self._messages.append((Severity.WARNING, text))

    def log(self, worst_of: Severity = Severity.WARNING) -> list[str]:
        """The messages so far, down to a severity."""
        self.poll()
        return [text for severity, text in self._messages if severity <= worst_of]

    def failure(self, kind: type[TensorRTError], what: str) -> TensorRTError:
        """An error that gives TensorRT's logged reason."""
        reason = from_log(self.log(Severity.ERROR) or self.log())
        return kind(f"{what}: {reason or 'TensorRT gave no reason.'}", self.log())

    def created(self, pointer: Any, what: str, kind: type[TensorRTError] = TensorRTError) -> Any:
        if not pointer:
            raise self.failure(kind, f"TensorRT could not create {what}")
        return pointer

    def _leave(self) -> None:
        while self._turns:
            turn = self._turns.pop()
            turn.user = 0
            turn.lock.release()
        for each in self._objects:
            each._handle.release(self)
        busy.discard(self)


def _end_daemon_thread() -> None:
    """It must not be inside TensorRT as that unloads."""
    if _thread.get_ident() != _exiting_thread:
        raise SystemExit


@atexit.register
def _wait_for_other_threads() -> None:
    global _exiting_thread
    _exiting_thread = _thread.get_ident()
    while busy:
        for call in list(busy):
            if isinstance(call, Call) and call.cancel:
                call.cancel()
        time.sleep(0.01)


os.register_at_fork(after_in_child=busy.clear)
