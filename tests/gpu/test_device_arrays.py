"""These need PyTorch and CuPy, which only GPU machines are expected to have."""

import models
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import trtctypes as trt

pytestmark = pytest.mark.gpu


@pytest.fixture(scope="module")
def relu():
    rows = trt.Input(min_shape=(1, 4), opt_shape=(2, 4), max_shape=(4096, 4))
    with trt.Session(models.dynamic(), [rows]) as session:
        yield session


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def cupy():
    return pytest.importorskip("cupy")


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_each_address_gets_its_own_data(relu, torch):
    tensors = [torch.full((2, 4), float(n), device="cuda") for n in range(12)]
    for _ in range(4):
        assert [relu.run(each)["y"][0, 0] for each in tensors] == list(range(12))


@pytest.mark.parametrize("wrap", [lambda tensor: tensor, OnlyDLPack])
def test_waits_for_the_stream_that_makes_the_input(relu, torch, wrap):
    tensor = torch.zeros(4096, 4, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        for value in range(1, 6):
            torch.cuda._sleep(20_000_000)
            tensor.fill_(value)
            assert relu.run({"x": wrap(tensor)})["y"].min() == value


def test_cupy_in_and_out(relu, cupy):
    with cupy.cuda.Stream(non_blocking=True):
        for seed in range(4):
            array = cupy.asarray(models.random(8, 4, seed=seed))
            result = cupy.asarray(relu.run(array, on_device=True)["y"])
            assert_array_equal(result.get(), array.get().clip(0))


def test_strided_misaligned_and_narrower_tensors(relu, torch):
    base = torch.randn(9, 8, device="cuda", requires_grad=True)
    for tensor in (base[::2, ::2], base.reshape(-1, 4)[1:], base[:4].T, base[:, :4].half()):
        assert_array_equal(relu.run(tensor)["y"], tensor.relu().float().detach().cpu().numpy())
    with pytest.raises(TypeError, match="'x' is float32"):
        relu.run(base[:, :4].double())


def test_device_results_stay_valid_and_feed_later_runs(torch):
    text = "(bfloat16[3] x) => (bfloat16[3] y) { y = Add(x, x) }"
    with trt.Session(models.model(text)) as session:
        results = [torch.ones(3, dtype=torch.bfloat16, device="cuda")]
        for _ in range(5):
            results.append(session.run(results[-1], on_device=True)["y"])
    assert results[3].numpy().astype(np.float32).tolist() == [8, 8, 8]
    tensors = [torch.from_dlpack(each) for each in results[1:]]
    del results
    assert [(each.dtype, each[0].item()) for each in tensors] == [
        (torch.bfloat16, 2**n) for n in range(1, 6)
    ]
