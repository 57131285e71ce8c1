"""Running a command: its output, its error message and its exit status."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, TextIO

from ..errors import LibraryError, NotSupportedError, TensorRTError
from ..text import printable, quote

if TYPE_CHECKING:
    from .commands import Outcome

DONE, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130
_USAGE_ERRORS = (LibraryError, NotSupportedError, OSError, ValueError, TypeError, LookupError)


def execute(options: Namespace, out: TextIO, command: Callable[[], Outcome] | None = None) -> int:
    """`command` runs in place of the one that the options name."""
    try:
        from ..native.library import load_library
        from . import commands

        if options.verbose:
            import logging

            level = logging.INFO if options.verbose == 1 else logging.DEBUG
            logging.basicConfig(level=level, format="%(levelname)s: %(message)s")
        if options.library is not None:
            load_library(options.library)
        good, as_dict, lines = command() if command else getattr(commands, options.command)(options)
        if options.json:
            import json

            lines = [json.dumps(as_dict())]
        out.writelines(f"{line}\n" for line in lines)
        out.flush()
    except BrokenPipeError:  # as in `trtctypes inspect --layers | head`
        return DONE if good else REFUSED
    except KeyboardInterrupt:
        complain("Interrupted.")
        return INTERRUPTED
    except (*_USAGE_ERRORS, MemoryError) as error:
        complain(_message(error))
        return WRONG_USAGE
    except TensorRTError as error:
        hint = "\n`trtctypes check` lists every blocker." * ("was refused:" in str(error))
        complain(f"{error}{hint}")
        return REFUSED
    return DONE if good else REFUSED


def complain(message: str) -> None:
    print("trtctypes:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def _message(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        place = f": {quote(os.fsdecode(error.filename))}" if error.filename else ""
        return f"{error.strerror}{place}"
    return str(error.args[0]) if error.args else "There is not enough memory."
