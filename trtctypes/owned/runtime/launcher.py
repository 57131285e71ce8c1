"""Launching an engine on device addresses: through a CUDA graph where one is worth having."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

from ...errors import EngineError
from ...native.cuda import cu, ok
from ...native.handle import Handle
from ...values.input import Shape
from ..base import Call
from .contexts import Context, Contexts
from .engine import Engine, Port

MOST_SHAPES_WITH_GRAPHS = 16
MOST_GRAPHS_PER_SHAPE = 8  # one for each set of addresses


class Shaping:
    """One profile and set of input shapes. `values` has the addresses of shape-tensor inputs.

    A context must keep its shapes for as long as its graphs are used, so a shaping with graphs
    has its own.
    """

    def __init__(
        self, profile: int, shapes: list[tuple[Port, Shape]], values: dict[Port, int]
    ) -> None:
        self.profile = profile
        self.shapes = shapes
        self.values = values
        self.capturable = True
        self.context: Context | None = None
        self.seen: set[tuple[int, ...]] = set()
        self.plain_seconds = 0.0
        self.last_use = 0


class Launcher:
    def __init__(self, call: Call, engine: Engine, handle: Handle, graphs: bool) -> None:
        self.stream = int(ok(cu.cuStreamCreate(cu.CUstream_flags.CU_STREAM_NON_BLOCKING)))
        handle.own(cu.cuStreamDestroy, self.stream)
        self._ports = [*engine.inputs, *engine.outputs]
        self._contexts = Contexts(engine, handle)
        self._graphs = graphs and self._contexts.share_memory
        self._is_static = not any(port.on_host or -1 in port.shape for port in engine.inputs)
        self._general: Context | None = None
        self._captured: list[Shaping] = []
        self._capture_seconds = 0.0
        self._uses = 0

    def general(self, call: Call) -> Context:
        """The context for plain launches of any shape."""
        if self._general is None:
            self._general = self._contexts.create(call, for_one_shape=self._is_static)
        return self._general

    def shaped(self, call: Call, context: Context, shaping: Shaping) -> Context:
        if context.shaped_for is not shaping:
            context.shaped_for = None
            done = context.set_shapes(shaping.profile, shaping.shapes, self.stream)
            if not (
                done and context.set_addresses(list(shaping.values), [*shaping.values.values()])
            ):
                raise call.failure(EngineError, "The input shapes were refused")
            context.shaped_for = shaping
        return context

    def launch(self, call: Call, shaping: Shaping, addresses: tuple[int, ...], stream: Any) -> bool:
        """`addresses` has one for each input and then each output."""
        self._uses += 1
        shaping.last_use = self._uses
        graph = shaping.context.graphs.get(addresses) if shaping.context else None
        if graph is None and self._is_worth_a_graph(shaping, addresses):
            ok(cu.cuStreamSynchronize(stream))
            graph = self._capture(call, shaping, addresses)
        if graph is not None:
            ok(cu.cuGraphLaunch(graph, stream))
            return True
        start = time.perf_counter()
        context = self.shaped(call, shaping.context or self.general(call), shaping)
        launched = context.set_addresses(self._ports, addresses) and context.launch(stream)
        shaping.plain_seconds += time.perf_counter() - start
        return launched

    def forget(self, shapings: Sequence[Shaping] | None = None) -> None:
        """Drop the graphs of some shapings, or of all."""
        for shaping in list(self._captured if shapings is None else shapings):
            if shaping.context:
                self._captured.remove(shaping)
                if shaping.context is self._general:
                    shaping.context.drop_graphs()
                else:
                    self._contexts.give_back(shaping.context)
                shaping.context, shaping.plain_seconds = None, 0.0

    def _is_worth_a_graph(self, shaping: Shaping, addresses: tuple[int, ...]) -> bool:
        if not (self._graphs and shaping.capturable):
            return False
        if addresses not in shaping.seen:
            if len(shaping.seen) > 4 * MOST_GRAPHS_PER_SHAPE:
                shaping.seen.clear()
            shaping.seen.add(addresses)
            return False
        if shaping.context:
            full = len(shaping.context.graphs) >= MOST_GRAPHS_PER_SHAPE
        else:
            full = len(self._captured) >= MOST_SHAPES_WITH_GRAPHS
        # Evict only for a shape that has lost more time than a capture takes: then no order of
        # shapes can spend most of its time capturing.
        return not full or shaping.plain_seconds > self._capture_seconds

    def _dedicated(self, call: Call) -> Context:
        """A static engine has no other shape that would need the general context."""
        return self.general(call) if self._is_static else self._contexts.take(call)

    def _capture(self, call: Call, shaping: Shaping, addresses: tuple[int, ...]) -> Any:
        start = time.perf_counter()
        if shaping.context is None:
            if len(self._captured) >= MOST_SHAPES_WITH_GRAPHS:
                self.forget([min(self._captured, key=lambda each: each.last_use)])
            try:
                shaping.context = self._dedicated(call)
            except EngineError:  # for want of memory; a plain launch needs no more
                shaping.capturable = False
                return None
            self._captured.append(shaping)
        context, graph = self.shaped(call, shaping.context, shaping), None
        if len(context.graphs) >= MOST_GRAPHS_PER_SHAPE:
            cu.cuGraphExecDestroy(context.graphs.pop(next(iter(context.graphs))))
        # The first launch of a shape does work that cannot be captured.
        if context.set_addresses(self._ports, addresses) and context.launch(self.stream):
            ok(cu.cuStreamSynchronize(self.stream))
            graph = context.capture(self.stream)
        if graph is None:
            call.forget_log()
            shaping.capturable = False
            self.forget([shaping])
        else:
            context.graphs[addresses] = graph
        self._capture_seconds, shaping.plain_seconds = time.perf_counter() - start, 0.0
        return graph
