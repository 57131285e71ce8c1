"""The parts of the `run` command that need no GPU."""

import ml_dtypes
import models
import numpy as np
import pytest

import trtctypes as trt
from trtctypes import Input
from trtctypes.jobs import arrays, compare, run
from trtctypes.jobs.opening import engine_or_model

pytestmark = pytest.mark.once


def test_arrays_by_name_and_by_position(tmp_path):
    np.save(tmp_path / "a=1.npy", [1])
    np.savez(tmp_path / "named.npz", c=[3])
    np.savez(tmp_path / "unnamed.npz", [4])
    files = [
        f"b={tmp_path}/a=1.npy",
        *(f"{tmp_path}/{n}" for n in ("a=1.npy", "named.npz", "unnamed.npz")),
    ]
    assert arrays.load_arrays(files, ["a", "b", "c", "d"]) == {"a": 1, "b": 1, "c": 3, "d": 4}
    with pytest.raises(ValueError, match="a second one"):
        arrays.load_arrays(files[:1] * 2, ["b"])


def test_outputs_of_any_name_and_type_are_saved(tmp_path):
    outputs = {"file": np.arange(2), "/a/b:0": np.ones(1, ml_dtypes.bfloat16)}
    arrays.save_arrays(tmp_path / "out", outputs, [])
    saved = {name: array.tolist() for name, array in np.load(tmp_path / "out").items()}
    assert saved == {"file": [0, 1], "/a/b:0": [1.0]}


def test_narrower_arrays_give_shapes_and_values_to_a_build():
    made = models.model(
        "(int64[n] ids, int64[2] size) => (int64[?, ?] y) { y = Expand(ids, size) }"
    )
    given = {"ids": np.int32([7, 8, 9]), "size": np.uint8([5, 3])}
    found = trt.build(made, inputs=run.shapes_to_build(engine_or_model(made, None), given))
    assert found == trt.build(made, inputs={"ids": (3,), "size": (5, 3)})


def test_missing_inputs_are_seeded():
    tokens = Input(min_shape=(1, 1), opt_shape=(1, 8), max_shape=(4, 64), dtype="int64")
    profiles = [{"ids": tokens, "mask": tokens, "size": Input((3, 5), is_shape_tensor=True)}]
    feeds = run.complete_feeds(profiles, {"ids": np.zeros((2, 30))}, {}, {"m*": (5, 7)}, 0)
    assert (feeds["mask"].shape, set(feeds["mask"].ravel())) == ((2, 30), {5, 6})
    assert feeds["size"].tolist() == [3, 5]
    assert run.complete_feeds(profiles, {}, {"ids": (3, 3)}, {}, 0)["mask"].shape == (3, 3)


@pytest.mark.parametrize(
    ("found", "wanted"),
    [
        ([[1, 0, 3, 4.001]], True),
        ([[1, 0, 3, 5]], False),
        ([1, 0, 3, 4], False),
        ([[np.nan] * 4], False),
    ],
)
def test_comparison_with_onnx_runtime(found, wanted, tmp_path):
    path = str(models.save(models.dynamic(), tmp_path / "m.onnx"))
    feeds = {"x": np.float32([[1, -2, 3, 4]])}
    [comparison] = compare.compare(path, feeds, {"y": np.float32(found)}, 0.01, 0.01)
    assert comparison.agrees is wanted
