"""Print the benchmark table. Every figure comes from fresh processes, ours and the peer's in turn.

Needs the `benchmark` extra, and 10 GB in .cache/ for its models.
"""

from __future__ import annotations

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CACHE = HERE.parents[1] / ".cache" / "benchmark"
PEERS = CACHE / "peers"
SCRIPTS = Path(sys.executable).parent
ALL = "tiny minilm densenet kokoro 50k-nodes 1.6gb 2.4gb-external"
# A task of contenders.py, its peer, and its models.
CALLS = [
    ("parse_from_file", "NVIDIA", ALL),
    ("parse_bytes", "NVIDIA", "tiny minilm 1.6gb"),
    ("parse_proto", "NVIDIA", "tiny minilm 50k-nodes 1.6gb"),
    ("snapshot", "NVIDIA", "minilm densenet kokoro 50k-nodes"),
    ("build", "NVIDIA", "minilm densenet 1.6gb 1.6gb-batch64"),
    ("get_custom_layers", "ModelOpt", "tiny minilm kokoro 5k-nodes 50k-nodes"),
    ("infer_types_shapes_tensorrt", "ModelOpt", "tiny minilm kokoro 5k-nodes"),
    ("infer_types_shapes_tensorrt", "", "50k-nodes"),  # ModelOpt is quadratic here
    ("load_onnx_model", "ModelOpt", "tiny minilm kokoro 5k-nodes 50k-nodes"),
]
# Our command, Polygraphy's, and the models.
COMMANDS = [
    ("inspect", "inspect model --display-as trt", ALL),
    ("check", "inspect capability", "tiny minilm quantized piper kokoro 50k-nodes"),
    (
        "build -o out.engine --shapes *:1x1",
        "convert --convert-to trt -o out.engine",  # which makes every dynamic extent 1
        "minilm",
    ),
]


class Row(NamedTuple):
    title: str
    model: str
    peer: str
    commands: list[list[object]]  # ours, and the peer's if there is one
    whole_process: bool


def rows() -> Iterator[Row]:
    def call(task: str, model: str, sides: tuple[str, ...]) -> list[list[object]]:
        script = [sys.executable, HERE / "contenders.py", task]
        return [[*script, side, CACHE / f"{model}.onnx"] for side in sides]

    for task, peer, models in CALLS:
        for model in models.split():
            yield Row(
                task, model, peer, call(task, model, ("ours", "peer")[: 1 + bool(peer)]), False
            )
    for model in ("tiny", "minilm"):
        commands = call("parse_from_file", model, ("ours", "peer"))
        yield Row("process: import and parse", model, "NVIDIA", commands, True)
    for ours, theirs, models in COMMANDS:
        for model in models.split():
            commands = [
                [SCRIPTS / program, *words.split(), CACHE / f"{model}.onnx"]
                for program, words in (("trtctypes", ours), ("polygraphy", theirs))
            ]
            yield Row(f"process: {ours.split()[0]}", model, "Polygraphy", commands, True)


def measure(command: list[object], row: Row) -> tuple[float, float] | None:
    """Milliseconds and peak megabytes, or None if this TensorRT refuses the model."""
    with tempfile.TemporaryDirectory(dir=CACHE) as folder, tempfile.TemporaryFile("w+") as out:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=out, stderr=out)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        out.seek(0)
        printed = out.read()
    if process.returncode and not (row.title.endswith("check") and "blocker" in printed):
        if "was refused" in printed:
            return None
        sys.exit(f"{command} failed:\n{printed[-2000:]}")
    if not row.whole_process:
        seconds = float(re.findall(r"^[\d.e-]+$", printed, re.MULTILINE)[-1])
    return seconds * 1e3, usage.ru_maxrss / 1024


def cells(row: Row, repeats: int) -> list[str] | None:
    """A first round warms the caches and is not counted. Slow rows get three rounds."""
    rounds: list[list[tuple[float, float]]] = []
    start = time.perf_counter()
    while len(rounds) <= repeats and (len(rounds) <= 3 or time.perf_counter() - start < 25):
        order = -1 if len(rounds) % 2 else 1  # who follows whom matters to the page cache
        found = []
        for command in row.commands[::order]:
            if (each := measure(command, row)) is None:
                return None
            found.append(each)
        rounds.append(found[::order])
    ours, *others = ([statistics.median(x) for x in zip(*side)] for side in zip(*rounds[1:]))
    times = [f"{each[0]:.{int(each[0] < 100)}f}" for each in (ours, *others)]
    if not others:
        return [times[0], "", "", f"{ours[1]:.0f}", ""]
    return [*times, f"{others[0][0] / ours[0]:.2f}x", f"{ours[1]:.0f}", f"{others[0][1]:.0f}"]


def prepare() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    subprocess.run([sys.executable, HERE / "inputs.py", CACHE], check=True)
    if not PEERS.exists():  # ModelOpt without the PyTorch that it asks for
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", str(PEERS)]
        subprocess.run([*pip, "nvidia-modelopt==0.49.0", "lief"], check=True)
    (PEERS / "tensorrt.py").write_text(
        "import sys, tensorrt_rtx\nsys.modules[__name__] = tensorrt_rtx"
    )
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [os.environ.get("PYTHONPATH"), str(PEERS)])
    )
    os.environ["POLYGRAPHY_USE_TENSORRT_RTX"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for 'task model'")
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    prepare()
    subprocess.run([SCRIPTS / "trtctypes", "info"], check=True)
    print("\n| Task | Model | Peer | Ours, ms | Peer, ms | Speed-up | Ours, MB | Peer, MB |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    for row in rows():
        if re.search(options.only, f"{row.title} {row.model}"):
            found = cells(row, options.repeats) or ["refused", "", "", "", ""]
            print(f"| {' | '.join([row.title, row.model, row.peer, *found])} |", flush=True)


if __name__ == "__main__":
    main()
