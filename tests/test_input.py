import pickle
from types import SimpleNamespace

import numpy as np
import pytest

from trtctypes import DataType, Input, TensorFormat, TensorInfo
from trtctypes.values.feeds import choose_profile, converted, in_order
from trtctypes.values.profiles import resolve
from trtctypes.values.shapes import inputs_from_ranges, parse_shapes, spell

pytestmark = pytest.mark.once
RANGE = Input(min_shape=(1, 3), opt_shape=(2, 3), max_shape=[8, 3], dtype="fp16")


def test_is_a_value():
    assert (RANGE.shape, RANGE.is_dynamic, RANGE.dtype) == ((-1, 3), True, DataType.HALF)
    assert Input([2]).to_dict() == {
        **{key: [2] for key in ("shape", "min_shape", "opt_shape", "max_shape")},
        "dtype": None,
        "format": "CONTIGUOUS",
        "tensor_domain": [0, 2],
        "is_shape_tensor": False,
    }
    assert {pickle.loads(pickle.dumps(RANGE)), eval(repr(RANGE))} == {RANGE}
    assert RANGE.replace(tensor_domain=(0, 1)) != RANGE
    with pytest.raises(AttributeError):
        RANGE.dtype = None


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ({}, ValueError, "either"),
        ({"shape": (1,), "max_shape": (2,)}, ValueError, "either"),
        ({"min_shape": (1,), "opt_shape": (1, 1), "max_shape": (1,)}, ValueError, "rank"),
        ({"min_shape": (1, 3), "opt_shape": (1, 2), "max_shape": (1, 4)}, ValueError, "Axis 1"),
        ({"shape": (1,) * 9}, ValueError, "limit is 8"),
        ({"shape": (-1, 3)}, ValueError, "Axis 0 is -1"),
        ({"shape": (1.5,)}, TypeError, "integers"),
        ({"shape": "1x3"}, TypeError, "integers"),
        ({"shape": (1,), "tensor_domain": (2, 2)}, ValueError, "low < high"),
        ({"shape": (1,), "dtype": "int16"}, ValueError, "int16"),
        ({"shape": (1, 2), "format": "channels_last"}, ValueError, "rank 4"),
        ({"shape": np.zeros((2, 3), "f").T}, ValueError, "strides"),
    ],
)
def test_validation(arguments, kind, words):
    with pytest.raises(kind, match=words):
        Input(**arguments)


def test_from_example_tensors():
    last = np.zeros((2, 4, 5, 3), np.float32).transpose(0, 3, 1, 2)
    wanted = Input((2, 3, 4, 5), dtype=np.float32, format=TensorFormat.CHANNELS_LAST)
    in_elements = SimpleNamespace(
        shape=last.shape, dtype="torch.float32", stride=lambda: (60, 1, 15, 3)
    )
    assert Input(last) == Input.from_tensor(in_elements) == wanted
    assert Input(np.zeros((2, 1, 4, 5), bool)) == Input((2, 1, 4, 5), dtype=bool)


@pytest.mark.parametrize(
    "dtype", ["float32", "float16", "bfloat16", "fp8", "int8", "int64", "bool"]
)
def test_examples_honour_domain_type_and_format(dtype):
    spec = Input((2, 3, 20, 20), dtype=dtype, format="channels_last", tensor_domain=(-0.5, 1.5))
    data = spec.example_tensor(seed=1)
    assert Input(data, tensor_domain=(-0.5, 1.5)) == spec
    assert -0.5 <= data.astype(float).min() < data.astype(float).max() < 1.5
    assert np.array_equal(data, spec.example_tensor(seed=1))
    assert not np.array_equal(data, spec.example_tensor(seed=2))


def test_examples_at_the_edges():
    assert RANGE.example_tensor("max").shape == (8, 3)
    assert Input(()).example_tensor().shape == ()
    assert Input((4, -1), is_shape_tensor=True).example_tensor().tolist() == [4, -1]
    with pytest.raises(ValueError, match="No int32 value"):
        Input((1,), dtype="int32", tensor_domain=(0.2, 0.8)).example_tensor()


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("a:1x3x224,b:1X8,", {"a": (1, 3, 224), "b": (1, 8)}),
        (" a:[1, 3,224]  b:(8,)\n", {"a": (1, 3, 224), "b": (8,)}),
        ("a: 1 x 3, b:2", {"a": (1, 3), "b": (2,)}),
        ("input:0:1x3,onnx::Conv_1:[2]", {"input:0": (1, 3), "onnx::Conv_1": (2,)}),
        ("'a,b:0':4,\"c d\":5", {"a,b:0": (4,), "c d": (5,)}),
        ("a:scalar,b:,c:[]", {"a": (), "b": (), "c": ()}),
    ],
)
def test_shape_spellings(text, wanted):
    assert parse_shapes(text) == parse_shapes(spell(wanted)) == wanted


@pytest.mark.parametrize("text", ["", "1x3", "a:1,3", "a:1xN", "a:[1,3", "a:1,a:2", "a=1x3"])
def test_unreadable_shapes(text):
    with pytest.raises(ValueError, match="shape"):
        parse_shapes(text)


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ((5, None, None, None), (5, 5, 5)),
        ((5, 1, None, None), (1, 1, 1)),
        ((None, 1, None, 9), (1, 9, 9)),
        ((None, None, 4, 9), (4, 4, 9)),
        ((None, 1, 4, None), (1, 4, 4)),
        ((None, None, None, 9), (9, 9, 9)),
    ],
)
def test_a_missing_end_follows_trtexec(given, wanted):
    options = [{} if each is None else {"in*": (each,)} for each in given]
    inputs = inputs_from_ranges(["input", "other"], *options)
    assert {name: spec.shapes for name, spec in inputs.items()} == {"input": tuple(zip(wanted))}


TENSORS = [
    TensorInfo("ids", (-1, 3), DataType.INT64, ("batch", None), False),
    TensorInfo("mask", (3, -1), DataType.BOOL, (None, "batch"), False),
]


def test_an_input_left_out_follows_its_dim_names():
    spec = RANGE.replace(dtype=None)
    mask = Input(min_shape=(3, 1), opt_shape=(3, 2), max_shape=(3, 8), dtype=bool)
    for given in ({"ids": spec}, {"i*": spec}, [spec], spec, [spec, None]):
        assert resolve(TENSORS, given) == {"ids": spec.replace(dtype="int64"), "mask": mask}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (None, r"(?s)'ids' needs a range for axis 0 \('batch'\).*--shapes ids:Nx3,mask:3xN"),
        ({"id": (1, 3)}, "no input 'id'. It has 'ids', 'mask'"),
        ([(1, 3)] * 3, "3 inputs are given"),
        ({"ids": (1,)}, "'ids' has rank 2"),
        ({"ids": (1, 4)}, "'ids', axis 1, is fixed at 3"),
        ({"ids": (1, 3), "mask": (3, 2)}, "'mask', axis 1 .*must equal input 'ids', axis 0"),
    ],
)
def test_ranges_that_do_not_fit(given, words):
    with pytest.raises(ValueError, match=words):
        resolve(TENSORS, given)


def test_feeds_are_put_in_order():
    assert in_order({"x": 1, "a": 2}, ["a", "__x"], ["a", "x"]) == [2, 1]
    with pytest.raises(KeyError, match="'b' is missing"):
        in_order([np.zeros(1)], ["a", "b"])
    with pytest.raises(KeyError, match="no input 'c'"):
        in_order({"a": 1, "c": 1}, ["a"])


@pytest.mark.parametrize(
    ("value", "dtype", "allowed"),
    [
        (np.zeros(1, "i4"), "i8", True),
        (np.zeros(1, "i8"), "i4", False),
        (np.zeros(1, "f8"), "f4", False),
        (np.zeros(1, "i4"), "f4", False),
        ([0.1, 2], "f4", True),
        ([1, 2], "i4", True),
        ([2**40], "i4", False),
        ([0.5], "i8", False),
        (["a"], "f4", False),
    ],
)
def test_only_lossless_conversions(value, dtype, allowed):
    if allowed:
        assert converted("x", value, np.dtype(dtype)).dtype == dtype
    else:
        with pytest.raises(TypeError, match="Input 'x'"):
            converted("x", value, np.dtype(dtype))


def test_a_run_takes_the_first_profile_that_fits():
    profiles = [{"x": Input((9, 3))}, {"x": RANGE}]
    assert [choose_profile(profiles, {"x": (n, 3)}) for n in (9, 1, 8)] == [0, 1, 1]
    for shape, words in [((0, 3), "1 to 8 for axis 0"), ((3,), r"takes \(-1, 3\)")]:
        with pytest.raises(ValueError, match=f"'x'.*{words}"):
            choose_profile(profiles, {"x": shape})
