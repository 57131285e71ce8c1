"""Names and messages on their way between bytes, Python and a terminal."""

from __future__ import annotations

from collections.abc import Iterable


def decode(raw: bytes) -> str:
    return raw.decode(errors="backslashreplace")


def quote(name: bytes | str) -> str:
    """A name for use inside a message."""
    return f"'{printable(decode(name) if isinstance(name, bytes) else name)}'"


def quote_all(names: Iterable[bytes | str], most: int = 8) -> str:
    names = list(names)
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(quote, names[:most])) + rest


def printable(text: str) -> str:
    """The text on one line, with every character that a terminal could act on escaped."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
