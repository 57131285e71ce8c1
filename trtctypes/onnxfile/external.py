"""The files of one model, and the rules for finding its external data."""

from __future__ import annotations

import os

from ..memory import Blob
from ..text import quote
from .files import File

MOST_OPEN_FILES = 64


class BadData(Exception):
    """A tensor's data cannot be had. The message completes a sentence about the tensor."""


class ModelFiles:
    """`path` is the model's own, or a folder; without one there is no external data."""

    def __init__(self, path: str | None) -> None:
        self.path = path
        self._files: dict[str, File] = {}
        self._located: dict[bytes, File] = {}
        self._folders: set[str] = set()

    @property
    def folder(self) -> str | None:
        """The folder in which all external data was found, if there is one."""
        return min(self._folders) if len(self._folders) == 1 else None

    @property
    def has_external_data(self) -> bool:
        return bool(self._folders)

    @property
    def paths(self) -> list[str]:
        """Every file that an output must not replace."""
        return [*self._files, *filter(None, [self.path])]

    def open(self, path: str) -> File:
        if path not in self._files:
            self._files[path] = File(path, keep_open=len(self._files) < MOST_OPEN_FILES)
        return self._files[path]

    def secure(self) -> None:
        for file in self._files.values():
            file.secure()

    def verify(self) -> None:
        for file in self._files.values():
            file.verify()

    def release_pages(self) -> None:
        for file in self._files.values():
            file.release_pages()

    def close(self) -> None:
        for file in self._files.values():
            file.close()

    def external(self, entries: dict[bytes, bytes], size: int) -> Blob:
        """The `size` bytes that a tensor's external_data entries point to."""
        location = entries.get(b"location", b"")
        if location not in self._located:
            self._located[location] = self._find(os.fsdecode(location))
        file = self._located[location]
        try:
            offset, length = (int(entries.get(key) or 0) for key in (b"offset", b"length"))
        except ValueError:
            raise BadData("has an external offset or length that is not a number") from None
        where, held = quote(file.path), len(file.data)
        if length not in (0, size):
            raise BadData(f"needs {size} bytes, but claims {length} bytes of {where}")
        if size and not held:
            raise BadData(f"needs {size} bytes, but its data file {where} is empty")
        if not 0 <= offset <= held:
            raise BadData(f"has the offset {offset}, past the end of {where} ({held} bytes)")
        if offset + size > held:
            raise BadData(f"needs {size} bytes at offset {offset}, but {where} has {held} bytes")
        return file.use(offset, size)

    def _find(self, location: str) -> File:
        if not location or "\0" in location:
            raise BadData("is external, but names no usable file")
        if self.path is None:
            raise BadData(
                f"is stored in {quote(location)}, and a model in memory has no folder to find "
                "that in; pass the model's path or folder as model_path"
            )
        # A Hugging Face cache links both files into another folder, so the link's target counts.
        folders = [
            path if os.path.isdir(path) else os.path.dirname(path)
            for path in (self.path, os.path.realpath(self.path))
        ]
        relative = os.path.normpath(location.replace("\\", "/"))  # as saved on Windows too
        tried = [os.path.join(folder, relative) for folder in folders]
        path = next(filter(os.path.lexists, tried), tried[0])
        roots = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
        leaves = os.path.isabs(relative) or relative.split("/")[0] == ".."
        if leaves or not os.path.realpath(path).startswith(roots):
            raise BadData(f"is stored in {quote(location)}, which is outside the model's folder")
        if not os.path.isfile(path):
            raise BadData(f"is stored in {quote(path)}, but there is no such file")
        self._folders.add(folders[tried.index(path)])
        try:
            return self.open(path)
        except PermissionError:
            raise BadData(f"is stored in {quote(path)}, which you may not read") from None
