"""Shapes as trtexec and Polygraphy spell them, and input names with wildcards."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from ..text import quote, quote_all
from .input import Input, Shape

T = TypeVar("T")

_NUMBER = r"\s*[-+]?\d+"
_ENTRY = re.compile(
    rf"""[\s,]* (?: '(?P<single>[^']+)' | "(?P<double>[^"]+)" | (?P<bare>[^,]+?) ) \s*:\s*
    (?P<shape> [\[(] (?:{_NUMBER}\s*,)* (?:{_NUMBER})? \s*[\])]
             | {_NUMBER} (?:\s*[xX]{_NUMBER})* | scalar | (?=,|$) )
    (?=[\s,]|$)""",
    re.VERBOSE,
)


def parse_shapes(text: str) -> dict[str, Shape]:
    """From `a:1x3x224,b:scalar` or `a:[1,3,224] b:[]`. The last colon ends a name."""
    shapes: dict[str, Shape] = {}
    text, position = text.strip(", \t\r\n"), 0
    while position < len(text) or not shapes:
        entry = _ENTRY.match(text, position)
        if entry is None:
            raise ValueError(
                f"Cannot read a shape at {quote(text[position:])}. "
                "Write name:1x3x224,other:1x8 or name:[1,3,224] other:[1,8]."
            )
        name = entry["single"] or entry["double"] or entry["bare"]
        if name in shapes:
            raise ValueError(f"The shape of {quote(name)} is given twice.")
        shapes[name] = tuple(map(int, re.findall(_NUMBER, entry["shape"])))
        position = entry.end()
    return shapes


def spell(shapes: Mapping[str, Sequence[object]]) -> str:
    """The reverse of parse_shapes, in trtexec's spelling."""
    return ",".join(
        f"{quote(name) if not re.fullmatch(r'[^,: ]+', name) else quote(name)[1:-1]}:"
        + ("x".join(map(str, shape)) or "scalar")
        for name, shape in shapes.items()
    )


def match_names(given: Mapping[str, T], names: Sequence[str]) -> dict[str, T]:
    """What each input is given, by its own name or else by the last `*` pattern that fits it."""
    matched, exact = {}, {}
    for pattern, value in given.items():
        if pattern in names:
            exact[pattern] = value
            continue
        expression = ".*".join(map(re.escape, str(pattern).split("*")))
        fitting = [name for name in names if re.fullmatch(expression, name, re.DOTALL)]
        if not fitting:
            known = quote_all(names, 20) or "none"
            raise ValueError(f"The model has no input {quote(str(pattern))}. It has {known}.")
        matched.update(dict.fromkeys(fitting, value))
    return {**matched, **exact}


def inputs_from_ranges(
    names: Sequence[str],
    fixed: Mapping[str, Shape],
    least: Mapping[str, Shape],
    best: Mapping[str, Shape],
    most: Mapping[str, Shape],
) -> dict[str, Input]:
    """By trtexec's rules: a missing min or max copies opt, a missing opt copies max, and what is
    still missing copies the one that is there. `fixed` serves inputs with no range."""
    fixed, least, best, most = (match_names(each, names) for each in (fixed, least, best, most))
    inputs = {}
    for name in filter({**fixed, **least, **best, **most}.__contains__, names):
        opt = next(each[name] for each in (best, most, least, fixed) if name in each)
        try:
            inputs[name] = Input(
                min_shape=least.get(name, opt), opt_shape=opt, max_shape=most.get(name, opt)
            )
        except ValueError as error:
            raise ValueError(f"Input {quote(name)}: {error}") from None
    return inputs
