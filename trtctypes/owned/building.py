"""Running a build, with progress and cancellation."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from ..errors import BuildError, NotSupportedError, TensorRTError
from ..native.events import PhaseEvent
from ..native.library import library
from ..native.shim import c
from ..paths import Path, replacing
from ..text import quote
from ..values.build import BuildProgress
from ..values.flags import PRECISION_FLAGS
from ..values.profiles import resolve
from .base import Call, require_type
from .config import BuilderConfig, flag_mask, take_bytes
from .content import PARSED
from .contradictions import refuse_impossible_axis
from .network import Network
from .reasons import concerns_shapes, from_log
from .snapshot import read_inputs

if TYPE_CHECKING:
    from .builder import Builder

ProgressCallback = Callable[[BuildProgress], object]
POLL_SECONDS = 0.05
_DOUBT = "not self-consistent"


def build_bytes(
    builder: Builder, network: Network, config: BuilderConfig, progress: ProgressCallback | None
) -> bytes:
    def build() -> bytes | None:
        memory = c.trtshim_builder_build(builder._pointer, network._pointer, config._pointer)
        return take_bytes(memory) if memory else None

    with _prepared(builder, network, config) as call:
        engine = _supervise(call, network, config, build, progress)
        if engine is None:
            raise _failure(call, network, config)
        return engine


def build_file(
    builder: Builder,
    network: Network,
    config: BuilderConfig,
    path: Path,
    progress: ProgressCallback | None,
) -> int:
    def build() -> int:
        pointers = builder._pointer, network._pointer, config._pointer
        return c.trtshim_builder_stream(*pointers, file.fileno())

    with _prepared(builder, network, config) as call:
        with replacing(path, network._content.held("build", PARSED).files.paths) as file:
            status = _supervise(call, network, config, build, progress)
            if status > 0:
                raise OSError(status, os.strerror(status))
            if status:
                raise _failure(call, network, config)
            return os.fstat(file.fileno()).st_size


@contextmanager
def _prepared(builder: Builder, network: Network, config: BuilderConfig) -> Iterator[Call]:
    require_type("network", network, Network)
    require_type("config", config, BuilderConfig)
    with Call(builder, network, config) as call:
        if not builder._handle is network._builder_handle is config._builder_handle:
            raise ValueError("The network and the config must come from this builder.")
        model = network._content.held("build", PARSED)
        if not config._profiles:
            resolve(list(read_inputs(network._pointer).values()), None)
        flags = c.trtshim_config_flags(config._pointer)
        if network.strongly_typed:
            _refuse_precision(flags)
        elif network._content.precision:
            c.trtshim_config_set_flags(
                config._pointer, flags | flag_mask(network._content.precision)
            )
        try:
            model.files.secure()
            yield call
        finally:
            c.trtshim_config_set_flags(config._pointer, flags)


def _refuse_precision(flags: int) -> None:
    for flag in PRECISION_FLAGS:
        if library().has("BuilderFlag", flag.name) and flags & flag_mask(flag):
            raise NotSupportedError(f"A strongly typed network cannot honour {flag.name}.")


def _supervise(
    call: Call,
    network: Network,
    config: BuilderConfig,
    build: Callable[[], Any],
    progress: ProgressCallback | None,
) -> Any:
    """Build on another thread. This one stays in Python, where Ctrl-C and callbacks can run."""
    outcome: list[Any] = []
    monitor, doubted, unclaimed = config._monitor, False, threading.Lock()
    done, phases, context = threading.Event(), _Phases(), _cuda_context()

    def work() -> None:
        if not unclaimed.acquire(blocking=False):  # cancelled before it began
            return
        try:
            context()
            call.listen()
            outcome.append(build())
        except BaseException as error:
            outcome.append(error)
        finally:
            done.set()

    def cancel() -> None:
        monitor.cancelled = True

    monitor.tag, monitor.cancelled, call.cancel = call.tag if progress else 0, False, cancel
    try:
        threading.Thread(target=work, name="trtctypes build", daemon=True).start()
        finished = False
        while not finished:
            finished = done.wait(POLL_SECONDS)
            doubted = doubted or _examine_doubt(call, network, config)
            while call.phases and progress:
                progress(phases.advance(call.phases.pop(0)))
    finally:
        cancel()
        begun = not unclaimed.acquire(blocking=False)
        while begun and not done.is_set():  # TensorRT is still using everything
            with suppress(KeyboardInterrupt):
                done.wait()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]


def _examine_doubt(call: Call, network: Network, config: BuilderConfig) -> bool:
    """TensorRT only warns if a profile's min or max shapes cannot run.

    That is harmless when each extent is possible and only their combination is not.
    """
    doubts = [text for text in call.log() if _DOUBT in text]
    if doubts:
        refuse_impossible_axis(network, config._profiles, call.log())
        network._content.warnings += (from_log(doubts),)
    return bool(doubts)


def _failure(call: Call, network: Network, config: BuilderConfig) -> TensorRTError:
    error = call.failure(BuildError, "The build failed")
    if "CUDA_SUCCESS" in str(error) or "cudaError" in str(error):
        return call.failure(BuildError, "The build failed, and with these settings it needs a GPU")
    if concerns_shapes(str(error)):
        refuse_impossible_axis(network, config._profiles, error.log)
        given = [
            f"{quote(name)} as {spec}"
            for profile in config._profiles
            for name, spec in profile.items()
        ]
        return BuildError("\n  with input ".join([str(error), *given]), error.log)
    return error


def _cuda_context() -> Callable[[], object]:
    """A call that makes this thread's GPU the current one on another thread."""
    try:
        driver = ctypes.CDLL("libcuda.so.1", os.RTLD_NOLOAD)
    except OSError:  # nothing has used a GPU, so none was chosen
        return lambda: None
    context = ctypes.c_void_p()
    driver.cuCtxGetCurrent(ctypes.byref(context))
    return lambda: context and driver.cuCtxSetCurrent(context)


class _Phases:
    """Follows TensorRT's nested phases."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[int, int]] = {}
        self._fraction = 0.0

    def advance(self, event: PhaseEvent) -> BuildProgress:
        kind, name, number = event
        step, steps = self._open.get(name, (0, max(number, 1)))
        if kind != c.TRTSHIM_PHASE_START:
            step = min(number + 1, steps) if kind == c.TRTSHIM_PHASE_STEP else steps
        self._open[name] = step, steps
        depth, fraction = list(self._open).index(name), 0.0
        for done, total in reversed(self._open.values()):
            fraction = min((done + fraction) / total, 1.0)
        self._fraction = max(self._fraction, fraction)
        if kind == c.TRTSHIM_PHASE_FINISH:
            del self._open[name]
        return BuildProgress(name, depth, step, steps, self._fraction)
