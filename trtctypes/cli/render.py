"""Results as lines of text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from .. import __version__
from ..text import counted, printable

if TYPE_CHECKING:
    from ..values.build import BuildResult
    from ..values.check import Blocker, CheckReport
    from ..values.library import GpuInfo, LibraryInfo
    from ..values.network import NetworkSnapshot, TensorInfo
    from ..values.run import RunReport

MOST_PER_GROUP = 3


def info(library: LibraryInfo, gpus: Sequence[GpuInfo], problem: str | None) -> Iterator[str]:
    yield f"trtctypes {__version__}"
    yield f"{library} at {printable(library.path)}"
    yield from (f"GPU {gpu.index}: {gpu}, {gpu.memory / 2**30:.0f} GiB" for gpu in gpus)
    if problem:
        yield f"No GPU: {problem}"


def snapshot(network: NetworkSnapshot, every_layer: bool) -> Iterator[str]:
    yield from _interface(network.inputs, network.outputs)
    yield counted(len(network.layers), "layer")
    yield from _table((kind.name, str(count)) for kind, count in network.layer_counts.items())
    if every_layer:
        yield "Layers"
        yield from (f"  {index} {layer}" for index, layer in enumerate(network.layers))
    yield from _warnings(network.warnings)


def report(result: CheckReport, every_node: bool) -> Iterator[str]:
    if result.supported:
        yield f"Supported by {result.library}{', and it builds' if result.built else ''}."
    else:
        yield f"Not supported by {result.library}: {counted(len(result.blockers), 'blocker')}."
    for group in result.groups:
        first = group[0]
        yield ""
        yield f"{len(group)} x {printable(first.op)}: {first.reason}" if first.op else first.reason
        yield from _places([each for each in group if each.place], first, every_node)
        if first.advice:
            yield f"  Advice: {first.advice}"
    if result.unchecked:
        counts = Counter(printable(each.op) for each in result.unchecked).most_common()
        yield ""
        yield f"Unchecked, after a blocker: {', '.join(f'{n} x {op}' for op, n in counts)}"
        yield from _places(result.unchecked, None, every_node)
    yield from _warnings(result.warnings)


def build(result: BuildResult) -> Iterator[str]:
    yield from _interface(result.inputs, result.outputs)
    for index, profile in enumerate(result.profiles):
        rows = [
            (printable(tensor.name), "min {}  opt {}  max {}".format(*map(list, spec.shapes)))
            for tensor, spec in zip(result.inputs, profile)
            if tensor.is_dynamic or tensor.is_shape_tensor
        ]
        if rows:
            yield f"Profile {index}"
            yield from _table(rows)
    yield from _warnings(result.warnings)
    yield f"Wrote {printable(result.path)} ({result.size / 1e6:.1f} MB)."


def run(result: RunReport) -> Iterator[str]:
    yield from _interface(result.inputs, result.outputs)
    latency = ", ".join(f"{name} {value:.3f} ms" for name, value in result.latency_ms.items())
    yield f"Latency over {counted(result.iterations, 'call')} on {result.gpu.name}: {latency}"
    for each in result.comparisons:
        verdict, gap = "agrees with" if each.agrees else "DIFFERS from", each.largest_difference
        detail = "other shape or non-finite values" if gap is None else f"by at most {gap:.3g}"
        yield f"{printable(each.name)} {verdict} ONNX Runtime ({detail})"


def _places(blockers: Sequence[Blocker], first: Blocker | None, every: bool) -> Iterator[str]:
    shown = blockers if every else blockers[:MOST_PER_GROUP]
    for each in shown:
        yield f"  {each.place}{'' if first and each.reason == first.reason else f': {each.reason}'}"
    if len(shown) < len(blockers):
        yield f"  and {len(blockers) - len(shown)} more (--all lists them)"


def _interface(inputs: Sequence[TensorInfo], outputs: Sequence[TensorInfo]) -> Iterator[str]:
    for title, tensors in (("Inputs", inputs), ("Outputs", outputs)):
        yield title
        yield from _table(
            (printable(each.name), each.type_text + " (shape tensor)" * each.is_shape_tensor)
            for each in tensors
        )


def _table(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    rows = list(rows)
    width = min(max((len(left) for left, _ in rows), default=0), 40)
    return (f"  {left:{width}}  {right}" for left, right in rows)


def _warnings(warnings: Iterable[str]) -> Iterator[str]:
    return (f"Warning: {warning}" for warning in warnings)
