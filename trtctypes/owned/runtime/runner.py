"""One run: arrays in, a launch, arrays out."""

from __future__ import annotations

from math import prod
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from ...errors import EngineError
from ...native.blocks import ALIGNMENT, Block, Pool
from ...native.cuda import cu, ok
from ...native.handle import Handle
from ...native.shim import c, from_dims
from ...text import quote
from ...values.feeds import choose_profile, converted
from ..base import Call
from ..reasons import from_log
from .device_array import Borrowed, DeviceArray, borrow
from .engine import Engine, Port
from .launcher import Launcher, Shaping
from .staging import SMALL, Arena, Copier, Packing

MOST_PLANS = 1024
LARGE_RESULT = 1 << 18  # from here on a result is returned in page-locked memory, not copied
MOST_LOCKED_RESULTS = 1 << 28  # bytes; a caller who keeps more gets ordinary copies
FIRST_GUESS = 1 << 24  # bytes at most, for an output whose size depends on the data

Array = Union["NDArray[Any]", Borrowed]


class _Plan:
    """All that follows from one set of input shapes. `own` has the tensors that stay on the host,
    and `late` the outputs whose shapes only the launch tells."""

    def __init__(self, shaping: Shaping, own: dict[Port, Any], late: list[Port]) -> None:
        self.shaping = shaping
        self.own = own
        self.late = late
        self.inputs: Packing
        self.outputs: Packing
        self.staged_inputs: list[NDArray[Any]]
        self.staged_outputs: list[NDArray[Any]]
        self.addresses: tuple[int, ...]


class Runner:
    def __init__(self, call: Call, engine: Engine, handle: Handle, graphs: bool) -> None:
        self._engine = engine
        self._launcher = Launcher(call, engine, handle, graphs)
        self._stream = cu.CUstream(self._launcher.stream)
        self._event = ok(cu.cuEventCreate(cu.CUevent_flags.CU_EVENT_DISABLE_TIMING))
        self._plans: dict[object, _Plan] = {}
        self._arenas = [Arena(engine.gpu, 0), Arena(engine.gpu, 0)]
        self._late: dict[Port, tuple[Any, Block]] = {}
        self._device_results = Pool(engine.gpu, on_host=False)
        self._host_results = Pool(engine.gpu, on_host=True)
        self._copier = Copier()
        handle.own(self._free)

    def _free(self) -> None:
        with self._engine.gpu:
            self._launcher.forget()
            cu.cuEventDestroy(self._event)
        self._plans.clear()
        self._arenas.clear()
        self._late.clear()
        for each in (self._device_results, self._host_results, self._copier):
            each.close()

    def drop_graphs(self) -> None:
        """They may hold the engine's weights. Contexts stay valid through a refit."""
        self._launcher.forget()

    def run(self, call: Call, values: list[Any], on_device: bool) -> dict[str, Any]:
        arrays: list[Array] = []
        key: list[object] = []
        stream = None
        for port, value in zip(self._engine.inputs, values):
            if type(value) is not np.ndarray or value.dtype != port.dtype:
                value = self._accept(port, value)
                if type(value) is Borrowed and value.stream is not None:
                    stream = self._follow(stream, value.stream)
            arrays.append(value)
            key.append((value.shape, value.tobytes()) if port.on_host else value.shape)
        plan = self._plans.get(tuple(key)) or self._plan(call, tuple(key), arrays)
        if stream is None:
            stream = self._stream
        try:
            addresses = self._send(plan, arrays, stream)
            if plan.late:
                self._launch_late(call, plan, addresses, stream)
            elif not self._launcher.launch(call, plan.shaping, addresses, stream):
                raise call.failure(EngineError, "The engine failed")
            return self._fetch(plan, on_device, stream)
        except BaseException:
            cu.cuStreamSynchronize(stream)  # the next run reuses the buffers
            raise

    def _accept(self, port: Port, value: Any) -> Array:
        """A host array of the port's type, or a device array that can be used where it is."""
        array = borrow(value, self._launcher.stream)
        if array is None:
            return converted(port.name, value, port.dtype)
        if array.gpu not in (None, self._engine.gpu.info.index):
            raise ValueError(
                f"Input {quote(port.name)} is on GPU {array.gpu}, and the session on GPU "
                f"{self._engine.gpu.info.index}."
            )
        if array.dtype == port.dtype and not port.on_host and _is_laid_out(array, port):
            return array
        return converted(port.name, array.to_host(self._stream), port.dtype)

    def _follow(self, stream: int | None, producer: int) -> int:
        """Launch on the first producer's stream, and make that wait for the others."""
        if stream is None or stream == producer:
            return producer
        ok(cu.cuEventRecord(self._event, producer))
        ok(cu.cuStreamWaitEvent(stream, self._event, 0))
        return stream

    def _plan(self, call: Call, key: object, arrays: list[Array]) -> _Plan:
        inputs, outputs = self._engine.inputs, self._engine.outputs
        own = {
            port: np.array(each, order="C") for port, each in zip(inputs, arrays) if port.on_host
        }
        for port, array in own.items():
            if array.shape != port.shape:
                name = quote(port.name)
                raise ValueError(f"Input {name} has the shape {array.shape}, not {port.shape}.")
        shapes = [(port, array.shape) for port, array in zip(inputs, arrays)]
        extents = {p.name: tuple(own[p].ravel().tolist()) if p.is_shape else s for p, s in shapes}
        profile = choose_profile(self._engine.profiles, extents)
        shaping = Shaping(profile, shapes, {port: each.ctypes.data for port, each in own.items()})
        context = self._launcher.shaped(call, self._launcher.general(call), shaping)
        found = context.output_shapes(outputs)
        if found is None:
            given = ", ".join(f"{quote(name)} {extent}" for name, extent in extents.items())
            raise ValueError(f"The inputs {given} do not fit together: {from_log(call.log())}")
        plan = _Plan(shaping, own, [port for port, shape in zip(outputs, found) if -1 in shape])
        own.update({p: np.empty(shape, p.dtype) for p, shape in zip(outputs, found) if p.on_host})
        shaping.capturable = not plan.late and not any(port.on_host for port in outputs)
        plan.inputs = Packing(inputs, [shape for _, shape in shapes])
        plan.outputs = Packing(outputs, [tuple(max(n, 0) for n in shape) for shape in found])
        self._place(plan)
        if len(self._plans) >= MOST_PLANS:
            oldest = min(self._plans, key=lambda each: self._plans[each].shaping.last_use)
            self._launcher.forget([self._plans.pop(oldest).shaping])
        self._plans[key] = plan
        return plan

    def _place(self, plan: _Plan) -> None:
        addresses, staged = [], []
        for side, packing in enumerate((plan.inputs, plan.outputs)):
            if packing.size > self._arenas[side].size:
                self._launcher.forget()
                self._plans.clear()
                size = max(packing.size, 2 * self._arenas[side].size)
                self._arenas[side] = Arena(self._engine.gpu, size)
            arena = self._arenas[side]
            staged.append(packing.views(arena.host, arena))
            addresses += [
                plan.own[port].ctypes.data if port.on_host else arena.device.address + offset
                for port, offset in zip(packing.ports, packing.offsets)
            ]
        plan.staged_inputs, plan.staged_outputs = staged
        plan.addresses = tuple(addresses)

    def _send(self, plan: _Plan, arrays: list[Array], stream: Any) -> tuple[int, ...]:
        """Returns the address of each input and output."""
        addresses, packing, arena = plan.addresses, plan.inputs, self._arenas[0]
        if packing.size <= SMALL and Borrowed not in map(type, arrays):
            for staged, array in zip(plan.staged_inputs, arrays):
                staged[...] = array
            if arrays:
                ok(
                    cu.cuMemcpyHtoDAsync(
                        arena.device.address, arena.host.address, packing.size, stream
                    )
                )
            return addresses
        for at, array in enumerate(arrays):
            if packing.ports[at].on_host or not packing.sizes[at]:
                continue
            if not isinstance(array, Borrowed):
                self._copier.send(array, plan.staged_inputs[at], addresses[at], stream)
            elif array.address % ALIGNMENT:
                ok(cu.cuMemcpyDtoDAsync(addresses[at], array.address, packing.sizes[at], stream))
            else:
                addresses = (*addresses[:at], array.address, *addresses[at + 1 :])
        return addresses

    def _launch_late(
        self, call: Call, plan: _Plan, addresses: tuple[int, ...], stream: Any
    ) -> None:
        """Offer each late output a buffer, and launch again if TensorRT wants a larger one."""
        context = self._launcher.shaped(call, self._launcher.general(call), plan.shaping)
        for port in plan.late:
            if port not in self._late:
                most = c.trtshim_context_max_output_size(context.pointer, port.raw_name)
                self._grow(port, c.trtshim_output(), min(max(most, 0), FIRST_GUESS))
            c.trtshim_context_set_output(context.pointer, port.raw_name, self._late[port][0])
        while not self._launcher.launch(call, plan.shaping, addresses, stream):
            ok(cu.cuStreamSynchronize(stream))
            short = {
                port: offer
                for port, (offer, _) in self._late.items()
                if offer.needed > offer.capacity
            }
            if not short:
                raise call.failure(EngineError, "The engine failed")
            call.forget_log()
            for port, offer in short.items():
                self._grow(port, offer, max(offer.needed, 2 * offer.capacity))

    def _grow(self, port: Port, offer: Any, size: int) -> None:
        block = Block(self._engine.gpu, size)
        offer.address, offer.capacity = block.address, block.size
        self._late[port] = offer, block

    def _fetch(self, plan: _Plan, on_device: bool, stream: Any) -> dict[str, Any]:
        packing, arena, gpu = plan.outputs, self._arenas[1], self._engine.gpu
        size, source = packing.size, arena.device.address
        results: list[Any]
        copy = False
        if on_device:
            lease = self._device_results.lease(size)
            ok(cu.cuMemcpyDtoDAsync(lease.block.address, source, size, stream))
            results = [
                DeviceArray(gpu, lease, offset, shape, port.dtype)
                for port, shape, offset in zip(packing.ports, packing.shapes, packing.offsets)
            ]
        elif size >= LARGE_RESULT and self._host_results.lent < max(MOST_LOCKED_RESULTS, 2 * size):
            lease = self._host_results.lease(size)
            ok(cu.cuMemcpyDtoHAsync(lease.block.address, source, size, stream))
            results = packing.views(lease.block, lease)
        else:
            ok(cu.cuMemcpyDtoHAsync(arena.host.address, source, size, stream))
            results, copy = plan.staged_outputs, True
        named = {port.name: result for port, result in zip(packing.ports, results)}
        ok(cu.cuStreamSynchronize(stream))  # as late as can be: what precedes it costs nothing
        if copy:
            named = {name: staged.copy() for name, staged in named.items()}
        if not plan.shaping.capturable:
            named.update({p.name: plan.own[p].copy() for p in packing.ports if p.on_host})
            named.update({p.name: self._fetch_late(p, on_device) for p in plan.late})
        return named

    def _fetch_late(self, port: Port, on_device: bool) -> Any:
        offer, block = self._late[port]
        shape = from_dims(offer.shape) or ()
        size = prod(shape) * port.dtype.itemsize
        lease = self._device_results.lease(size)
        if size:
            ok(cu.cuMemcpyDtoDAsync(lease.block.address, block.address, size, self._stream))
            ok(cu.cuStreamSynchronize(self._stream))
        array = DeviceArray(self._engine.gpu, lease, 0, shape, port.dtype)
        return array if on_device else array.numpy()


def _is_laid_out(array: Borrowed, port: Port) -> bool:
    if array.strides is None or len(array.shape) != len(port.shape):
        return port.order is None
    pairs = zip(array.shape, array.strides, port.strides(array.shape))
    return all(found == wanted for extent, found, wanted in pairs if extent > 1)
