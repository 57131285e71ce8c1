"""The table of one TensorRT release: its slots, enum values and struct sizes."""

from __future__ import annotations

import os

from .. import bindings

FOLDER = os.path.join(os.path.dirname(bindings.__file__), "layouts")
# A release that only appended methods to every interface in use, and the table that serves it.
SAME_LAYOUT = {("rtx", 1, 7): ("rtx", 1, 6)}

Layout = dict[str, dict[str, int]]


def known_releases() -> list[tuple[str, int, int]]:
    releases = list(SAME_LAYOUT)
    for file in os.listdir(FOLDER):
        product, _, version = file.partition("-")
        major, minor, _ = version.split(".")
        releases.append((product, int(major), int(minor)))
    return sorted(releases)


def find_layout(product: str, major: int, minor: int) -> Layout | None:
    """Classic TensorRT keeps its layout within a major version. TensorRT-RTX does not."""
    release = product, major, minor
    known = [each for each in known_releases() if each[:2] == release[:2]]
    if known and release > known[-1] and product != "rtx":
        release = known[-1]
    if release not in known:
        return None
    name = "{}-{}.{}.txt".format(*SAME_LAYOUT.get(release, release))
    with open(os.path.join(FOLDER, name), "rb") as file:
        rows = [line.split() for line in file.read().decode().splitlines()]
    return {
        row[0]: {key: int(value) for key, value in (pair.split("=") for pair in row[1:])}
        for row in rows
    }
