"""Helpers that several test files share."""

import ctypes
import functools
import os
import subprocess
import sys
import warnings
from contextlib import contextmanager
from pathlib import Path

import trtctypes as trt

ROOT = Path(__file__).resolve().parent.parent
HUB = {
    "minilm": ("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"),
    "quantized": ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"),
    "piper": ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
}


@functools.cache
def hub(name):
    from huggingface_hub import hf_hub_download

    return hf_hub_download(*HUB[name])


@functools.cache
def node_tests():
    from onnx.backend.test.case.node import collect_testcases

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return collect_testcases(None)


def release():
    return trt.load_library().version[:2]


@contextmanager
def parsing(logger=None):
    with trt.Builder(logger) as builder, builder.create_network() as network:
        with trt.OnnxParser(network) as parser:
            yield builder, network, parser


def python(*arguments, env=None, **options):
    """Run a fresh interpreter that finds the same trtctypes."""
    folders = [Path(trt.__file__).parent.parent, ROOT / "tests", os.environ.get("PYTHONPATH")]
    env = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(str, filter(None, folders))),
        **(env or {}),
    }
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=600, **options)


def script(code, *arguments, **options):
    """Run code that must end well and print no error. Returns what it printed."""
    done = python("-c", code, *arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def command(*arguments, **options):
    return python("-m", "trtctypes", *arguments, **options)


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def allocated_megabytes():
    """What malloc has handed out and not got back."""
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    fields = [("counts", ctypes.c_size_t * 10)]
    mallinfo2.restype = type("Usage", (ctypes.Structure,), {"_fields_": fields})
    counts = mallinfo2().counts
    return (counts[4] + counts[7]) / 2**20  # mapped blocks, and blocks in the heaps


def reference(model, feeds):
    """What ONNX Runtime computes."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    source = model.SerializeToString() if hasattr(model, "graph") else model
    session = onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
    return dict(zip([each.name for each in session.get_outputs()], session.run(None, feeds)))


def compile_c(output, *arguments):
    done = python("-m", "ziglang", "cc", *arguments, "-o", output)
    assert done.returncode == 0, done.stderr
    return output
