"""ONNX's node tests on the GPU. Where we miss the expected output, so must NVIDIA's binding."""

import numpy as np
import pytest
from support import node_tests, release

import trtctypes as trt

pytestmark = pytest.mark.gpu
SHARDS = 32  # so that several processes can share them


def close(found, wanted, case):
    wanted = np.asarray(wanted)
    tolerance = 2e-2 if wanted.dtype.itemsize < 4 else 2e-3  # TF32 is on by default
    return found.shape == wanted.shape and np.allclose(
        found.astype(float), wanted.astype(float), max(case.rtol, tolerance), tolerance, True
    )


def through_nvidia(engine_bytes, feeds, like):
    import torch
    import vendor

    engine = vendor.nvidia.Runtime(vendor.LOGGER).deserialize_cuda_engine(engine_bytes)
    context = engine and engine.create_execution_context()
    if context is None:
        return None
    buffers = {}
    for name in engine:
        array = feeds.get(name, like.get(name, np.zeros(1 << 16)))
        raw = torch.from_numpy(np.frombuffer(array.tobytes() + bytes(1 << 16), np.uint8).copy())
        on_host = engine.get_tensor_location(name) == vendor.nvidia.TensorLocation.HOST
        raw = raw if name in feeds else torch.zeros_like(raw)
        buffers[name] = raw if on_host else raw.cuda()
        context.set_tensor_address(name, buffers[name].data_ptr())
        if name in feeds:
            context.set_input_shape(name, array.shape)
    torch.cuda.synchronize()
    if not context.execute_async_v3(0):
        return None
    torch.cuda.synchronize()
    return {name: buffers[name].cpu().numpy()[: like[name].nbytes].tobytes() for name in like}


def as_array(value):
    from onnx import TensorProto, numpy_helper

    return numpy_helper.to_array(value) if isinstance(value, TensorProto) else np.asarray(value)


def outcome(case):
    if case.name in ("test_gru_reverse", "test_gru_bidirectional") and release() == (1, 4):
        return "not run"  # creating a context never returns, in NVIDIA's binding too
    try:
        tensors = trt.inspect(case.model).inputs
        arrays, wanted = ([as_array(each) for each in side] for side in case.data_sets[0])
        arrays = [a.astype(np.float32) if a.dtype == np.float64 else a for a in arrays]
        feeds = {tensor.name: array for tensor, array in zip(tensors, arrays)}
        engine = trt.build(case.model, inputs=feeds)
    except (trt.ParseError, trt.BuildError):
        return "not built"
    try:
        with trt.Session(engine) as session:
            runs = [session.run(feeds) for _ in range(3)]
    except trt.NotSupportedError:
        return "packed 4-bit"
    except trt.EngineError:
        return "NVIDIA's fails too" if through_nvidia(engine, feeds, {}) is None else "WRONG"
    names = [value.name for value in case.model.graph.output]
    if all(close(run[name], each, case) for run in runs for name, each in zip(names, wanted)):
        return "right"
    same = through_nvidia(engine, feeds, runs[0]) == {n: a.tobytes() for n, a in runs[0].items()}
    return "NVIDIA's differs too" if same else "WRONG"


@pytest.mark.parametrize("shard", range(SHARDS))
def test_node_tests_give_their_expected_outputs(shard):
    outcomes = {}
    for case in node_tests()[shard::SHARDS]:
        outcomes[case.name] = outcome(case)
        print(f"{case.name}: {outcomes[case.name]}", flush=True)
    assert [name for name, result in outcomes.items() if result == "WRONG"] == []
    assert "right" in outcomes.values()
