"""Finding the axis whose range a model cannot take, by parsing it with that axis fixed."""

from __future__ import annotations

from collections.abc import Iterable

from ..errors import ProfileError
from ..onnxfile.graph import Graph, Model, Value
from ..text import quote
from ..values.input import ENDS
from ..values.profiles import Profile, axis_name
from .builder import Builder
from .content import PARSED
from .logger import silent_logger
from .network import Network
from .parser import OnnxParser
from .snapshot import read_inputs


def refuse_impossible_axis(network: Network, profiles: list[Profile], log: Iterable[str]) -> None:
    """Raises ProfileError if one end of one axis's range makes the model invalid."""
    model = network._content.held("build", PARSED)
    tried = set()
    for value, tensor in zip(model.graph.true_inputs(), read_inputs(network._pointer).values()):
        for axis, dim in enumerate(value.type[1] or ()):
            if isinstance(dim, int) or tensor.is_shape_tensor:
                continue
            spans = [zip(ENDS, profile[tensor.name].shapes) for profile in profiles]
            for end, extent in [(end, shape[axis]) for span in spans for end, shape in span]:
                key = (dim or (value.name, axis), extent)
                reason = "" if key in tried else _refusal(_fixed(model, *key), network)
                tried.add(key)
                if reason:
                    raise ProfileError(
                        f"Input {quote(tensor.name)}, {axis_name(tensor, axis)}, cannot be "
                        f"{extent}, its {end}. The model then fails at {reason}",
                        log,
                    )


def _fixed(model: Model, axis: bytes | tuple[bytes, int], extent: int) -> Model:
    """`axis` is a dim name, or an input and a position."""
    graph, inputs = model.graph, []
    for value in graph.true_inputs():
        element, dims = value.type
        fixed = [
            extent if axis in (dim, (value.name, position)) else dim
            for position, dim in enumerate(dims or ())
        ]
        inputs.append(Value.of(value.name, element, tuple(fixed)))
    return model.part(Graph(graph.nodes, graph.initializers, inputs, graph.outputs))


def _refusal(model: Model, like: Network) -> str:
    with (
        Builder(silent_logger()) as builder,
        builder.create_network(like.strongly_typed) as network,
        OnnxParser(network) as parser,
    ):
        return "".join(map(str, parser.try_parse(model).diagnostics[:1]))
