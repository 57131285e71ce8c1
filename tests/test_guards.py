import os
import re

import cases
import models
import numpy as np
import onnx
import pytest
from models import MARKED, adding, external, model, save, vector
from onnx import TensorProto
from support import parsing, reference

import trtctypes as trt
from trtctypes.onnxfile import skeleton
from trtctypes.owned import vetting


@pytest.mark.parametrize("name", cases.REFUSED)
def test_refused_with_the_cause_and_in_silence(name, tmp_path, capfd):
    source, pattern = cases.REFUSED[name]
    path = cases.saved(source, tmp_path)
    with pytest.raises(trt.ParseError, match=pattern) as caught:
        trt.inspect(path)
    assert caught.value.diagnostics
    assert not re.search("Assertion|CUDA|Error Code", str(caught.value))
    assert re.search(pattern, "\n".join(map(str, trt.check(path).blockers)), re.MULTILINE)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", cases.ACCEPTED)
def test_accepted_with_its_warnings_and_builds(name, tmp_path, capfd):
    source, patterns = cases.ACCEPTED[name]
    report = trt.check(cases.saved(source, tmp_path), build=True)
    assert (report.supported, report.built, len(report.warnings)) == (True, True, len(patterns))
    assert all(map(re.search, patterns, report.warnings))
    assert capfd.readouterr() == ("", "")


def test_nesting_at_the_limit_parses():
    assert trt.check(cases.nested(23)).supported


def test_a_file_over_2_gib_is_refused_unread(tmp_path):
    path = save(adding(), tmp_path / "huge.onnx")
    os.truncate(path, 2**31 + 5)
    with pytest.raises(trt.ParseError, match=r"2 GiB.*external data"):
        trt.inspect(path)


def test_a_function_named_like_an_operator_uses_its_body():
    made = vector("y = example.Relu(x)", "Relu (a) => (b) { b = Neg(a) }")
    assert [layer.type for layer in trt.inspect(made).layers] == [trt.LayerType.UNARY]


def as_parsed(made):
    """The model as NVIDIA's parser gets it."""
    opened = vetting.read(made)
    assert vetting.vet(opened) == []
    rewritten = onnx.load_from_string(skeleton.inline(opened))
    for node in rewritten.graph.node:
        node.name = ""  # two calls of one function repeat its names, which ONNX Runtime refuses
    return rewritten.SerializeToString()


@pytest.mark.parametrize(
    "made",
    [
        vector(
            "a = Neg(x) b = example.Both<slope = 0.5>(x, a) y = example.Both(b, x)",
            """Both<slope: float = 0.25> (a, x) => (y) {
                b = LeakyRelu<alpha: float = @slope>(a)
                y = Sub(b, x)
            }""",
        ),
        vector(
            "p, q = example.Twice(x) y = Add(p, q)",
            """Twice (a, low) => (b, c) {
                b = Clip(a, low)
                yes = Constant<value = bool {1}>()
                c = If<then_branch = t () => (float[256] r) { r = example.Square(b) },
                       else_branch = e () => (float[256] s) { s = Neg(a) }>(yes)
            }""",
            "Square (a) => (b) { b = Mul(a, a) }",
        ),
        cases.ACCEPTED["while that counts"][0],
    ],
    ids=["names and attributes", "optional inputs and branches", "loop counter"],
)
def test_rewritten_models_compute_the_same(made):
    feeds = {"x": models.random(256)}
    np.testing.assert_array_equal(
        reference(as_parsed(made), feeds)["y"], reference(made, feeds)["y"]
    )
    assert trt.check(made, build=True).built


def test_bytes_in_int32_data_keep_their_values():
    made = vector(
        "y = Cast<to = 1>(w)", w=TensorProto(data_type=2, dims=[256], int32_data=range(256))
    )
    assert bytes(range(256)) in as_parsed(made)


def test_an_unknown_rank_takes_the_given_shape():
    made = model("(float[] x) => (float[] y) { y = Relu(x) }")
    assert trt.inspect(made, inputs={"x": (2, 3)}).outputs[0].shape == (2, 3)
    assert trt.build(made, profiles=[[(2, 3)], [(5, 3)]])


def test_names_of_any_bytes():
    made = model('(float[n] "入力", float[n] "caf@") => (float[n] y) { y = Add("入力", "caf@") }')
    data = made.SerializeToString().replace(b"caf@", b"caf\xe9")
    names = [tensor.name for tensor in trt.inspect(data).inputs]
    assert names == ["入力", "caf\\xe9"]
    assert trt.build(data, inputs=dict.fromkeys(names, (3,)))
    with pytest.raises(trt.ParseError, match="NUL"):
        trt.inspect(data.replace(b"caf\xe9", b"ca\0f"))


class TestExternalData:
    @pytest.fixture
    def path(self, tmp_path, monkeypatch):
        """The working directory has a decoy of the data file."""
        (tmp_path / "model").mkdir()
        (tmp_path / "model/w.bin").write_bytes(MARKED.tobytes())
        (tmp_path / "w.bin").write_bytes(bytes(1024))
        monkeypatch.chdir(tmp_path)
        return save(adding(external("w.bin")), tmp_path / "model/m.onnx")

    def test_is_found_beside_the_model(self, path):
        assert MARKED.tobytes() in trt.build("model/m.onnx")
        with open(path, "rb") as file:
            assert MARKED.tobytes() in trt.build(file)

    def test_bytes_need_a_model_path(self, path):
        with pytest.raises(trt.ParseError, match="model_path"):
            trt.inspect(path.read_bytes())
        for place in (path, path.parent):
            assert MARKED.tobytes() in trt.build(path.read_bytes(), model_path=place)

    def test_a_link_to_the_model_finds_it(self, path, tmp_path):
        (tmp_path / "other").mkdir()
        (tmp_path / "other/link.onnx").symlink_to(path)
        assert MARKED.tobytes() in trt.build("other/link.onnx")

    def test_a_hugging_face_cache_works(self, path, tmp_path):
        snapshot = tmp_path / "snapshots/main"
        snapshot.mkdir(parents=True)
        for name, blob in (("m.onnx", "1f"), ("w.bin", "2e")):
            (path.parent / name).rename(path.parent / blob)
            (snapshot / name).symlink_to(f"../../model/{blob}")
        assert MARKED.tobytes() in trt.build(snapshot / "m.onnx")

    def test_a_link_out_of_the_folder_is_refused(self, path, tmp_path):
        (path.parent / "w.bin").unlink()
        (path.parent / "w.bin").symlink_to(tmp_path / "w.bin")
        with pytest.raises(trt.ParseError, match="outside the model's folder"):
            trt.inspect(path)

    def test_an_offset_past_4_gib(self, tmp_path):
        with open(tmp_path / "far.bin", "wb") as file:
            file.seek(5 << 30)
            file.write(MARKED.tobytes())
        path = save(adding(external("far.bin", offset=5 << 30)), tmp_path / "far.onnx")
        assert MARKED.tobytes() in trt.build(path)


def test_a_long_reversed_chain_needs_no_deep_stack():
    made = models.chain(30_000)
    made.graph.node.reverse()
    with parsing() as (_, network, parser):
        parser.parse(made)
        assert network.layer_count == 30_000
