"""Arrays in .npy and .npz files."""

from __future__ import annotations

import os
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..paths import Path, full_path, replacing
from ..text import quote

Arrays = dict[str, "NDArray[Any]"]


def split_argument(argument: str) -> tuple[str, str]:
    """The input's name, if any, and the file, from `name=file` or `file`."""
    name, _, file = argument.partition("=")
    return (name, file) if file and not os.path.exists(full_path(argument)) else ("", argument)


def load_arrays(arguments: Iterable[str], names: Sequence[str]) -> Arrays:
    """A .npy file without a name, and an array that np.savez named arr_N, go by position."""
    arrays: Arrays = {}
    for name, file in map(split_argument, arguments):
        for key, array in _load(file, name).items():
            if key not in names and (not key or key.startswith("arr_")):
                key = next((each for each in names if each not in arrays), key)
            if key in arrays or not key:
                raise ValueError(f"{quote(file)} has an array for no input, or a second one.")
            arrays[key] = array
    return arrays


def _load(file: str, name: str) -> Arrays:
    try:
        loaded = np.load(full_path(file))
        if isinstance(loaded, np.ndarray):
            return {name: loaded}
        with loaded:
            arrays = dict(loaded)
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise ValueError(f"{quote(file)} is not a whole .npy or .npz file of numbers.") from None
    if name and name not in arrays and len(arrays) != 1:
        raise ValueError(f"{quote(file)} has no array {quote(name)}.")
    return {name: arrays.get(name, next(iter(arrays.values())))} if name else arrays


def save_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], inputs: Iterable[str]) -> None:
    """np.savez cannot take every name. Types that .npy lacks, such as bfloat16, become float32."""
    with replacing(path, inputs) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                np.save(entry, array if array.dtype.isbuiltin == 1 else array.astype(np.float32))
