import models
import numpy as np
import pytest
from models import random
from numpy.testing import assert_allclose
from onnx import numpy_helper
from support import parsing, reference

import trtctypes as trt

pytestmark = pytest.mark.gpu
FEEDS = {"image": random(1, 3, 32, 32)}


def computes(session, model):
    for _ in range(3):  # a plain launch, a capture and a replay
        wanted = reference(model, FEEDS)["scores"]
        assert_allclose(session.run(FEEDS)["scores"], wanted, rtol=2e-2, atol=2e-2)


@pytest.fixture
def session():
    with trt.Session(models.convnet(1), refit=True) as session:
        computes(session, models.convnet(1))
        yield session


def test_refit_from_models(session, tmp_path):
    for seed in (1, 2):
        new = models.convnet(1, seed)
        session.refit(new if seed == 1 else models.save(new, tmp_path / "new.onnx"))
        computes(session, new)


@pytest.mark.parametrize("graphs", [True, False])
def test_refit_reaches_kernels_that_were_compiled_for_a_shape(graphs):
    made, inputs = models.transformer(), {"ids": trt.Input(**models.TOKENS)}
    with trt.Session(made, inputs, refit=True, cuda_graphs=graphs) as session:
        for seed in range(3):
            for feeds in [models.tokens(2, 8), models.tokens(3, 5)] * 3:
                wanted = reference(made, feeds)["y"]
                assert_allclose(session.run(feeds)["y"], wanted, rtol=2e-2, atol=2e-2)
            for index, tensor in enumerate(made.graph.initializer):
                if tensor.data_type == tensor.FLOAT:
                    new = random(*tensor.dims, seed=100 + 20 * seed + index)
                    tensor.CopyFrom(numpy_helper.from_array(new, tensor.name))
            session.refit(made)


def test_refit_of_a_scalar():
    made = models.model("(float[4] x) => (float[4] y) { y = Mul(x, gain) }", gain=np.float32(2))
    with trt.Session(made, refit=True) as session:
        for gain in (3, 0, 1, 5):
            session.refit({"gain": np.array(gain, np.float32)})
            for _ in range(3):
                assert session.run(np.ones(4, np.float32))["y"].tolist() == [gain] * 4


@pytest.mark.parametrize("option", ["refit", "strip_weights"])
def test_refit_supplies_the_parsers_own_constants(option):
    feeds = {"x": random(2, 4, 3)}
    with trt.Session(models.normalizing(), **{option: True}) as session:
        for new in map(models.normalizing, (1, 0)):
            session.refit(new)
            assert_allclose(session.run(feeds)["y"], reference(new, feeds)["y"], atol=1e-3)


def test_refit_by_name(session):
    new = models.convnet(1)
    new.graph.initializer[3].CopyFrom(numpy_helper.from_array(random(64, 10, seed=5), "dense"))
    session.refit({"dense": random(64, 10, seed=5)})
    computes(session, new)


def test_a_refused_refit_changes_nothing(session):
    good = {"dense": random(64, 10, seed=5)}
    for weights, kind in [
        ({**good, "nothing": random(1)}, KeyError),
        ({**good, "b3": random(11)}, ValueError),
        ({**good, "b3": np.zeros(10, np.int32)}, TypeError),
        (models.adding(), trt.ParseError),
    ]:
        with pytest.raises(kind):
            session.refit(weights)
        computes(session, models.convnet(1))


def test_parser_refitter_with_a_supplied_initializer(session):
    new = models.convnet(1, seed=3)
    with trt.OnnxParserRefitter(session) as refitter:
        with pytest.raises(trt.StateError, match="load_model_proto"):
            refitter.refit_loaded_model()
        assert refitter.load_model_proto(new)
        assert refitter.load_initializer("b3", np.ones(10, np.float32))
        assert refitter.refit_loaded_model()
        assert refitter.get_diagnostic_snapshot().error_count == 0
    new.graph.initializer[4].CopyFrom(numpy_helper.from_array(np.ones(10, np.float32), "b3"))
    computes(session, new)


def test_a_stripped_engine_gets_its_weights_back():
    with trt.Session(trt.build(models.convnet(1), strip_weights=True)) as session:
        with pytest.raises(trt.StateError, match="stripped"):
            session.run(FEEDS)
        session.refit(models.convnet(1))
        computes(session, models.convnet(1))


def test_an_engine_that_is_not_refittable_says_so():
    with trt.Session(models.adding()) as session, pytest.raises(trt.StateError, match="refit=True"):
        session.refit({"w": models.MARKED})


@pytest.mark.parametrize(
    ("model", "inputs"), [(models.convnet(1), None), (models.transformer(), {"ids": (1, 8)})]
)
def test_refit_map_agrees_with_the_refitter(model, inputs):
    with parsing() as (_, _, parser), trt.Session(model, inputs, refit=True) as session:
        parser.parse(model)
        mapped = {entry.weight_name for entry in parser.get_refit_map()}
        in_model = {tensor.name for tensor in model.graph.initializer}
        kept = in_model.intersection(session.refittable_weights)
    floats = {tensor.name for tensor in model.graph.initializer if tensor.data_type == 1}
    assert floats <= kept <= mapped
