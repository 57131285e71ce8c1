"""Valid models that NVIDIA's parser accepts and TensorRT gets wrong are mended or refused."""

import models
import pytest
import vendor
from models import model, random
from support import reference

import trtctypes as trt

TRILU = "(float[4, 4] x) => (float[4, 4] y) {{ y = Trilu{}(x) }}"
GRID = """(float[1, 1, 4, 4] x, float[1, 2, 2, 2] grid) => (float[1, 1, 2, 2] y) {{
    y = GridSample<mode = "{}">(x, grid)
}}"""


def nvidias(text, opset):
    return vendor.build(model(text, opset=opset).SerializeToString())


def test_trilu_keeps_the_upper_triangle_by_default():
    upper, lower = (nvidias(TRILU.format(f"<upper = {n}>"), 17) for n in (1, 0))
    assert trt.build(model(TRILU.format(""))) == upper != lower
    assert trt.build(model(TRILU.format("<upper = 0>"))) == lower


@pytest.mark.parametrize("mode", ["linear", "cubic"])
def test_grid_sample_modes_of_opset_20(mode):
    wanted, nearest = (nvidias(GRID.format(each), 16) for each in (f"bi{mode}", "nearest"))
    assert trt.build(model(GRID.format(mode), opset=20)) == wanted != nearest


@pytest.mark.parametrize("size", range(3, 9))
def test_pools_with_ceil_mode_have_onnxs_shapes(size):
    made, image = models.pools(), random(1, 2, size, size + 1)
    found = {tensor.name: tensor.shape for tensor in trt.inspect(made, inputs=[image]).outputs}
    assert found == {name: each.shape for name, each in reference(made, {"x": image}).items()}


@pytest.mark.parametrize("opset", [10, 22])
def test_nodes_after_a_mended_pool_keep_their_positions(opset):
    text = """(float[1, 1, 2, 2] x) => (float[1, 1, 1, 1] y) {
        pooled = AveragePool<ceil_mode = 1, count_include_pad = 1, kernel_shape = [3, 3],
            strides = [3, 3], pads = [1, 1, 1, 1]>(x)
        y = Det(pooled)
    }"""
    report = trt.check(model(text, opset=opset))
    assert [(each.op, each.index) for each in report.blockers] == [("Det", 1)]
    assert trt.inspect(model(text.replace("Det", "Neg"), opset=opset)).outputs[0].shape == (1,) * 4


def test_attention_whose_keys_are_its_queries_builds():
    assert trt.build(models.self_attention())


# A graph, and the part of it that the parser passes over.
IGNORED = {
    "layout=1": (
        """(float[3, 3, 2] x, float[1, 4, 2] w, float[1, 4, 4] r) => (float[?, ?, ?, 4] y) {
            y = RNN<layout = 1, hidden_size = 4>(x, w, r)
        }""",
        "layout = 1,",
    ),
    "mode=CRD": (
        """(float[1, 2, 4, 4] x) => (float[1, 8, 2, 2] y) {
            y = SpaceToDepth<mode = "CRD", blocksize = 2>(x)
        }""",
        'mode = "CRD",',
    ),
    "nonpad_kv_seqlen": (
        """(float16[2, 4, 8, 64] q, float16[2, 4, 8, 64] k, int64[2] lengths)
            => (float16[2, 4, 8, 64] y) {
            y = Attention(q, k, k, "", "", "", lengths)
        }""",
        ', "", "", "", lengths',
    ),
}


@pytest.mark.parametrize("what", IGNORED)
def test_what_the_parser_would_ignore_is_refused(what):
    text, part = IGNORED[what]
    without = text.replace(part, "")
    assert nvidias(text, 24) == nvidias(without, 24) == trt.build(model(without, opset=24))
    [blocker] = trt.check(model(text, opset=24)).blockers
    assert f"ignore its {what}" in blocker.reason and blocker.advice
