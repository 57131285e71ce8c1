"""Finding everything that keeps a model out of TensorRT."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import BuildError, ParseError, ProfileError
from ..native.library import library
from ..onnxfile.faults import Fault
from ..onnxfile.graph import Model
from ..onnxfile.source import ModelSource
from ..onnxfile.wire import Unreadable
from ..owned import vetting
from ..paths import Path
from ..text import decode
from ..values.check import Blocker, CheckReport
from .opening import Plugins, new_parser, open_model

if TYPE_CHECKING:
    from ..values.profiles import Inputs


def check(
    model: ModelSource,
    *,
    build: bool = False,
    inputs: Inputs = None,
    plugins: Plugins = None,
    model_path: Path | None = None,
) -> CheckReport:
    """Report every node that this TensorRT refuses. With `build`, also try to build an engine,
    for which dynamic inputs need their ranges in `inputs`."""
    try:
        opened = open_model(model, model_path, plugins, [inputs])
        guarded = vetting.vet(opened)
    except ParseError as error:
        return refused(str(error))
    if guarded:
        return _survey(opened, guarded, guarded)
    with new_parser() as (builder, network, parser):
        if parser.try_parse(opened):
            faults = []
            if build:
                with builder.create_builder_config() as config:
                    try:
                        config.add_optimization_profile(network, inputs)
                        builder.build_serialized_network(network, config)
                    except ProfileError:
                        raise
                    except BuildError as error:
                        faults = [_blame(opened, str(error))]
            return _report(faults, [], parser.warnings, not faults if build else None)
        first = list(parser._faults or [Fault(None, (), parser.get_error(0).reason)])
    return _survey(opened, [], first)


def refused(reason: str) -> CheckReport:
    """The report on a model that could not be examined."""
    return _report([Fault(None, (), reason)], [], (), None)


def _survey(model: Model, guarded: list[Fault], first: list[Fault]) -> CheckReport:
    """`first` is why the whole model was refused, which stands if no single node is."""
    from .survey import Survey

    try:
        survey = Survey(model, guarded).run() if model.opsets else None
    except Unreadable:  # a part of the file that the parse itself did not need is damaged
        survey = None
    if survey is None:
        return _report(first, [], (), None)
    return _report(survey.blockers or first, survey.unchecked, (), None)


def _blame(model: Model, reason: str) -> Fault:
    """TensorRT names layers after the nodes that they come from."""
    named = [
        (node, scope)
        for graph, scope in model.graph.walk()
        for node in graph.nodes
        if f" {decode(node.label)}" in reason
    ]
    node, scope = max(named, key=lambda pair: len(pair[0].label), default=(None, ()))
    return Fault(node, scope, reason.splitlines()[0])


def _report(
    faults: list[Fault], unchecked: list[Fault], warnings: tuple[str, ...], built: bool | None
) -> CheckReport:
    return CheckReport(
        not faults, _blockers(faults), _blockers(unchecked), warnings, built, library().info
    )


def _blockers(faults: list[Fault]) -> tuple[Blocker, ...]:
    """One for each node, with all its reasons, in the order of the file."""
    found: dict[object, Blocker] = {}
    for each in sorted(faults, key=lambda fault: fault.index):
        new = Blocker(each.name, each.index, each.op, each.reason, each.advice, each.path)
        old = found.setdefault(each.node or each, new)
        if new.reason not in old.reason:
            found[each.node] = old._replace(reason=f"{old.reason} {new.reason}")
    return tuple(found.values())
