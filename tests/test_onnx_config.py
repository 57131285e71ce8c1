import models
import onnx
import pytest
from google.protobuf import text_format
from support import parsing

import trtctypes as trt


@pytest.fixture
def config(tmp_path):
    with trt.OnnxConfig() as config:
        config.model_file_name = models.save(models.adding(), tmp_path / "m.onnx")
        yield config


def parse(config):
    """Returns the log."""
    log = []
    with parsing(trt.Logger(callback=lambda _, text: log.append(text))) as (_, network, parser):
        assert parser.parse_with_config(config)
        assert network.layer_count == 2
    return log


def test_defaults_and_validation():
    config = trt.OnnxConfig(trt.ApiLine.TENSORRT_RTX)
    defaults = (trt.ApiLine.TENSORRT_RTX, trt.DataType.FLOAT, 0, "", "", "", False)
    for name, value in [("model_data_type", trt.DataType.INT32), ("verbosity_level", -1)]:
        with pytest.raises(ValueError, match=name):
            setattr(config, name, value)
    config.text_file_name = None
    config.decrease_verbosity()
    assert config.to_snapshot() == defaults
    config.verbosity_level = 2**31 - 2
    config.increase_verbosity()
    config.increase_verbosity()
    assert config.verbosity_level == 2**31 - 1
    config.dispose()
    with pytest.raises(trt.DisposedError):
        config.print_layer_info = True
    with pytest.raises(trt.NotSupportedError):
        trt.OnnxConfig(trt.ApiLine.TENSORRT_8)


def test_verbosity_and_layer_info(config):
    assert parse(config) == []
    config.print_layer_info = True
    assert [line.split()[:2] for line in parse(config)] == [
        ["CONSTANT", "w"],
        ["ELEMENTWISE", "n_y"],
    ]
    config.verbosity_level = 4
    assert len(parse(config)) > 5


def test_text_dumps(config, tmp_path):
    config.text_file_name, config.full_text_file_name = tmp_path / "short", tmp_path / "full"
    parse(config)
    short, full = (
        text_format.Parse((tmp_path / name).read_text(), onnx.ModelProto())
        for name in ("short", "full")
    )
    assert full == models.adding()
    full.graph.initializer[0].ClearField("raw_data")
    assert short == full


def test_refusals(config):
    config.text_file_name = config.model_file_name
    with pytest.raises(ValueError, match="also an input"):
        parse(config)
    config.text_file_name, config.model_data_type = "", "fp16"
    with pytest.raises(trt.NotSupportedError, match="HALF"):
        parse(config)
    config.model_file_name = None
    with pytest.raises(ValueError, match="model_file_name"):
        parse(config)
