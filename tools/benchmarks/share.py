"""Print how much of some of our calls is spent inside NVIDIA's library. Run run.py first."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import contenders

MODELS = Path(__file__).resolve().parents[2] / ".cache" / "benchmark"
CALLS = {
    "parse_from_file": "minilm densenet 50k-nodes",
    "build": "minilm densenet",
    "get_custom_layers": "5k-nodes 50k-nodes",
    "infer_types_shapes_tensorrt": "5k-nodes 50k-nodes",
    "load_onnx_model": "5k-nodes 50k-nodes",
}


def once(task: str, model: str) -> None:
    from trtctypes.native.shim import c

    native: list[float] = []

    def timed(function: Any) -> Any:
        def call(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments)
            native.append(time.perf_counter() - start)
            return result

        return call

    for name, value in vars(c).items():
        if hasattr(value, "argtypes"):
            setattr(c, name, timed(value))
    call = getattr(contenders, task)(True, os.fspath(MODELS / f"{model}.onnx"))
    native.clear()
    start = time.perf_counter()
    call()
    print(time.perf_counter() - start - sum(native), sum(native))


def main() -> None:
    print("| Task | Model | Python, ms | NVIDIA, ms |\n|---|---|--:|--:|")
    for task, models in CALLS.items():
        for model in models.split():
            with tempfile.TemporaryDirectory() as folder:
                command = [sys.executable, os.path.abspath(__file__), task, model]
                runs = [subprocess.check_output(command, cwd=folder).split() for _ in range(3)]
            ours, theirs = (statistics.median(map(float, each)) * 1e3 for each in zip(*runs))
            print(f"| {task} | {model} | {ours:.0f} | {theirs:.0f} |")


if __name__ == "__main__":
    once(*sys.argv[1:]) if sys.argv[1:] else main()
