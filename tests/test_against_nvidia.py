"""We must make the same networks and engines as NVIDIA's binding."""

import re

import models
import numpy as np
import onnx
import pytest
import vendor
from cases import branching
from models import random, save, vector
from onnx import helper, numpy_helper
from support import hub, node_tests, release

import trtctypes as trt
from trtctypes.native.library import library
from trtctypes.onnxfile import skeleton, wire
from trtctypes.owned import vetting

# Where we differ on purpose; see test_misreadings.py.
MISREAD = "(gru|lstm|rnn)_batchwise|attention.*nonpad|spacetodepth_crd|reduce_by_one|starts_on_pad"


def ours(source):
    try:
        return vendor.describe_ours(trt.inspect(source))
    except trt.ParseError:
        return None


def test_node_tests_give_the_same_networks():
    different, parsed = [], 0
    for case in node_tests():
        if re.search(MISREAD, case.name) and "expanded" not in case.name:
            continue
        data = case.model.SerializeToString()
        theirs = vendor.describe(data)
        parsed += theirs is not None
        report = trt.check(data)
        explained = report.supported or all(b.node and b.op and b.reason for b in report.blockers)
        if ours(data) != theirs or report.supported != (theirs is not None) or not explained:
            different.append(case.name)
    assert different == []
    assert parsed > 1000


def test_minilm_gives_the_same_network():
    described = ours(hub("minilm"))
    assert described == vendor.describe(hub("minilm"))
    assert release() != (1, 7) or len(described["layers"]) == 1110


def test_enum_values_are_those_of_the_binding():
    renamed = {"KVCACHE_UPDATE": "KV_CACHE_UPDATE"}
    for name in ("DataType", "LayerType", "BuilderFlag", "OnnxParserFlag", "ComputeCapability"):
        theirs = {key: int(each) for key, each in getattr(vendor.nvidia, name).__members__.items()}
        table = {renamed.get(key, key): value for key, value in library().layout[name].items()}
        shared = table.keys() & theirs.keys()
        assert {key: table[key] for key in shared} == {key: theirs[key] for key in shared}
        assert name not in ("DataType", "LayerType") or shared == theirs.keys()


WEIGHT = random(512, 512)


def product(weights=WEIGHT):
    return models.model("(float[1, 512] x) => (float[1, 512] y) { y = MatMul(x, w) }", w=weights)


def as_constant(made, graph):
    [weights] = made.graph.initializer
    graph.node.insert(0, helper.make_node("Constant", [], [weights.name], "c", value=weights))
    made.graph.ClearField("initializer")
    return made


def in_branch(move):
    made = branching("t = MatMul(x, w) a = Relu(t)", "b = Neg(x)", w=random(256, 256))
    branch = made.graph.node[0].attribute[0].g
    if move == "constant":
        return as_constant(made, branch)
    branch.initializer.append(made.graph.initializer.pop())
    return made


def shadowed():
    """A Constant's tensor has the name of an initializer, but other values."""
    made = product()
    made.graph.node[0].output[0] = "t"
    other = numpy_helper.from_array(random(512), "w")
    made.graph.node.append(helper.make_node("Constant", [], ["k"], value=other))
    made.graph.node.append(helper.make_node("Add", ["t", "k"], ["y"]))
    return made


def reordered(data, depth=3):
    """The fields of the model, its graph and their children in reverse order."""
    nested = {3: {58}, 2: {10, 42}, 1: set()}[depth]
    fields = wire.decode(data)
    return b"".join(
        wire.field(tag, reordered(each, depth - 1) if tag in nested else each)
        for tag in sorted(fields, reverse=True)
        for each in fields[tag]
    )


def in_two_parts():
    made, rest = product(), onnx.ModelProto()
    rest.graph.initializer.append(made.graph.initializer.pop())
    return made.SerializeToString() + b"\xf3\x07\x08\x01\xf4\x07" + rest.SerializeToString()


def half_in_int32_data():
    made = vector("h = Cast<to = 1>(w) y = MatMul(x, h)")
    made.graph.initializer.append(helper.make_tensor("w", 10, [256, 256], random(256, 256).ravel()))
    return made


# Each with whether its weights reach the parser by address.
ENCODINGS = {
    "raw_data": (product, True),
    "float_data": (lambda: product(helper.make_tensor("w", 1, [512, 512], WEIGHT.ravel())), True),
    "int32_data": (half_in_int32_data, False),
    "float64": (lambda: product(WEIGHT.astype(np.float64)), True),
    "constant": (lambda: as_constant(made := product(), made.graph), True),
    "branch initializer": (lambda: in_branch("initializer"), True),
    "branch constant": (lambda: in_branch("constant"), True),
    "shadowed name": (shadowed, False),
    "reversed fields": (lambda: reordered(product().SerializeToString()), True),
    "merged parts and a group": (in_two_parts, True),
}


@pytest.mark.parametrize("name", ENCODINGS)
def test_every_encoding_gives_the_same_network_and_engine(name, tmp_path):
    make, lent = ENCODINGS[name]
    path = save(make(), tmp_path / "m.onnx")
    assert bool(skeleton.weightless(vetting.read(path))[1]) == lent
    for source in (path, path.read_bytes(), onnx.load(path)):
        assert ours(source) == vendor.describe(path)
    assert trt.build(path) == vendor.build(path)


def test_same_engine_for_minilm_with_a_profile(tmp_path):
    tokens = trt.Input(min_shape=(1, 1), opt_shape=(1, 128), max_shape=(8, 256))
    trt.build(hub("minilm"), tmp_path / "e", inputs={"input_ids": tokens})
    ranges = dict.fromkeys(("input_ids", "attention_mask", "token_type_ids"), tokens)
    assert (tmp_path / "e").read_bytes() == vendor.build(hub("minilm"), ranges)


@pytest.mark.parametrize("one_file", [True, False])
def test_same_engine_with_external_data(tmp_path, one_file):
    path = tmp_path / "m.onnx"
    options = {"all_tensors_to_one_file": one_file, "size_threshold": 0}
    onnx.save(models.convnet(2), path, save_as_external_data=True, **options)
    assert trt.build(path) == vendor.build(path)


def test_same_engine_for_a_convnet_with_settings():
    def configure(config, network):
        config.builder_optimization_level = 1
        config.set_memory_pool_limit(vendor.nvidia.MemoryPoolType.WORKSPACE, 1 << 28)
        config.num_compute_capabilities = 1
        config.set_compute_capability(vendor.nvidia.ComputeCapability.SM89, 0)
        network.get_input(0).allowed_formats = 1 << int(vendor.nvidia.TensorFormat.HWC)

    data = models.convnet(1).SerializeToString()
    settings = {"optimization_level": 1, "workspace_limit": "256M", "compute_capabilities": 8.9}
    inputs = [trt.Input((1, 3, 32, 32), format="channels_last")]
    engine = trt.build(data, inputs=inputs, **settings)
    assert engine == vendor.build(data, None, configure) != trt.build(data, **settings)
    assert trt.build(data) == vendor.build(data)
