"""The loader that ctypesgen's output calls. It looks beside this file and nowhere else."""

import ctypes
import os
from typing import Any


class Library:
    def __init__(self, name: str) -> None:
        self._library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), f"lib{name}.so"))

    def has(self, name: str, convention: str) -> bool:
        return hasattr(self._library, name)

    def get(self, name: str, convention: str) -> Any:
        return getattr(self._library, name)


load_library = Library


def add_library_search_dirs(folders: list[str]) -> None:
    """Called by the generated module, always with no folders."""
