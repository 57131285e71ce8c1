"""Paths as users give them, and output files that appear whole or not at all."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, Union

from .text import quote

Path = Union[str, "os.PathLike[str]"]


def full_path(path: Path | bytes) -> str:
    """A path that stays right when the working directory changes. Links are not followed."""
    name = os.path.expanduser(os.fsdecode(path))
    return name if os.path.isabs(name) else os.path.join(os.getcwd(), name)


def same_file(first: str, second: str) -> bool:
    if os.path.exists(first) and os.path.exists(second):
        return os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)


def check_output(path: Path, inputs: Iterable[str]) -> str:
    """The file that writing to `path` would replace. Raises if that must not or cannot be done."""
    target = os.path.realpath(full_path(path))
    if os.path.isdir(target) or os.fspath(path).endswith(os.sep):
        raise IsADirectoryError(errno.EISDIR, "The output must be a file, not a folder", target)
    if not os.path.isdir(os.path.dirname(target)):
        raise FileNotFoundError(errno.ENOENT, "No such folder", os.path.dirname(target))
    if os.path.exists(target) and not os.path.isfile(target):
        raise ValueError(f"The output {quote(target)} is not a regular file.")
    if any(same_file(target, source) for source in inputs):
        raise ValueError(f"The output {quote(target)} is also an input. Choose another name.")
    return target


def partial_name(target: str, process: int) -> str:
    """How the name of every temporary file that a process writes for `target` begins."""
    return os.path.join(os.path.dirname(target), f".trtctypes-{process}-")


@contextmanager
def replacing(path: Path, inputs: Iterable[str] = ()) -> Iterator[BinaryIO]:
    """Write a temporary file, and rename it to `path` if the block ends without an error."""
    target = check_output(path, inputs)
    partial = partial_name(target, os.getpid()) + os.urandom(4).hex()
    try:
        with open(partial, "xb") as file:
            with suppress(FileNotFoundError):
                os.fchmod(file.fileno(), stat.S_IMODE(os.stat(target).st_mode))
            yield file
        os.replace(partial, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(partial)
        if isinstance(error, OSError) and error.errno and error.filename in (None, partial):
            error.filename = target
        raise
