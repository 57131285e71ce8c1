import cases
import models
import numpy as np
import onnx
import onnx_graphsurgeon as gs
import pytest
from models import model, random, save, vector
from onnx import helper
from support import hub, reference

import trtctypes as trt
from trtctypes import trt_utils

pytestmark = pytest.mark.filterwarnings("error:The type or shape")
TWO_LENGTHS = model(
    """(float[n] a, float[?] b) => (float[n] p, float[?] q) {
        a1 = Relu(a)  a2 = Neg(a1)  p = Abs(a2)
        b1 = Relu(b)  b2 = Neg(b1)  q = Abs(b2)
    }"""
)


def types(graph):
    return {
        value.name: helper.printable_type(value.type)
        for value in (*graph.value_info, *graph.output)
    }


def is_equivalent(new, old, feeds):
    onnx.checker.check_model(new, full_check=True)
    wanted, found = reference(old, feeds), reference(new, feeds)
    return all(np.array_equal(found[name], wanted[name]) for name in wanted)


def with_custom(domain="example", declare=True):
    made = model(
        """(float[n, 4] x) => (float[n, 2] y) {
            a = Relu(x)  b = example.Twice(a)  c = MatMul(b, w)  y = Neg(c)
        }""",
        w=random(4, 2),
    )
    made.graph.node[1].domain, made.graph.node[1].name = domain, ""
    if declare:
        made.graph.value_info.append(helper.make_tensor_value_info("b", 1, ["n", 4]))
    return made


def test_minilm(tmp_path):
    original = onnx.load(hub("minilm"))
    custom, table = trt_utils.get_custom_layers(hub("minilm"), None)
    assert custom == []
    assert table["input_ids"] == {
        "shape": ["batch_size", "sequence_length"],
        "dtype": trt.DataType.INT64,
    }
    feeds = {value.name: np.ones((2, 5), np.int64) for value in original.graph.input}
    inferred = trt_utils.infer_types_shapes_tensorrt(original)
    assert inferred == trt_utils.infer_types_shapes_tensorrt(original, all_tensor_info=table)
    assert types(inferred.graph)["last_hidden_state"] == "FLOAT, batch_sizexsequence_lengthx384"
    assert len(types(inferred.graph)) == len(original.graph.node)
    assert is_equivalent(inferred, original, feeds)
    assert trt_utils.load_onnx_model(hub("minilm")) == (inferred, False, [], hub("minilm"), False)


def test_graph_surgeon_in_place():
    made = cases.branching(
        "t = Cast<to = 11>(x) a = Cast<to = 1>(t)", "u = Shape(x) b = Expand(x, u)"
    )
    graph = gs.import_onnx(made)
    assert trt_utils.infer_types_shapes(graph, trt_utils.get_custom_layers(made, [])[1]) is None
    branches = graph.nodes[0].attrs
    narrowed, shape = (branches[key].nodes[0].outputs[0] for key in ("then_branch", "else_branch"))
    assert (narrowed.dtype, narrowed.shape, shape.dtype, shape.shape) == ("f8", [256], "i8", [1])
    with pytest.raises(TypeError, match="infer_types_shapes_tensorrt"):
        trt_utils.infer_types_shapes(made, {})


def test_the_input_file_is_never_written(tmp_path):
    for made in (models.dynamic(), vector("y = Det(x)")):
        path = save(made, tmp_path / "m.onnx")
        before = path.stat()
        with pytest.raises(trt.ParseError) if made != models.dynamic() else np.errstate():
            trt_utils.load_onnx_model(path)
        assert (list(tmp_path.iterdir()), path.stat().st_mtime_ns) == ([path], before.st_mtime_ns)


@pytest.mark.parametrize(
    ("name", "written"),
    [("m", "m_static.onnx"), ("m.v2", "m.v2_static.onnx"), ("m.onnx", "m_static.onnx")],
)
def test_output_names(tmp_path, name, written):
    folder, files = tmp_path / "a.onnx.d", []
    folder.mkdir()
    path = save(models.dynamic(), folder / name)
    result = trt_utils.load_onnx_model(path, None, "x:3x4", False, files)
    assert [result[3]] == files == [str(folder / written)]
    assert (onnx.load(files[0]), onnx.load(path, "protobuf")) == (result[0], models.dynamic())
    assert types(result[0].graph) == {"y": "FLOAT, 3x4"}


def test_dim_names_survive_and_unrelated_dims_share_none():
    inferred = trt_utils.infer_types_shapes_tensorrt(TWO_LENGTHS)
    assert is_equivalent(inferred, TWO_LENGTHS, {"a": random(2), "b": random(5)})
    assert {types(inferred.graph)[name] for name in ("a1", "a2", "p")} == {"FLOAT, n"}
    table = trt_utils.get_custom_layers(TWO_LENGTHS, None)[1]
    assert table["a"]["shape"] == ["n"] and table["a1"]["shape"] != table["b1"]["shape"]


def test_narrowed_types_are_not_written_back():
    made = vector("a = Cast<to = 11>(x) b = Neg(a) y = Cast<to = 1>(b)")
    inferred = trt_utils.infer_types_shapes_tensorrt(made)
    assert types(inferred.graph)["b"] == "DOUBLE, 256"
    assert is_equivalent(inferred, made, {"x": random(256)})


def test_unnamed_negative_and_missing_dims_are_overridden(tmp_path):
    made = model("(float[?] a, float[-1] b, float[] c) => (float[] y) { y = Sum(a, b, c) }")
    path = save(made, tmp_path / "m.onnx")
    loaded = trt_utils.load_onnx_model(path, override_shapes="a:[3] 'b':3,c:2x3")[0]
    assert types(loaded.graph) == {"y": "FLOAT, 2x3"}
    onnx.checker.check_model(loaded, full_check=True)


@pytest.mark.parametrize(
    ("shapes", "words"),
    [("z:1x4", "no input 'z'"), ("x:4", "rank 2"), ("x:1x5", "fixed at 4"), ("x:-1x4", "-1")],
)
def test_wrong_overrides(tmp_path, shapes, words):
    with pytest.raises(ValueError, match=words):
        trt_utils.load_onnx_model(save(models.dynamic(), tmp_path / "m"), override_shapes=shapes)


def test_metadata_survives_and_arguments_stay(tmp_path):
    made = with_custom()
    made.model_version, made.domain, made.doc_string = 7, "org.example", "words"
    helper.set_model_props(made, {"key": "value"})
    before = made.SerializeToString()
    for result in (
        trt_utils.infer_types_shapes_tensorrt(made),
        trt_utils.set_trt_plugin_domain(made, ["Twice"]),
        trt_utils.load_onnx_model(save(made, tmp_path / "m"))[0],
    ):
        kept = ("model_version", "domain", "doc_string", "metadata_props")
        assert all(getattr(result, field) == getattr(made, field) for field in kept)
    assert made.SerializeToString() == before


@pytest.mark.parametrize("domain", ["", "example", "unimported"])
def test_an_unnamed_custom_node_without_its_plugin(tmp_path, domain):
    path = save(with_custom(domain), tmp_path / "m.onnx")
    custom, table = trt_utils.get_custom_layers(path, None)
    assert (custom, table["b"]["shape"], table["c"]["shape"][1]) == (["node_of_b"], ["n", 4], 2)
    loaded, *rest = trt_utils.load_onnx_model(path)
    assert rest == [True, ["Twice"], str(path), False]
    assert types(loaded.graph)["c"] == "FLOAT, nx2"
    onnx.checker.check_model(loaded, full_check=True)
    loaded.functions.extend(vector("y = Neg(x)", "Twice (a) => (b) { b = Add(a, a) }").functions)
    loaded.functions[0].domain = "trt.plugins"
    found = reference(loaded, {"x": random(3, 4)})["y"]
    np.testing.assert_allclose(found, -2 * random(3, 4).clip(0) @ random(4, 2), atol=1e-6)


def test_what_cannot_be_known_stays_unset():
    with pytest.warns(UserWarning, match="'b', 'c' cannot be known") as caught:
        inferred = trt_utils.infer_types_shapes_tensorrt(with_custom("", declare=False))
    assert len(caught) == 1 and caught[0].filename == __file__
    assert types(inferred.graph) == {"a": "FLOAT, nx4", "y": "FLOAT, nx2"}
    onnx.checker.check_model(inferred, full_check=True)


def test_plugin_domain_at_any_depth_and_only_once():
    made = cases.branching("a = example.Twice(x)", "b = Neg(x)")
    assert trt_utils.get_custom_layers(made, None)[0] == ["n_a"]
    once = trt_utils.set_trt_plugin_domain(made, ["Twice"])
    assert [each.g.node[0].domain for each in once.graph.node[0].attribute] == ["trt.plugins", ""]
    assert len(once.opset_import) == len(made.opset_import) + 1
    assert trt_utils.set_trt_plugin_domain(once, {"Twice"}) == once
    assert trt_utils.set_trt_plugin_domain(made, []) == made


def test_subgraphs_with_the_same_names_in_an_unsorted_graph():
    made = cases.branching("a = Expand(x, t) t = Shape(x)", "t = Neg(x) b = Abs(t)")
    inferred = trt_utils.infer_types_shapes_tensorrt(made)
    onnx.checker.check_model(inferred, full_check=True)
    found = [types(each.g)["t"] for each in inferred.graph.node[0].attribute]
    assert found == ["INT64, 1", "FLOAT, 256"]
    graph = gs.import_onnx(made)
    trt_utils.infer_types_shapes(graph, trt_utils.get_custom_layers(made, None)[1])
    assert [each.tensors()["t"].shape for each in graph.nodes[0].attrs.values()] == [[1], [256]]


def test_external_data_and_a_new_ir_version(tmp_path):
    made = models.heavy()
    made.ir_version = 11
    onnx.save(made, tmp_path / "m.onnx", save_as_external_data=True, location="data")
    loaded, _, _, path, external = trt_utils.load_onnx_model(tmp_path / "m.onnx", None, None, True)
    assert (path, external, loaded.ir_version) == (str(tmp_path / "m_ir10.onnx"), True, 10)
    assert (tmp_path / "m_ir10.onnx_data").stat().st_size == 1 << 20
    for result in (loaded, onnx.load(path)):
        assert is_equivalent(result, models.heavy(), {"x": random(1, 512)})


@pytest.mark.once
def test_a_model_over_2_gib(tmp_path):
    size = 300_000_000
    with open(tmp_path / "data", "wb") as file:
        file.truncate(8 * size)
    weights = {
        name: models.external("data", size, offset=4 * size * n) for n, name in enumerate("vw")
    }
    made = model(f"(float[1] x) => (float[{size}] y) {{ a = Add(x, v) y = Mul(a, w) }}", **weights)
    loaded, *_, external = trt_utils.load_onnx_model(save(made, tmp_path / "m.onnx"))
    assert external and len(loaded.graph.initializer[1].raw_data) == 4 * size
    assert trt_utils.get_custom_layers(loaded, None)[1]["a"]["shape"] == [size]
