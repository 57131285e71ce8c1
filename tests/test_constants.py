"""A refit needs the values of the constants that the parser makes up."""

import numpy as np
from models import model, random

from trtctypes.owned import vetting
from trtctypes.owned.constants import made_up_constants

NAMES = [b"tmp_weight", *(b"tmp_weight_%d" % number for number in range(400))]


def values(made, names):
    found = made_up_constants(vetting.read(made), names)
    return {t.name: np.frombuffer(t.data, "f").tolist() for t in found if t.element == 1}


def test_each_name_gets_its_own_value():
    nodes = [f"t{n + 1} = RMSNormalization<epsilon = {n + 1}.0>(t{n}, gain)" for n in range(20)]
    text = f"(float[2, 4] t0) => (float[2, 4] t20) {{ {' '.join(nodes)} }}"
    made = model(text, opset=23, gain=random(4))
    found = values(made, [b"gain", *reversed(NAMES)])
    assert [found[name] for name in NAMES if name in found] == [[n + 1] for n in range(20)]
    for name in list(found)[::7]:
        assert values(made, [name]) == {name: found[name]}


def test_a_constant_without_a_name_goes_by_its_layer():
    made = model("(float[2, 2] x) => (float[2, 2] y) { e = EyeLike(x) y = Add(x, e) }")
    [found] = made_up_constants(vetting.read(made), [b"n_e CONSTANT", b"other CONSTANT"])
    assert (found.name, np.frombuffer(found.data, "i").astype(bool).tolist()) == (
        b"n_e CONSTANT",
        [True, False, False, True],
    )


def test_a_models_own_weight_of_such_a_name_is_left_alone():
    made = model("(float[4] x) => (float[4] y) { y = Add(x, tmp_weight) }", tmp_weight=random(4))
    assert values(made, NAMES) == {}
