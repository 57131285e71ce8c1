"""Parse, inspect, check and build with nothing but the standard library, on any Python.

Usage: python -I -S tests/core.py FOLDER...    (the unzipped wheel, and NVIDIA's)
"""

import gc
import pickle
import sys
import tempfile
from pathlib import Path

sys.path += sys.argv[1:]

import trtctypes as trt
from trtctypes.native.handle import live
from trtctypes.onnxfile import wire
from trtctypes.onnxfile.source import read_model
from trtctypes.onnxfile.tensors import Tensor
from trtctypes.onnxfile.writer import encode_model

path = Path(__file__).resolve().parent.parent / "examples/classifier.onnx"
snapshot = trt.inspect(path)
assert (snapshot.inputs[0].dim_names[0], snapshot.outputs[0].shape) == ("batch", (-1, 10))
assert pickle.loads(pickle.dumps(snapshot)) == snapshot
assert trt.check(path).supported and not trt.check(b"<html>")

# With a wide last layer the file is mapped, and its weights are lent.
model, marked = read_model(path), bytes([0x11, 0x22, 0x33, 0x3E]) * (8 * 20_000)
model.graph.initializers[1] = Tensor(b"weights", 1, [8, 20_000], marked)
data = encode_model(model, model.graph)
batches = trt.Input(min_shape=(1, 3, 32, 32), opt_shape=(2, 3, 32, 32), max_shape=(4, 3, 32, 32))
with tempfile.TemporaryDirectory() as scratch:
    wide = Path(scratch, "wide.onnx")
    wide.write_bytes(data)
    steps = []
    result = trt.build(wide, Path(scratch, "engine"), inputs=[batches], progress=steps.append)
    engine = Path(result).read_bytes()
assert steps and marked[: wire.LARGE] in engine
assert engine == trt.build(data, inputs=[batches])

trt.OnnxParser(trt.Builder().create_network()).parse(data)
for _ in range(5):
    gc.collect()
assert not live
print(f"ok: {sys.implementation.name} {sys.version.split()[0]}{sys.abiflags}, {trt.load_library()}")
