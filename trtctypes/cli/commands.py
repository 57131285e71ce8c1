"""What each command does. Each returns an Outcome, and imports only what it needs."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .. import __version__
from ..errors import LibraryError, ParseError
from ..jobs.opening import engine_or_model, open_model
from ..native.library import library
from ..onnxfile.graph import Model
from ..owned import vetting
from ..paths import check_output, full_path
from ..text import printable, quote
from . import render
from .arguments import SHAPE_OPTIONS

if TYPE_CHECKING:
    from ..values.input import Input, Shape

# Whether all is well, the result as a dict, and the result as lines of text.
Outcome = tuple[bool, Callable[[], dict[str, Any]], Iterable[str]]
_BUILD_OPTIONS = (
    *("workspace_limit", "optimization_level", "refit", "strip_weights", "version_compatible"),
    *("timing_cache", "compute_capabilities", "strongly_typed", "flags"),
)


def info(options: Namespace) -> Outcome:
    loaded, problem = library().info, None
    try:
        from ..native.cuda import list_gpus

        gpus = list_gpus()
    except LibraryError as error:
        gpus, problem = (), str(error)
    extra = {"trtctypes": __version__, "gpus": [gpu.to_dict() for gpu in gpus], "no_gpu": problem}
    return True, lambda: {**loaded.to_dict(), **extra}, render.info(loaded, gpus, problem)


def inspect(options: Namespace) -> Outcome:
    from ..jobs.inspect import inspect

    model = open_model(options.model, None, options.plugin)
    snapshot = inspect(model, inputs=next(iter(_profiles(options, model)), None))
    return True, snapshot.to_dict, render.snapshot(snapshot, options.layers)


def check(options: Namespace) -> Outcome:
    from ..jobs.check import check, refused

    try:
        model = open_model(options.model, None, options.plugin)
    except ParseError as error:
        report = refused(str(error))
    else:
        inputs = next(iter(_profiles(options, model)), None)
        report = check(model, build=options.build, inputs=inputs)
    return report.supported, report.to_dict, render.report(report, options.all)


def build(options: Namespace) -> Outcome:
    from ..jobs.build import build

    model = vetting.read(options.model)
    settings = {**_build_options(options), "profiles": _profiles(options, model)}
    with _progress_bar() as progress:
        result = build(model, options.output, plugins=options.plugin, progress=progress, **settings)
    return True, result.to_dict, render.build(result)


def run(options: Namespace) -> Outcome:
    from ..jobs import arrays, compare
    from ..jobs.run import Data, run

    if options.iterations < 1 or options.seed < 0:
        raise ValueError("--iterations must be 1 or more, and --seed 0 or more.")
    source, settings = engine_or_model(options.model, None), _build_options(options)
    files = [options.model, options.onnx, *(arrays.split_argument(a)[1] for a in options.input)]
    taken = [full_path(each) for each in (*files, *options.plugin, options.timing_cache) if each]
    taken += vetting.read(options.onnx).files.paths if options.onnx else []
    if isinstance(source, Model):
        taken += source.files.paths
        settings["profiles"] = _profiles(options, source)
    elif options.min_shapes or options.opt_shapes or options.max_shapes:
        raise ValueError("An engine has its ranges already. Choose within them with --shapes.")
    elif options.compare and not options.onnx:
        raise ValueError("To compare an engine, name its model with --onnx.")
    reference = options.onnx or (options.compare and options.model)
    if reference:
        compare.onnx_runtime()
    if options.output:
        check_output(options.output, taken)
    shapes = next(iter(_per_profile(options.shapes)), {})
    data = Data(options.input, shapes, dict(map(_domain, options.domain)), options.seed)
    settings.update(device=options.device, allow_host_code=options.allow_host_code)
    settings["plugins"] = options.plugin
    report, feeds, outputs = run(source, data, options.iterations, **settings)
    if options.output:
        arrays.save_arrays(options.output, outputs, taken)
    if reference:
        found = compare.compare(full_path(reference), feeds, outputs, options.rtol, options.atol)
        report = report._replace(comparisons=found)
    return all(each.agrees for each in report.comparisons), report.to_dict, render.run(report)


def _build_options(options: Namespace) -> dict[str, Any]:
    values = {name: getattr(options, name, None) for name in _BUILD_OPTIONS}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def _profiles(options: Namespace, model: Model) -> list[dict[str, Input]]:
    if not any(getattr(options, name) for name in SHAPE_OPTIONS):
        return []
    from ..values.shapes import inputs_from_ranges

    fixed, *ranges = (_per_profile(getattr(options, name)) for name in SHAPE_OPTIONS)
    count = max(map(len, (fixed, *ranges)))
    fixed += fixed[-1:] * count or [{}] * count
    ranges = [each + [{}] * count for each in ranges]
    names = model.input_names()
    return [inputs_from_ranges(names, *each) for each in list(zip(fixed, *ranges))[:count]]


def _per_profile(texts: list[str]) -> list[dict[str, Shape]]:
    from ..values.shapes import parse_shapes

    profiles: list[dict[str, Shape]] = []
    for shapes in map(parse_shapes, texts):
        if profiles and shapes.keys().isdisjoint(profiles[-1]):
            profiles[-1].update(shapes)
        else:
            profiles.append(shapes)
    return profiles


def _domain(text: str) -> tuple[str, tuple[float, float]]:
    name, _, span = text.rpartition("=")
    try:
        low, high = map(float, span.strip("[]()").replace(",", ":").split(":"))
    except ValueError:
        raise ValueError(f"Cannot read the domain {quote(text)}. Write name=low:high.") from None
    return name or "*", (low, high)


@contextmanager
def _progress_bar() -> Iterator[Any]:
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar:30}| {elapsed} {desc}"
    with tqdm(total=1.0, bar_format=layout, leave=False, miniters=0) as bar:

        def show(progress: Any) -> None:
            bar.set_description_str(printable(progress.phase), refresh=False)
            bar.update(progress.fraction - bar.n)

        yield show
