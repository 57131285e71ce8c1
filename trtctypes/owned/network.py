"""The network that a parser fills."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..native.handle import Handle
from ..native.shim import c
from .base import Call, Owned
from .content import Content

if TYPE_CHECKING:
    from ..values.network import NetworkSnapshot, TensorInfo


class Network(Owned):
    """Made by Builder.create_network. Its parsers share its handle, and are freed with it."""

    def __init__(self, builder: Owned, pointer: Any, strongly_typed: bool) -> None:
        super().__init__(Handle(builder._handle), builder._sink)
        self._pointer = pointer
        self._builder_handle = builder._handle
        self._content = Content()
        self._handle.own(self._content.clear)
        self._handle.own(c.trtshim_delete, pointer)
        self._strongly_typed = strongly_typed

    @property
    def strongly_typed(self) -> bool:
        return self._strongly_typed

    @property
    def layer_count(self) -> int:
        with Call(self):
            return c.trtshim_network_layer_count(self._pointer)

    @property
    def inputs(self) -> tuple[TensorInfo, ...]:
        from .snapshot import read_inputs

        with Call(self):
            return tuple(read_inputs(self._pointer).values())

    @property
    def outputs(self) -> tuple[TensorInfo, ...]:
        from .snapshot import read_outputs

        with Call(self):
            return tuple(read_outputs(self._pointer, self._content.model).values())

    def snapshot(self) -> NetworkSnapshot:
        """Every layer and tensor. After a failed parse, those made before the failure."""
        from .snapshot import read_network

        with Call(self):
            return read_network(self._pointer, self._content.model, self._content.warnings)
