"""Long use holds memory flat. These measure the whole GPU, so nothing else may run on it."""

import gc

import models
import numpy as np
import pytest
from models import random, tokens
from support import allocated_megabytes, resident_megabytes

import trtctypes as trt

pytestmark = pytest.mark.gpu


def in_use():
    from trtctypes.native.cuda import cu, open_gpu

    gc.collect()
    with open_gpu(None):
        _, free, total = cu.cuMemGetInfo()
    return np.array([allocated_megabytes(), resident_megabytes(), (total - free) / 2**20])


def growth(step, times, warm_up):
    """In MB: allocated on the host, resident there, and on the GPU."""
    for count in range(warm_up + times):
        if count == warm_up:
            before = in_use()
        step(count)
    grown = in_use() - before
    print(f"{times} steps: {grown.round(1)} MB")
    return grown


def test_ten_thousand_calls():
    cases = [tokens(2, 8), tokens(3, 5)]
    with trt.Session(models.transformer(), {"ids": trt.Input(**models.TOKENS)}) as session:
        grown = growth(lambda n: session.run(cases[n % 2], on_device=n % 3 == 0), 10_000, 100)
    assert (grown < [1, 8, 8]).all()


def test_graphs_that_keep_evicting_each_other(monkeypatch):
    monkeypatch.setattr("trtctypes.owned.runtime.launcher.MOST_SHAPES_WITH_GRAPHS", 2)
    cases = [tokens(2, length) for length in (9, 8, 5)]
    with trt.Session(models.transformer(), {"ids": trt.Input(**models.TOKENS)}) as session:
        launcher, first = session._runner._launcher, [session.run(each)["y"] for each in cases]

        def evict(count):
            launcher._capture_seconds = 0.0  # as if the shape had waited long enough
            for _ in range(3):
                found = session.run(cases[count % 3])["y"]
            np.testing.assert_allclose(found, first[count % 3], rtol=2e-2, atol=2e-2)
            assert launcher._captured[-1].shapes[0][1] == cases[count % 3]["ids"].shape

        assert (growth(evict, 200, 12) < [2, 8, 8]).all()


def test_a_hundred_refits():
    with trt.Session(models.heavy(), refit=True) as session:

        def refit(count):
            session.refit({"w": random(512, 512, seed=count)})
            for _ in range(3):
                session.run(random(1, 512))

        assert (growth(refit, 100, 5) < [2, 8, 8]).all()


def test_a_hundred_sessions_lose_only_what_nvidias_contexts_do():
    import vendor

    engine = trt.build(models.heavy())

    def ours(_):
        with trt.Session(engine) as session:
            for _ in range(3):
                session.run(random(1, 512))

    def nvidias(_):
        runtime = vendor.nvidia.Runtime(vendor.LOGGER)
        assert runtime.deserialize_cuda_engine(engine).create_execution_context()

    grown = growth(ours, 100, 10)
    unavoidable = growth(nvidias, 20, 2)[0] * 5
    assert (grown < [unavoidable + 2, unavoidable + 64, 8]).all()  # 64: heaps for new threads
