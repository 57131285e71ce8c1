"""Finding everything that keeps a model out of TensorRT."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from ..errors import BuildError, ParseError, ProfileError
from ..native.library import library
from ..onnxfile.faults import Fault
from ..onnxfile.graph import Model
from ..onnxfile.source import ModelSource
from ..onnxfile.wire import Unreadable
from ..owned import vetting
from ..owned.builder import Builder
from ..owned.network import Network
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
        return _survey(opened, guarded, None)
    with new_parser() as (builder, network, parser):
        if not parser.try_parse(opened):
            return _survey(opened, parser._faults, network)
        faults = _build_faults(builder, network, opened, inputs) if build else []
        return _report(faults, [], parser.warnings, not faults if build else None)


def refused(reason: str) -> CheckReport:
    """The report on a model that could not be examined."""
    return _report([Fault(None, (), reason)], [], (), None)


def _survey(model: Model, faults: list[Fault], partial: Network | None) -> CheckReport:
    """`faults` are why the whole model was refused: by the guards, or by the parser after it made
    the `partial` network. They stand if no single node is refused."""
    from .survey import Survey

    survey = Survey(model, [] if partial else faults)
    with suppress(Unreadable):  # a part of the file that the parse did not need is damaged
        if partial and partial.layer_count and faults[0].outermost:
            survey.run(model.graph.nodes.index(faults[0].outermost), partial.snapshot().tensors)
        elif model.opsets:
            survey.run()
    return _report(survey.blockers or faults, survey.unchecked, (), None)


def _build_faults(builder: Builder, network: Network, model: Model, inputs: Inputs) -> list[Fault]:
    try:
        with builder.create_builder_config() as config:
            config.add_optimization_profile(network, inputs)
            builder.build_serialized_network(network, config)
    except ProfileError:
        raise
    except BuildError as error:
        reason = str(error).splitlines()[0]
        named = [  # TensorRT names layers after the nodes that they come from
            (node, scope)
            for graph, scope in model.graph.walk()
            for node in graph.nodes
            if f" {decode(node.label)}" in reason
        ]
        node, scope = max(named, key=lambda pair: len(pair[0].label), default=(None, ()))
        return [Fault(node, scope, reason)]
    return []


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
