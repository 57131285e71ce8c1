"""Finding and loading the library. Each process can do it once, so most run in fresh ones."""

import os
import shutil
from pathlib import Path

import pytest
from support import ROOT, compile_c, python, script

import trtctypes as trt
from trtctypes.native.layout import find_layout, known_releases

FOLDER = Path(trt.load_library().path).parent
SHOW = """
try:
    print(trt.load_library(*sys.argv[1:]).path)
except trt.LibraryError as error:
    print(error)
"""


def load(*arguments, before="", variable=""):
    code = f"import sys, trtctypes as trt\n{before}{SHOW}"
    return script(code, *arguments, env={"TRTCTYPES_LIBRARY": str(variable)}).strip()


@pytest.fixture
def linked(tmp_path):
    """The same libraries under another folder."""
    for path in FOLDER.glob("*.so*"):
        (tmp_path / path.name).symlink_to(path)
    return tmp_path


def stand_in(folder, library, parser, version):
    """Libraries that only tell their version. Any virtual call on them would crash."""
    source = f"""
        int getInferLibVersion(void) {{ return {version}; }}
        int getNvOnnxParserVersion(void) {{ return 1; }}
        int createInferBuilder_INTERNAL, createInferRuntime_INTERNAL, createInferRefitter_INTERNAL;
        int createNvOnnxParser_INTERNAL, getPluginRegistry, _ZdlPv;
    """
    folder.mkdir(exist_ok=True)
    (folder / "stand_in.c").write_text(source)
    shutil.copy(compile_c(folder / library, "-shared", folder / "stand_in.c"), folder / parser)
    return folder


def test_import_loads_nothing_and_the_core_stays_light():
    code = """if True:
        import sys, trtctypes as trt
        assert "ctypes" not in sys.modules
        assert trt.check(sys.argv[1]) and trt.inspect(sys.argv[1])
        trt.build(sys.argv[1], inputs=[trt.Input((1, 3, 32, 32), dtype="float32")])
        print(sys.modules.keys() & {"numpy", "onnx", "cuda", "tqdm", "logging"})
    """
    assert script(code, ROOT / "examples/classifier.onnx") == "set()\n"


def test_an_explicit_folder_is_final(linked, tmp_path):
    wanted = str(linked / "libtensorrt_rtx.so.1")
    assert load(linked, variable="/nowhere") == load(variable=linked) == wanted
    assert "/nowhere' is not a folder" in load(variable="/nowhere")
    (linked / "libtensorrt_onnxparser_rtx.so.1").unlink()
    assert "beside it" in load(linked)


def test_a_loaded_library_comes_first(linked):
    before = f"import ctypes; ctypes.CDLL('{linked}/libtensorrt_rtx.so.1')"
    assert load(before=before) == str(linked / "libtensorrt_rtx.so.1")


def test_a_second_library_is_refused(tmp_path):
    stand_in(tmp_path, "libnvinfer.so.10", "libnvonnxparser.so.10", 101600)
    assert trt.load_library(FOLDER) == trt.load_library()
    with pytest.raises(trt.StateError, match="loaded already"):
        trt.load_library(tmp_path)


def test_a_failure_lists_the_places_and_the_remedy():
    text = load(
        before="sys.path[:] = [p for p in sys.path if 'rtx' not in p and '-packages' not in p]"
    )
    assert "Looked in" in text and "tensorrt_rtx_libs'" in text and "pip install" in text


@pytest.mark.parametrize(
    ("version", "major", "wanted"),
    [(8601, 8, "8.6.1"), (109902, 10, "10.99.2"), (110100, 11, "11.1.0")],
)
def test_the_users_own_tensorrt_comes_before_rtx(tmp_path, version, major, wanted):
    stand_in(
        tmp_path / "tensorrt_libs", f"libnvinfer.so.{major}", f"libnvonnxparser.so.{major}", version
    )
    code = "import sys, trtctypes; sys.path.append(sys.argv[1]); print(trtctypes.load_library())"
    assert script(code, tmp_path, env={"TRTCTYPES_LIBRARY": ""}) == f"TensorRT {wanted}\n"


def test_an_unknown_rtx_release_is_refused(tmp_path):
    stand_in(tmp_path, "libtensorrt_rtx.so.1", "libtensorrt_onnxparser_rtx.so.1", 10800)
    assert "release 1.8, whose layout is unknown" in load(tmp_path)


def test_tables():
    releases = [("tensorrt", 8, 6), ("tensorrt", 10, 1), ("tensorrt", 10, 16), ("tensorrt", 11, 1)]
    tables = [find_layout(*release) for release in (*releases, ("rtx", 1, 4), ("rtx", 1, 7))]
    for owner, method, slots in [
        ("IParser", "getNbErrors", [6, 5, 5, 3, 5, 3]),
        ("IParser", "loadModelProto", [None, None, 21, 19, 21, 19]),
        ("VBuilder", "buildSerializedNetworkToStream", [None, None, 21, 18, 20, 17]),
        ("VTensor", "getDimensionName", [24, 24, 24, 18, 15, 14]),
        ("ILogger", "log", [0, 0, 0, 4, 0, 4]),
        ("Dims", "size", [36, 72, 72, 72, 72, 72]),
    ]:
        assert [table[owner].get(method) for table in tables] == slots
    assert find_layout("tensorrt", 10, 40) == find_layout("tensorrt", 10, 16)
    assert [find_layout("tensorrt", *each) for each in ((8, 5), (12, 0))] == [None, None]
    assert all(find_layout(*release) for release in known_releases())


@pytest.mark.parametrize("order", ["ours(); theirs(); ours()", "theirs(); ours(); theirs()"])
def test_beside_nvidias_binding(order):
    code = f"""if True:
        import models, trtctypes as trt
        data, engines = models.adding().SerializeToString(), set()
        def ours():
            engines.add(trt.build(data))
        def theirs():
            import vendor
            engines.add(vendor.build(data))
        {order}
        print(len(engines))
    """
    assert script(code) == "1\n"


def test_an_unsupported_platform_gets_a_plain_message():
    code = "import sys; from trtctypes.cli.main import main; sys.platform = 'darwin'; main()"
    done = python("-c", code, "info")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "only on Linux" in done.stderr


def test_every_public_name_loads_and_is_declared_for_type_checkers():
    stub = Path(trt.__file__).with_suffix(".pyi").read_text()
    for name in trt.__all__:
        assert getattr(trt, name).__name__ == name
        assert f"{name} as {name}" in stub
    assert os.path.exists(Path(trt.__file__).with_name("py.typed"))
