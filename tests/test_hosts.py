"""Life inside other programs: an embedding host, and a process pool."""

import json
import multiprocessing
import os
import sys
import sysconfig
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from subprocess import run

import models
import pytest
from support import ROOT, compile_c, python, script

import trtctypes as trt

CLASSIFIER = ROOT / "examples/classifier.onnx"


def test_the_embedding_example(tmp_path):
    variable = sysconfig.get_config_var
    library = Path(variable("LIBDIR"), variable("INSTSONAME"))
    linking = [library, f"-Wl,-rpath,{library.parent}"]
    if library.suffix == ".a":
        linking = [
            Path(variable("LIBPL"), library.name),
            "-rdynamic",
            *variable("LIBS").split(),
            "-lm",
        ]
    host = compile_c(
        tmp_path / "host", ROOT / "examples/embed.c", f"-I{variable('INCLUDEPY')}", *linking
    )
    env = {
        "PYTHONHOME": sys.base_prefix,
        "PYTHONPATH": str(Path(trt.__file__).parent.parent),
        "TRTCTYPES_LIBRARY": os.path.dirname(trt.load_library().path),
    }
    done = run([host, CLASSIFIER, tmp_path / "e"], env=env, capture_output=True, text=True)
    engine = trt.build(CLASSIFIER, inputs=[(1, 3, 32, 32)])
    assert (done.returncode, done.stdout, done.stderr) == (0, f"wrote {len(engine)} bytes\n", "")
    assert (tmp_path / "e").read_bytes() == engine


def test_signals_and_logging_are_left_alone():
    code = """if True:
        import logging, signal, cases, trtctypes as trt
        def state():
            ours = logging.getLogger("trtctypes")
            handlers = [signal.getsignal(each) for each in signal.valid_signals()]
            return handlers, [(log.handlers[:], log.level) for log in (logging.root, ours)]
        before = state()
        trt.build(cases.ACCEPTED["float64"][0])
        trt.check(cases.REFUSED["broadcast"][0])
        assert state() == before
    """
    assert script(code) == ""


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_results_and_errors_cross_a_process_pool(method):
    bad = models.vector("y = Det(x)").SerializeToString()
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        for job, model in [(trt.inspect, CLASSIFIER), (trt.check, bad)]:
            found = pool.submit(job, model).result()
            assert found == job(model) and hash(found) == hash(job(model))
            assert json.loads(json.dumps(found.to_dict())) == found.to_dict()
        error = pool.submit(trt.inspect, bad).exception()
        assert isinstance(pool.submit(trt.build, CLASSIFIER).exception(), trt.ProfileError)
    with pytest.raises(trt.ParseError) as here:
        trt.inspect(bad)
    assert (str(error), vars(error)) == (str(here.value), vars(here.value))


def test_the_folder_example(tmp_path):
    models.save(models.adding(), tmp_path / "good.onnx")
    models.save(models.vector("y = Det(x)"), tmp_path / "bad.onnx")
    done = python(ROOT / "examples/check_folder.py", ".", cwd=tmp_path)
    wanted = "'bad.onnx': refused\n  1 x Operator Det is not supported.\n'good.onnx': supported\n"
    assert (done.returncode, done.stdout) == (1, wanted)
