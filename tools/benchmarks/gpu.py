"""Time Session.run beside Polygraphy's TrtRunner and a bare launch, on one engine each.

Needs a GPU, PyTorch, timm, transformers, ONNX Runtime, Polygraphy and NVIDIA's binding. The
models have random weights. Each engine's output is first held against ONNX Runtime.

Usage: python tools/benchmarks/gpu.py [BATCH...]
"""

from __future__ import annotations

import io
import os
import statistics
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

os.environ["POLYGRAPHY_USE_TENSORRT_RTX"] = "1"

import numpy as np
import onnxruntime
import timm
import torch
import transformers
from polygraphy.backend.trt import TrtRunner, engine_from_bytes
from polygraphy.logger import G_LOGGER

import trtctypes as trt

MODELS = (
    "resnet18",
    "mobilenetv3_small_100",
    "mobilenetv3_large_100",
    "vit_tiny_patch16_224",
    "MiniLM",
)
Feeds = dict[str, Any]


class Encoder(torch.nn.Module):  # type: ignore[misc]
    """MiniLM-L6's architecture."""

    def __init__(self) -> None:
        super().__init__()
        sizes = {"hidden_size": 384, "num_hidden_layers": 6, "intermediate_size": 1536}
        config = transformers.BertConfig(**sizes, attn_implementation="eager")
        self.bert = transformers.BertModel(config, add_pooling_layer=False)

    def forward(self, ids: Any, mask: Any) -> Any:
        return self.bert(input_ids=ids, attention_mask=mask).last_hidden_state


def export(name: str, batch: int) -> tuple[bytes, Feeds]:
    """The model in float16, and inputs for it."""
    torch.manual_seed(0)
    if name == "MiniLM":
        module: Any = Encoder()
        tensors = {"ids": torch.randint(30000, (batch, 128)), "mask": torch.ones(batch, 128).long()}
    else:
        module = timm.create_model(name)
        tensors = {"image": torch.randn(batch, 3, 224, 224).half()}
    file, arguments = io.BytesIO(), tuple(each.cuda() for each in tensors.values())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        module = module.eval().half().cuda()
        torch.onnx.export(module, arguments, file, input_names=list(tensors), dynamo=False)
    return file.getvalue(), {key: each.numpy() for key, each in tensors.items()}


def microseconds(calls: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Medians over five rounds, in each of which every contender has a fifth of a second."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(5):
        for name, call in calls.items():
            for _ in range(5):
                call()
            end = time.perf_counter() + 0.2
            while (start := time.perf_counter()) < end:
                call()
                times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each) * 1e6 for name, each in times.items()}


def bare_launches(engine: Any, tensors: Feeds) -> dict[str, Callable[[], object]]:
    """NVIDIA's binding with every address set beforehand: as a call, and as a CUDA graph."""
    context, stream = engine.create_execution_context(), torch.cuda.Stream()
    for name in engine:
        if name not in tensors:
            tensors[name] = torch.empty(*engine.get_tensor_shape(name), device="cuda")
        context.set_tensor_address(name, tensors[name].data_ptr())

    def launch() -> None:
        context.execute_async_v3(stream.cuda_stream)
        stream.synchronize()

    launch()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream):
        context.execute_async_v3(stream.cuda_stream)
    current = torch.cuda.current_stream()
    return {"bare call": launch, "bare graph": lambda: (graph.replay(), current.synchronize())}


def measure(name: str, batch: int) -> Iterator[str]:
    model, feeds = export(name, batch)
    built = trt.build(model)
    tensors = {key: torch.from_numpy(each).cuda() for key, each in feeds.items()}
    engine = engine_from_bytes(built)
    with trt.Session(built) as session, TrtRunner(engine) as runner:
        if batch == 1:
            cpu = onnxruntime.SessionOptions()
            # Its idle threads must not spin while we time.
            cpu.add_session_config_entry("session.intra_op.allow_spinning", "0")
            [wanted] = onnxruntime.InferenceSession(model, cpu).run(None, feeds)
            [found] = session.run(feeds).values()
            np.testing.assert_allclose(found, wanted, atol=0.03 * np.abs(wanted).max())
        took = microseconds(
            {
                "ours": lambda: session.run(feeds),
                "Polygraphy": lambda: runner.infer(feeds),
                "on device": lambda: session.run(tensors, on_device=True),
                **bare_launches(engine, dict(tensors)),
            }
        )
    yield from (name, str(batch), f"{took['ours']:.0f}", f"{took['Polygraphy']:.0f}")
    yield f"{took['Polygraphy'] / took['ours']:.2f}x"
    yield from (f"{took[key]:.0f}" for key in ("on device", "bare call", "bare graph"))
    yield f"{took['on device'] / min(took['bare call'], took['bare graph']) - 1:+.0%}"


def main() -> None:
    G_LOGGER.module_severity = G_LOGGER.ERROR
    print(f"{trt.load_library()} on {torch.cuda.get_device_name()}, in microseconds\n")
    head = "Model|Batch|NumPy|Polygraphy|Speed-up|On device|Bare call|Bare graph|Over the best bare"
    print(f"| {head.replace('|', ' | ')} |\n|{'---|' * 9}")
    for batch in map(int, sys.argv[1:] or (1, 64)):
        for name in MODELS:
            print(f"| {' | '.join(measure(name, batch))} |", flush=True)


if __name__ == "__main__":
    main()
