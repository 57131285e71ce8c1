"""The entry point. The work is done in a child process, so that a crash in NVIDIA's code that no
guard foresaw still ends in a message, an exit status and no half-written file."""

from __future__ import annotations

import os
import signal
import sys
from argparse import Namespace
from typing import Any, NoReturn

from .arguments import parse_arguments
from .execute import INTERRUPTED, REFUSED, WRONG_USAGE, complain, execute

_SET_PARENT_DEATH_SIGNAL = 1


def main() -> NoReturn:
    options = parse_arguments(sys.argv[1:])
    if sys.platform != "linux":
        sys.exit(execute(options, sys.stdout))  # which says that it cannot run here
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    stops = {each for each in stops if signal.getsignal(each) != signal.SIG_IGN}
    signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    child = os.fork()
    if child == 0:
        _work(options, stops)
    sys.exit(_watch(options, child, stops))


def _work(options: Namespace, stops: set[signal.Signals]) -> NoReturn:
    import ctypes

    def interrupt_once(*_: object) -> None:
        _handle(stops, signal.SIG_IGN)  # a terminal's Ctrl-C also comes a second time, passed on
        raise KeyboardInterrupt

    status = INTERRUPTED
    try:
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, int(signal.SIGTERM))
        _handle(stops, interrupt_once)
        out = open(os.dup(1), "w", errors="backslashreplace")  # noqa: SIM115
        os.dup2(2, 1)  # whatever a native library prints stays out of the result
        status = execute(options, out)
    except Exception:
        status = REFUSED
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)  # unloading TensorRT would take longer than most commands


def _watch(options: Namespace, child: int, stops: set[signal.Signals]) -> int:
    received: list[int] = []

    def pass_on(number: int, _: object) -> None:
        os.kill(child, signal.SIGKILL if received else number)  # the second time, do not wait
        received.append(number)

    _handle(stops, pass_on)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    _handle(stops, signal.SIG_DFL)
    if status >= 0:
        return status
    _remove_partial_files(options, child)
    if received:
        return INTERRUPTED
    if -status == signal.SIGKILL:
        complain("The work was killed, probably for want of memory.")
        return WRONG_USAGE
    reason = f"TensorRT crashed on this input ({signal.Signals(-status).name})."
    if options.command != "check":
        complain(reason)
        return REFUSED
    from ..jobs.check import refused
    from .render import report

    def as_refusal() -> Any:
        result = refused(reason)
        return False, result.to_dict, report(result, False)

    return execute(options, sys.stdout, as_refusal)


def _handle(stops: set[signal.Signals], handler: Any) -> None:
    for each in stops:
        signal.signal(each, handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, stops)


def _remove_partial_files(options: Namespace, child: int) -> None:
    import glob

    from ..paths import full_path, partial_name

    for output in filter(None, (getattr(options, key, None) for key in ("output", "timing_cache"))):
        start = partial_name(os.path.realpath(full_path(output)), child)
        for partial in glob.glob(f"{glob.escape(start)}*"):
            os.unlink(partial)
