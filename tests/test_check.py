from collections import Counter

import cases
import models
import numpy as np
import pytest
from cases import THREE, branching
from models import vector
from support import hub, release

import trtctypes as trt


def nodes(blockers):
    return [(each.index, each.node) for each in blockers]


def test_quantized_minilm():
    report = trt.check(hub("quantized"))
    counts = {group[0].op: len(group) for group in report.groups}
    assert counts == {"MatMulInteger": 36, "DynamicQuantizeLinear": 24, "DequantizeLinear": 3}
    assert not report and not report.unchecked
    assert all("QDQ" in blocker.advice for blocker in report.blockers)


def test_piper():
    report = trt.check(hub("piper"))
    wanted = {"Range": 1, **({"NonZero": 21} if release() >= (1, 6) else {})}
    assert Counter(blocker.op for blocker in report.blockers) == wanted
    assert all(("plugin" in each.reason) == (each.op == "NonZero") for each in report.blockers)
    assert not report.unchecked


def test_minilm():
    assert trt.check(hub("minilm"))[:5] == (True, (), (), (), None)


@pytest.mark.parametrize(
    ("body", "blockers", "unchecked"),
    [
        ("a = Relu(x) b = example.Mystery(a) y = Neg(b)", [1], []),
        (
            "a = Relu(x) b = example.A(a) c = Neg(b) d = Det(c) e = Abs(d) y = example.B(e)",
            [1, 3, 5],
            [2, 4],
        ),
        ("a = Relu(x) b = Add(a, w) c = Neg(x) d = Mul(c, w) y = Add(b, d)", [1, 3], [4]),
        ("a = Add(x, w) y = example.Mystery(a)", [0, 1], []),
        ("y = Add(b, w) b = BitwiseNot(a) a = Cast(x)", [1, 2], [0]),
        ("a = Bernoulli(x) b = Neg(a) y = Add(b, w)", [0, 2], []),
        ("a = Add(x, ghost) b = Det(x) y = Add(x, w)", [0, 1, 2], []),
    ],
)
def test_goes_on_past_a_failure(body, blockers, unchecked):
    report = trt.check(vector(body, w=THREE))
    assert [each.index for each in report.blockers] == blockers
    assert [each.index for each in report.unchecked] == unchecked


def test_a_node_that_needs_a_refused_constant_is_not_a_blocker():
    report = trt.check(vector("axes = BitwiseNot(k) y = ReduceMean(x, axes)", opset=18, k=[0]))
    assert (nodes(report.blockers), nodes(report.unchecked)) == ([(0, "n_axes")], [(1, "n_y")])


def test_every_blocker_in_branches_and_functions_has_its_path():
    made = branching("t = Add(x, w) a = Mul(x, w)", "u = Det(x) b = example.F(x)", w=THREE)
    made.functions.extend(vector("y = Neg(x)", "F (p) => (q) { q = Bernoulli(p) }").functions)
    report = trt.check(made)
    yes, no = "If n_y (then_branch)", "If n_y (else_branch)"
    assert [(each.node, each.index, each.path) for each in report.blockers] == [
        ("n_t", 0, (yes,)),
        ("n_a", 0, (yes,)),
        ("n_u", 0, (no,)),
        ("n_q", 0, (no, "F")),
    ]


def test_blockers_in_a_loop_body():
    body = f"{cases.LOOP_HEAD} {{ again = Not(go) t = Add(v, w) next = Mul(v, w) }}"
    made = vector(f"y = Loop<body = step {body}>(n, , x)", n=np.int64(2), w=THREE)
    assert nodes(trt.check(made).blockers) == [(0, "n_t"), (0, "n_next")]


def test_many_blockers_far_apart():
    made = models.chain(3000)
    for node in made.graph.node[50::100]:
        node.op_type = "Bernoulli"
    report = trt.check(made)
    assert [each.index for each in report.blockers] == list(range(50, 3000, 100))
    assert len(report.groups) == 1 and not report.unchecked


def test_a_blocker_whose_cause_lies_before_another_blocker():
    body = "s = ReduceSum(x) n = Cast<to = 7>(s) b = Bernoulli(x) y = Slice(b, zero, n)"
    assert [each.op for each in trt.check(vector(body, zero=[0])).blockers] == [
        "Bernoulli",
        "Slice",
    ]


def test_a_model_that_parses_and_does_not_build():
    made = branching("a = Relu(x)", "b = Unsqueeze(x, axes)", axes=[0])
    assert trt.check(made).supported
    report = trt.check(made, build=True)
    assert (report.supported, report.built, nodes(report.blockers)) == (False, False, [(0, "n_y")])
    with pytest.raises(trt.ProfileError):
        trt.check(models.dynamic(), build=True)
