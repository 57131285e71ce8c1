"""Put the benchmark's models in a folder: python inputs.py FOLDER"""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from onnx import helper, numpy_helper

HUB = {
    "minilm": ("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"),
    "quantized": ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"),
    "piper": ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
    "kokoro": ("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx"),
}
LOCAL = {
    "tiny": Path(__file__).resolve().parents[2] / "examples/classifier.onnx",
    "densenet": Path(onnx.__file__).parent / "backend/test/data/light/light_densenet121.onnx",
}


def chain(ops: list[str], width: int, rows: int = 1) -> onnx.ModelProto:
    """Nodes in a row. Each MatMul has a square weight of its own."""
    random, nodes, weights = np.random.default_rng(0), [], []
    for index, op in enumerate(ops):
        inputs = [f"t{index}"]
        if op == "MatMul":
            inputs.append(f"w{index}")
            values = random.random((width, width), np.float32)
            weights.append(numpy_helper.from_array(values, inputs[1]))
        nodes.append(helper.make_node(op, inputs, [f"t{index + 1}"], f"node{index}"))
    first, last = (helper.make_tensor_value_info(f"t{n}", 1, [rows, width]) for n in (0, len(ops)))
    model = helper.make_model(helper.make_graph(nodes, "chain", [first], [last]), ir_version=9)
    model.opset_import[0].version = 17
    for weight in weights:
        model.graph.initializer.add().CopyFrom(weight)
    return model


MADE: dict[str, Callable[[], onnx.ModelProto]] = {
    "1.6gb": lambda: chain(["MatMul"] * 24, 4096),
    "1.6gb-batch64": lambda: chain(["MatMul"] * 24, 4096, rows=64),
    "2.4gb-external": lambda: chain(["MatMul"] * 36, 4096),
    "5k-nodes": lambda: chain(["Relu", "Neg"] * 2_500, 4),
    "50k-nodes": lambda: chain(["Relu", "Neg"] * 25_000, 4),
}


def main(folder: Path) -> None:
    for name in (*HUB, *LOCAL, *MADE):
        path = folder / f"{name}.onnx"
        if path.exists():
            continue
        if name in MADE:
            outside = name.endswith("external")
            onnx.save(MADE[name](), path, save_as_external_data=outside, location=f"{name}.data")
        else:
            shutil.copy(hf_hub_download(*HUB[name]) if name in HUB else LOCAL[name], path)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
