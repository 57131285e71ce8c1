"""Execution contexts, and CUDA graphs captured from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...errors import EngineError
from ...native.blocks import Block
from ...native.cuda import cu, ok
from ...native.handle import Handle
from ...native.library import library
from ...native.shim import c, query_dims, to_dims
from ...values.input import Shape
from ..base import Call
from .engine import Engine, Port, delete_on

# When TensorRT-RTX compiles kernels for a shape. A graph must wait for them, or it would keep the
# general ones for good.
STRATEGY = ["LAZY", "EAGER"]


class Contexts:
    """Makes and owns an engine's contexts. They never run at once, so they share their scratch
    memory and, on TensorRT-RTX, their compiled kernels.

    A context is used again and never replaced: TensorRT-RTX 1.4 loses host memory with each one.
    """

    def __init__(self, engine: Engine, handle: Handle) -> None:
        self.engine = engine
        self.share_memory = library().has("VExecutionContext", "setDeviceMemoryV2")
        strategies = library().layout.get("ExecutionContextAllocationStrategy", {})
        self._allocation = strategies["USER_MANAGED"] if self.share_memory else 0
        self._memory = None
        if self.share_memory:
            self._memory = Block(engine.gpu, c.trtshim_engine_memory_size(engine.pointer))
            handle.own(self._memory.free)
        self._configs = []
        if library().is_rtx:
            self._configs = [c.trtshim_engine_runtime_config(engine.pointer) for _ in STRATEGY]
            cache = c.trtshim_runtime_config_create_cache(self._configs[0])
            handle.own(delete_on, engine.gpu, cache)
            strategies = library().layout["DynamicShapesKernelSpecializationStrategy"]
            for config, strategy in zip(self._configs, STRATEGY):
                handle.own(delete_on, engine.gpu, config)
                c.trtshim_runtime_config_set_allocation(config, self._allocation)
                c.trtshim_runtime_config_set_specialization(config, strategies[strategy])
                c.trtshim_runtime_config_set_cache(config, cache)
        self._made: list[Context] = []
        self._spare: list[Context] = []
        handle.own(self._free)

    def take(self, call: Call) -> Context:
        """A context to capture graphs from."""
        return self._spare.pop() if self._spare else self.create(call, for_one_shape=True)

    def give_back(self, context: Context) -> None:
        context.drop_graphs()
        self._spare.append(context)

    def create(self, call: Call, for_one_shape: bool) -> Context:
        engine = self.engine.pointer
        if self._configs:
            made = c.trtshim_engine_configured_context(engine, self._configs[for_one_shape])
        else:
            made = c.trtshim_engine_context(engine, self._allocation)
        call.created(made, "an execution context", EngineError)
        if self._memory:
            c.trtshim_context_set_memory(made, self._memory.address, self._memory.size)
        self._made.append(Context(made))
        return self._made[-1]

    def _free(self) -> None:
        with self.engine.gpu:
            for context in self._made:
                context.drop_graphs()
                c.trtshim_delete(context.pointer)


class Context:
    """Its methods return False where TensorRT refuses, and TensorRT logs why."""

    def __init__(self, pointer: Any) -> None:
        self.pointer = pointer
        self.shaped_for: object = None
        self.graphs: dict[tuple[int, ...], Any] = {}
        self._profile = 0
        self._addresses: dict[Port, int] = {}

    def drop_graphs(self) -> None:
        while self.graphs:
            cu.cuGraphExecDestroy(self.graphs.popitem()[1])

    def set_shapes(self, profile: int, shapes: Sequence[tuple[Port, Shape]], stream: int) -> bool:
        if profile != self._profile:
            if not c.trtshim_context_set_profile(self.pointer, profile, stream):
                return False
            ok(cu.cuStreamSynchronize(stream))
            self._profile, self._addresses = profile, {}
        return all(
            c.trtshim_context_set_shape(self.pointer, port.raw_name, to_dims(shape))
            for port, shape in shapes
            if -1 in port.shape
        )

    def set_addresses(self, ports: Sequence[Port], addresses: Sequence[int]) -> bool:
        for port, address in zip(ports, addresses):
            if self._addresses.get(port) != address or port.is_shape:
                if not c.trtshim_context_set_address(self.pointer, port.raw_name, address):
                    return False
                self._addresses[port] = address
        return True

    def output_shapes(self, ports: Sequence[Port]) -> list[Shape] | None:
        if c.trtshim_context_infer_shapes(self.pointer, 0, None):
            return None
        get = c.trtshim_context_tensor_shape
        return [query_dims(get, self.pointer, port.raw_name) or () for port in ports]

    def launch(self, stream: int) -> bool:
        return c.trtshim_context_enqueue(self.pointer, stream)

    def capture(self, stream: int) -> Any:
        """A launch as an executable graph, or None if it cannot be one."""
        can_ask = library().has("VExecutionContext", "isStreamCapturable")
        if can_ask and not c.trtshim_context_is_capturable(self.pointer, stream):
            return None
        mode = cu.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL
        ok(cu.cuStreamBeginCapture(stream, mode))
        try:
            launched = self.launch(stream)
        finally:
            failed, graph = cu.cuStreamEndCapture(stream)
        if failed:
            return None
        failed, executable = cu.cuGraphInstantiate(graph, 0) if launched else (True, None)
        cu.cuGraphDestroy(graph)
        return None if failed else executable
