"""What has been done to a network. The network and its parsers share one of these."""

from __future__ import annotations

from ..errors import StateError
from ..onnxfile.graph import Model

EMPTY, LOADED, PARSED, FAILED = "empty", "loaded", "parsed", "failed"
_AGAIN = "Create a new network and parser."
_INSTEAD = {
    EMPTY: "no model has been given yet",
    LOADED: "a model is loaded and not yet parsed. Call parse_loaded_model()",
    PARSED: f"the network already holds a parsed model. {_AGAIN}",
    FAILED: f"the network was already used for a parse that failed. {_AGAIN}",
}


class Content:
    def __init__(self) -> None:
        self.state = EMPTY
        self.model: Model | None = None
        self.warnings: tuple[str, ...] = ()
        self.precision = ""  # the builder flag that an OnnxConfig's data type asks for

    def require(self, action: str, *states: str) -> None:
        if self.state not in states:
            first = "Call load_model_proto() first." if LOADED in states else "Parse one first."
            advice = f". {first}" if self.state == EMPTY else "." * (self.state == LOADED)
            raise StateError(f"Cannot {action}: {_INSTEAD[self.state]}{advice}")

    def held(self, action: str, *states: str) -> Model:
        self.require(action, *states)
        if self.model is None:
            raise StateError(f"Cannot {action}: {_INSTEAD[FAILED]}")
        return self.model

    def clear(self) -> None:
        if self.model:
            self.model.files.close()
        self.model = None
