"""Plain sentences from what NVIDIA's libraries report."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..onnxfile.operators import is_standard
from ..text import printable

MISSING_PLUGIN = "which this TensorRT could not load."
_STANDARD_OPERATORS = "Replace it with supported operators when exporting"
_QUANTIZED = "Use the float model, or one quantized in the QDQ format with symmetric int8."
_QUANTIZED_OPERATORS = r"DynamicQuantize|QLinear|\w+Integer|MatMulNBits"
_FOLD = "Make that input a constant, or fold constants before exporting."
_ADVICE = {
    r"zero.?point|[Aa]symmetric quant": _QUANTIZED,
    r"(?i)uint8": "Cast uint8 tensors to a wider type first.",
    r"initializer|build-time constant|not a constant": _FOLD,
}


def unsupported(op: str) -> tuple[str, str]:
    """The reason and advice for an operator that the parser does not have."""
    reason = f"Operator {printable(op)} is not supported."
    if re.match(_QUANTIZED_OPERATORS, op):
        return reason, _QUANTIZED
    if is_standard(op.encode()):
        return reason, f"{_STANDARD_OPERATORS}, or run this part outside TensorRT."
    return reason, f"{_STANDARD_OPERATORS}, or load a plugin for it (not on TensorRT-RTX)."


def explain(op: str, name: str, description: str, log: Iterable[str]) -> tuple[str, str]:
    """The reason for a parser error, and advice."""
    op = printable(op)
    if re.search(r"^false$|Plugin not found|^Op type .* is not supported", description):
        return unsupported(op)
    if re.search(r"plugin.*not found in|failed to load \w+ plugin", description):
        return (
            f"{op} needs NVIDIA's {op} plugin, {MISSING_PLUGIN}",
            f"{_STANDARD_OPERATORS}, or use a TensorRT release that has the operator built in or "
            "registers the plugin.",
        )
    if "deserialize" in description.lower() or "Failed to parse the ONNX model" in description:
        return "The model is damaged: part of it is not valid protobuf.", "Export it again."
    # An invalid layer fails whatever asks for its shape next, so the first logged error is why.
    from_tensorrt = [line for line in (*description.splitlines(), *log) if "Error Code" in line]
    reason = from_log(from_tensorrt) or _sentence(_without_assertion(description))
    reason = reason.removeprefix(f"{printable(name)}: ")
    reason = re.sub(r" (For UINT8 quant|Please set kENABLE_UINT8).*", "", reason)  # for DLA only
    reason = re.sub(r"^[a-z]+ (?=[a-z])", lambda word: word[0].capitalize(), reason)
    advice = next((text for cause, text in _ADVICE.items() if re.search(cause, reason)), "")
    return reason or "TensorRT refused it without a reason.", advice


def concerns_shapes(reason: str) -> bool:
    return bool(re.search(r"(?i)broadcast|shape|rank|dimension|volume|channel", reason))


def from_log(lines: Iterable[str]) -> str:
    """The first of these messages that gives a cause, without TensorRT's source locations."""
    for line in lines:
        found = re.search(r"Error Code \d+: [\w ]+\((.*)\)", line, re.DOTALL)
        text = re.sub(r"\s+In \S+ at \S+:\d+.*", "", found[1] if found else line, flags=re.DOTALL)
        text = re.sub(r"^Parameter check failed, condition: .*?\. (?=[A-Z])", "", text)
        if text.strip() and "catchCudaError" not in line:
            return _sentence(text)
    return ""


def _without_assertion(description: str) -> str:
    text = description.removeprefix("Assertion failed: ")
    if quoted := re.search(r'&& "(.*)"\s*$', text, re.DOTALL):
        return quoted[1].replace('" "', "")
    if text != description:
        return text.partition(": ")[2] or f"The parser's check `{text}` failed"
    return "" if text.startswith("Invalid Node") else text


def _sentence(text: str) -> str:
    text = printable(" ".join(text.split())).rstrip(".!")
    return text and f"{text}."
