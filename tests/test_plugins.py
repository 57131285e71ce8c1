"""A plugin stays registered for the life of a process, so these run in fresh ones."""

import json

import models
import pytest
from support import ROOT, command, compile_c, script

import trtctypes as trt
from trtctypes import trt_utils


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    models.save(models.vector("a = Relu(x) y = example.Mystery(a)"), folder / "m.onnx")
    (folder / "other.c").write_text("int other;")
    (folder / "text.so").write_text("not a library")
    for name, *source in [
        ("good.so", ROOT / "tests/plugin.c"),
        ("crash.so", ROOT / "tests/plugin.c", "-DCRASH"),
        ("other.so", folder / "other.c"),
    ]:
        compile_c(folder / name, "-shared", "-fPIC", *source)
    return folder


def test_the_parser_never_reaches_a_plugin_on_rtx(folder):
    code = """if True:
        import sys, trtctypes as trt
        model, plugins = sys.argv[1] + "/m.onnx", [sys.argv[1] + "/good.so"]
        print(trt.trt_utils.get_custom_layers(model, plugins)[0])
        for job in (trt.inspect, trt.build):
            try:
                job(model, plugins=plugins)
            except trt.TensorRTError as error:
                print(type(error).__name__, "has no plugin layers" in str(error))
    """
    assert script(code, folder) == "['n_y']\nParseError True\nNotSupportedError True\n"


def test_check_with_a_plugin(folder):
    done = command("check", folder / "m.onnx", "--plugin", folder / "good.so", "--json")
    [blocker] = json.loads(done.stdout)["blockers"]
    assert (done.returncode, blocker["node"]) == (1, "n_y")
    assert "no plugin layers" in blocker["reason"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("text.so", "cannot be loaded"), ("crash.so", "crashes"), ("other.so", "no TensorRT plugin")],
)
def test_an_unloadable_library_is_an_error(folder, name, words):
    done = command("inspect", folder / "m.onnx", "--plugin", folder / name)
    assert done.returncode == 2 and name in done.stderr and words in done.stderr


def test_a_missing_library_is_an_error(folder):
    with pytest.raises(FileNotFoundError):
        trt_utils.get_custom_layers(folder / "m.onnx", [folder / "none.so"])
    with pytest.raises(FileNotFoundError):
        trt.check(models.adding(), plugins="none.so")
