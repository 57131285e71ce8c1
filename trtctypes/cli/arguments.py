"""The commands and their options."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from .. import __version__
from ..text import printable

SHAPE_OPTIONS = {
    "shapes": ("--shapes", "--input-shapes"),
    **{
        f"{end}_shapes": (f"--{end}-shapes", f"--{end}Shapes", f"--trt-{end}-shapes")
        for end in ("min", "opt", "max")
    },
}
_EXIT = "Exit status: 0 done; 1 the model was refused; 2 wrong usage, or something is missing."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser("trtctypes", description="Take an ONNX model into TensorRT.", epilog=_EXIT)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, groups in (
        ("info", "show the TensorRT library and the GPUs", ()),
        ("inspect", "describe a model as TensorRT sees it", (_model, _inspect)),
        ("check", "report every node that TensorRT refuses", (_model, _check)),
        ("build", "build an engine file", (_model, _build, _builder)),
        ("run", "run a model or an engine on the GPU", (_model, _run, _builder)),
    ):
        command = commands.add_parser(name, help=summary, description=summary, epilog=_EXIT)
        if name in arguments:  # the others' options would only slow the start
            for add in (*groups, _common):
                add(command)
    return parser.parse_args(_join_shapes(arguments))


def _join_shapes(arguments: Sequence[str]) -> list[str]:
    """Polygraphy's shapes are separate words, and a shell splits `a:[1, 3]` in two."""
    flags = {flag for names in SHAPE_OPTIONS.values() for flag in names}
    joined: list[str] = []
    for word in arguments:
        last = joined[-1] if joined else ""
        in_value = last.partition("=")[0] in flags and "=" in last
        in_value = in_value or (len(joined) > 1 and joined[-2] in flags)
        if in_value and (
            last.count("[") > last.count("]")
            or re.fullmatch(r"[^-].*:(\[[-\d, ]*\]?|[\dx]+|scalar),?", word)
        ):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _common(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--json", action="store_true", help="print the result as JSON")
    add("--library", metavar="FOLDER", help="use the TensorRT in this folder")
    add("-v", "--verbose", action="count", default=0, help="show TensorRT's log; -vv all of it")


def _model(command: argparse.ArgumentParser) -> None:
    command.add_argument("model", metavar="MODEL_OR_ENGINE" if "run" in command.prog else "MODEL")
    command.add_argument(
        "--plugin", action="append", default=[], metavar="FILE", help="load a plugin library"
    )
    group = command.add_argument_group(
        "shapes",
        "Write a:1x3x224,b:1x8 or a:[1,3,224] b:[1,8]. A name may hold *. For a shape tensor, "
        "give its values. Giving an input again starts another profile.",
    )
    for name, flags in SHAPE_OPTIONS.items():
        text = "fixed shapes" if name == "shapes" else f"the {name[:3]} shapes of a range"
        group.add_argument(flags[0], action="append", default=[], metavar="SHAPES", help=text)
        group.add_argument(*flags[1:], action="append", dest=name, help=argparse.SUPPRESS)


def _inspect(command: argparse.ArgumentParser) -> None:
    command.add_argument("--layers", action="store_true", help="list every layer")


def _check(command: argparse.ArgumentParser) -> None:
    command.add_argument("--build", action="store_true", help="also try to build an engine")
    command.add_argument("--all", action="store_true", help="list every node of each group")


def _build(command: argparse.ArgumentParser) -> None:
    command.add_argument("-o", "--output", required=True, metavar="ENGINE")
    command.add_argument(
        "--strip-weights", action="store_true", help="leave the weights out, for a later refit"
    )


def _builder(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("building").add_argument
    add("--workspace", dest="workspace_limit", metavar="SIZE", help="such as 512M or 2G")
    add("--optimization-level", type=int, metavar="0..5")
    add("--refit", action="store_true", help="let the weights be replaced later")
    add("--version-compatible", action="store_true", help="let later releases load the engine")
    add("--timing-cache", metavar="FILE", help="read if it exists, and written afterwards")
    add(
        "--compute-capability",
        action="append",
        dest="compute_capabilities",
        metavar="SM",
        help="a GPU to build for, such as 8.9 or current (TensorRT-RTX)",
    )
    add("--strongly-typed", action="store_true", help="keep the model's types (TensorRT 10)")
    for name in ("fp16", "bf16"):
        text = f"allow {name} (TensorRT 8 and 10)"
        add(f"--{name}", action="append_const", const=name, dest="flags", help=text)
    add("--flag", action="append", dest="flags", metavar="NAME", help="set any builder flag")


def _run(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add("-i", "--input", **repeated, metavar="[NAME=]FILE", help="a .npy or .npz file")
    add("--domain", **repeated, metavar="NAME=LOW:HIGH", help="of seeded data; default 0:2")
    add("--seed", type=int, default=0, help="for the inputs that have no file")
    add("-o", "--output", metavar="NPZ", help="save the outputs")
    add("--iterations", type=int, default=100, help="timed calls; default 100")
    add("--compare", action="store_true", help="hold the outputs against ONNX Runtime")
    add("--onnx", metavar="MODEL", help="the model to compare an engine with")
    add("--rtol", type=float, default=0.01, help="relative tolerance; default 0.01")
    add("--atol", type=float, default=0.01, help="absolute tolerance; default 0.01")
    add("--device", type=int, metavar="INDEX", help="the GPU to use")
    add("--allow-host-code", action="store_true", help="trust code that the engine carries")
