import gc
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import models
import numpy as np
import pytest
from models import TOKENS, model, random, tokens
from numpy.testing import assert_allclose, assert_array_equal
from support import reference

import trtctypes as trt

pytestmark = pytest.mark.gpu
BATCHES = trt.Input(min_shape=(0, 4), opt_shape=(2, 4), max_shape=(200_000, 4))
IMAGES = trt.Input(min_shape=(1, 3, 32, 32), opt_shape=(4, 3, 32, 32), max_shape=(512, 3, 32, 32))


def agree(found, wanted):
    assert found.keys() == wanted.keys()
    for name in wanted:
        assert_allclose(found[name], wanted[name], rtol=2e-2, atol=2e-2, strict=True)


@pytest.fixture(scope="module")
def relu():
    with trt.Session(models.dynamic(), [BATCHES]) as session:
        yield session


@pytest.fixture(scope="module")
def transformer():
    with trt.Session(models.transformer(), {"ids": trt.Input(**TOKENS)}) as session:
        yield session


@pytest.mark.parametrize("graphs", [True, False])
def test_convnet_agrees_as_batches_alternate(graphs):
    with trt.Session(models.convnet(), [IMAGES], cuda_graphs=graphs) as session:
        for seed, batch in enumerate([1, 3, 1, 3, 1, 3, 512, 1, 512, 3, 512, 1]):
            feeds = {"image": random(batch, 3, 32, 32, seed=seed)}
            agree(session.run(feeds), reference(models.convnet(), feeds))


def test_transformer_agrees_over_more_shapes_than_the_graph_cache_holds(transformer):
    shapes = [(4, 64)] + [(1 + length % 4, length) for length in range(1, 21)]
    for seed, shape in enumerate(shapes * 3):
        feeds = tokens(*shape, seed)
        agree(transformer.run(feeds), reference(models.transformer(), feeds))
    assert 0 < len(transformer._runner._launcher._captured) <= 16


@pytest.mark.parametrize("batch", [2, 200_000])
def test_results_outlast_later_runs_and_the_session(batch):
    with trt.Session(models.dynamic(), [BATCHES]) as session:
        results = [session.run(np.full((batch, 4), n, np.float32))["y"] for n in range(6)]
    gc.collect()
    assert [(each.min(), each.max()) for each in results] == [(n, n) for n in range(6)]


def test_opens_engine_files_bytes_and_streams(tmp_path):
    built = trt.build(models.adding(), tmp_path / "engine")
    with open(built, "rb") as stream:
        for source in (built, (tmp_path / "engine").read_bytes(), stream):
            with trt.Session(source) as session:
                assert_array_equal(session.run([np.zeros(256, "f")])["y"], models.MARKED)


@pytest.mark.parametrize(
    "array",
    [
        random(0, 4),
        random(4, 6).T,
        random(9, 8)[::-2, ::2],
        random(4, 200_000).T,
        random(3, 4).astype(">f4"),
        random(3, 4, dtype=np.float16),
        [[1, -2, 3.5, 4]],
    ],
    ids=["empty", "transposed", "sliced", "large", "big-endian", "narrower", "list"],
)
def test_takes_any_layout(relu, array):
    for _ in range(3):
        assert_array_equal(relu.run({"x": array})["y"], np.maximum(array, 0))


@pytest.mark.parametrize(
    ("name", "dtype", "op"),
    [
        ("float16", np.float16, "Neg"),
        ("bfloat16", ml_dtypes.bfloat16, "Neg"),
        ("int64", np.int64, "Neg"),
        ("bool", np.bool_, "Not"),
    ],
)
@pytest.mark.parametrize("shape", [(), (5,)])
def test_types_and_scalars(name, dtype, op, shape):
    declared = f"{name}{list(shape) or ''}"
    array = np.full(shape, 2**40 + 1 if name == "int64" else 3).astype(dtype)
    with trt.Session(model(f"({declared} x) => ({declared} y) {{ y = {op}(x) }}")) as session:
        for _ in range(3):
            wanted = np.asarray(~array if op == "Not" else -array)
            assert_array_equal(session.run({"x": array})["y"], wanted, strict=True)


def test_picks_the_profile_that_fits():
    profiles = [
        [trt.Input(min_shape=(a, 4), opt_shape=(a, 4), max_shape=(b, 4))]
        for a, b in ((1, 2), (8, 9))
    ]
    with trt.Session(models.dynamic(), profiles=profiles) as session:
        for batch in [1, 9, 1, 9, 8, 1, 2, 9]:
            assert_array_equal(session.run(random(batch, 4))["y"], random(batch, 4).clip(0))
        with pytest.raises(ValueError, match=r"(?s)Profile 0.*'x'.*Profile 1"):
            session.run(random(5, 4))


def test_shape_tensor_inputs_and_outputs():
    made = model(
        """(float[N] x, int64[2] s) => (float[?, ?] y, int64[2] size) {
            y = Expand(x, s)
            size = Shape(y)
        }"""
    )
    values = trt.Input(min_shape=(1, 3), opt_shape=(2, 3), max_shape=(9, 3))
    with trt.Session(made, {"x": (3,), "s": values}) as session:
        for rows in [2, 5, 2, 5, 2, 9]:
            feeds = {"x": random(3, seed=rows), "s": np.array([rows, 3])}
            agree(session.run(feeds), reference(made, feeds))
        with pytest.raises(ValueError, match=r"'s' has the values \(10, 3\)"):
            session.run({"x": random(3), "s": [10, 3]})


@pytest.mark.parametrize("first_guess", [1, 1 << 24])
def test_output_shapes_that_depend_on_the_data(first_guess, monkeypatch):
    monkeypatch.setattr("trtctypes.owned.runtime.runner.FIRST_GUESS", first_guess)
    made = model(
        """(float[1, 5000] x) => (float[1, ?] y, int64[1] peak) {
            peak = ArgMax<axis = 1, keepdims = 0>(x)
            y = Slice(x, zero, peak, one)
        }""",
        zero=np.array([0]),
        one=np.array([1]),
    )
    with trt.Session(made) as session:
        for peak in [2, 0, 4999, 2, 2]:
            array = random(1, 5000)
            array[0, peak] = 9
            agree(session.run(array), {"y": array[:, :peak], "peak": np.array([peak])})


def test_a_loop_that_ends_with_its_data_is_not_replayed():
    made = model(
        """(float x) => (float y) {
            y = Loop<body = step (int64 i, bool go, float v) => (bool again, float next) {
                count = Cast<to = 1>(i)
                next = Add(v, count)
                again = Less(next, limit)
            }>("", yes, x)
        }""",
        limit=np.float32(20),
        yes=True,
    )
    with trt.Session(made) as session:
        for start in [0, 15, 0, 19, 7]:
            feeds = {"x": np.array(start, np.float32)}
            agree(session.run(feeds), reference(made, feeds))


def test_an_input_that_a_loop_renames_goes_by_the_models_name():
    made = model(
        """(bool start, float x) => (float y) {
            y = Loop<body = step (int64 i, bool go, float v) => (bool again, float next) {
                again = Identity(go)
                next = Add(v, v)
            }>(three, start, x)
        }""",
        three=np.int64(3),
    )
    with trt.Session(made) as session:
        assert [tensor.name for tensor in session.inputs] == ["go", "x"]
        assert session.run({"x": 1.0, "start": True})["y"] == 8


def test_pools_with_ceil_mode():
    sizes = trt.Input(min_shape=(1, 2, 3, 3), opt_shape=(1, 2, 6, 6), max_shape=(1, 2, 9, 9))
    with trt.Session(models.pools(), [sizes]) as session:
        for size in range(3, 9):
            feeds = {"x": random(1, 2, size, size + 1) * 50}
            agree(session.run(feeds), reference(models.pools(), feeds))


def test_attention_whose_keys_are_its_queries():
    feeds = {"x": random(2, 4, 8, 64, dtype=np.float16)}
    with trt.Session(models.self_attention()) as session:
        agree(session.run(feeds), reference(models.self_attention(), feeds))


def test_channels_last_input():
    spec = trt.Input((2, 3, 32, 32), format="channels_last")
    with trt.Session(models.convnet(), [spec]) as session:
        assert session.profiles[0]["image"].format is trt.TensorFormat.CHANNELS_LAST
        for array in (spec.example_tensor(), random(2, 3, 32, 32), random(2, 3, 32, 32, seed=1)):
            agree(session.run(array), reference(models.convnet(), {"image": array}))


def test_mistakes_name_the_input_and_leave_the_session_usable(transformer):
    good = tokens(2, 8)
    for feeds, kind, words in [
        ({"ids": good["ids"]}, KeyError, "'mask' is missing"),
        ({**good, "masks": 1}, KeyError, "no input 'masks'"),
        (tokens(5, 8), ValueError, "'ids'.*1 to 4 for axis 0"),
        ({**good, "mask": good["mask"].astype(float)}, TypeError, "'mask' is float32"),
        ({**good, "mask": random(2, 9)}, ValueError, "'mask'.*do not fit together"),
    ]:
        with pytest.raises(kind, match=words):
            transformer.run(feeds)
        agree(transformer.run(good), reference(models.transformer(), good))


@pytest.mark.parametrize("damage", [lambda e: e[: len(e) // 2], lambda e: e[:4] + bytes(5000)])
def test_a_damaged_engine_says_so(damage):
    with pytest.raises(trt.EngineError, match=r"damaged|another TensorRT release"):
        trt.Session(damage(trt.build(models.adding())))


def test_threads_that_share_a_session(transformer):
    cases = [tokens(1 + seed % 2, 8, seed) for seed in range(8)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(transformer.run, cases * 50))
    wanted = [reference(models.transformer(), feeds) for feeds in cases]
    for found, expected in zip(results, wanted * 50):
        agree(found, expected)
