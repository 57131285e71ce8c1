import json
import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import cases
import models
import numpy as np
import pytest
from conftest import why_no_gpu
from models import save
from support import ROOT, command, hub

import trtctypes as trt

CLASSIFIER = ROOT / "examples/classifier.onnx"


def result(*arguments, status=0):
    done = command(*arguments, "--json")
    assert (done.returncode, done.stderr) == (status, "")
    return json.loads(done.stdout)


def test_info():
    assert result("info").items() >= trt.load_library().to_dict().items()
    assert str(trt.load_library()) in command("info").stdout


def test_inspect():
    assert result("inspect", CLASSIFIER) == trt.inspect(CLASSIFIER).to_dict()
    brief, full = (command("inspect", CLASSIFIER, *more).stdout for more in ((), ["--layers"]))
    assert "image  float32[batch, 3, 32, 32]" in brief and "CONVOLUTION" in brief
    assert "CONVOLUTION conv (image" in full and full.startswith(brief)


def test_inspect_with_shapes():
    network = result("inspect", CLASSIFIER, "--shapes", "image:5x3x32x32")
    assert network["outputs"][0]["shape"] == [5, 10]


def test_check():
    assert result("check", CLASSIFIER, "--build", "--shapes", "image:1x3x32x32")["built"]
    assert result("check", hub("quantized"), status=1) == trt.check(hub("quantized")).to_dict()
    text = command("check", hub("quantized")).stdout
    assert "36 x MatMulInteger" in text and "and 33 more" in text
    assert command("check", "--all", hub("quantized")).stdout.count("(MatMulInteger)") == 36


@pytest.mark.parametrize(
    ("shapes", "wanted"),
    [
        ("--shapes ids:2x8", [[2, 2, 2]]),
        ("--min-shapes=*:1x8 --maxShapes ids:4x8,mask:4x8", [[1, 4, 4]]),
        (
            "--trt-min-shapes ids:[1,8] mask:[1, 8] --trt-opt-shapes ids:[3,8] mask:[3,8]",
            [[1, 3, 3]],
        ),
        ("--shapes ids:2x8 --shapes mask:2x8 --shapes ids:5x8", [[2, 2, 2], [5, 5, 5]]),
    ],
)
def test_build(shapes, wanted, tmp_path):
    path = save(models.transformer(), tmp_path / "m.onnx")
    built = result("build", *shapes.split(), path, "-o", tmp_path / "e", "--workspace", "1G")
    ends = [[p[1][f"{end}_shape"][0] for end in ("min", "opt", "max")] for p in built["profiles"]]
    assert (ends, built["size"]) == (wanted, (tmp_path / "e").stat().st_size)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("inspect none.onnx", 2, "No such file"),
        ("check none.onnx", 2, "No such file"),
        ("inspect .", 2, "directory"),
        ("inspect page.onnx", 1, "web page"),
        ("inspect det.onnx", 1, "Operator Det"),
        ("build det.onnx -o e", 1, "trtctypes check"),
        ("build m.onnx -o e", 2, "--shapes x:Nx4"),
        ("build m.onnx -o m.onnx --shapes x:1x4", 2, "also an input"),
        ("build m.onnx -o e --shapes x=1x4", 2, "Cannot read a shape"),
        ("build m.onnx -o e --shapes x:1x4 --fp16", 2, "FP16"),
        ("build m.onnx", 2, "required"),
        ("info --library .", 2, "not found"),
        ("run m.onnx -i page.onnx", 2, ".npy"),
        ("run m.onnx -o m.onnx", 2, "also an input"),
        ("run m.onnx --domain x=low", 2, "name=low:high"),
        ("run cut.engine", 1, "'cut.engine' is damaged"),
        ("run cut.engine --compare", 2, "--onnx"),
    ],
)
def test_failures_have_a_message_and_a_status(arguments, status, words, tmp_path):
    save(models.dynamic(), tmp_path / "m.onnx")
    save(models.vector("y = Det(x)"), tmp_path / "det.onnx")
    save(cases.REFUSED["html"][0], tmp_path / "page.onnx")
    save(b"vtrt", tmp_path / "cut.engine")
    done = command(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr and "Traceback" not in done.stderr
    assert len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize("op", ["Relu", "Det", "Bad\x1b[2J"])
@pytest.mark.parametrize("arguments", ["inspect --layers -vv", "check", "build -o e"])
def test_names_print_as_text(op, arguments, tmp_path):
    made, name = models.dynamic(), "[red]\x1b]0;x\x07\u202e\nforged"
    node, value = made.graph.node[0], made.graph.input[0]
    node.name = node.input[0] = value.name = value.type.tensor_type.shape.dim[0].dim_param = name
    node.op_type = op
    done = command(*arguments.split(), save(made, tmp_path / "m"), cwd=tmp_path)
    lines = (done.stdout + done.stderr).split("\n")
    assert all(line.isprintable() and not line.startswith("forged") for line in lines)
    assert (op, arguments) == ("Relu", "check") or "[red]\\x1b" in "".join(lines)


def start_build(output, **options):
    """Returns once the engine's temporary file exists, with the process that does the work."""
    arguments = ["build", hub("minilm"), "-o", output, "--shapes", "*:1x8"]
    options = {"stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL, **options}
    process = subprocess.Popen([sys.executable, "-m", "trtctypes", *arguments], **options)
    while process.poll() is None and not list(output.parent.iterdir()):
        time.sleep(0.005)
    return process, int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())


@pytest.mark.parametrize(
    ("number", "to_worker", "status", "words"),
    [
        (signal.SIGINT, False, 130, b"Interrupted"),
        (signal.SIGTERM, False, 130, b"Interrupted"),
        (signal.SIGSEGV, True, 1, b"crashed on this input (SIGSEGV)"),
    ],
)
def test_an_interrupt_or_a_crash_leaves_no_file(number, to_worker, status, words, tmp_path):
    process, worker = start_build(tmp_path / "e")
    os.kill(worker if to_worker else process.pid, number)
    assert words in process.communicate()[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (status, [])


def test_check_reports_a_crash_as_a_refusal(tmp_path):
    os.mkfifo(tmp_path / "m")
    arguments = [sys.executable, "-m", "trtctypes", "check", tmp_path / "m", "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process, open(tmp_path / "m", "wb"):
        worker = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        os.kill(int(worker), signal.SIGABRT)
        report = json.load(process.stdout)
    assert (process.returncode, report["supported"]) == (1, False)
    assert "SIGABRT" in report["blockers"][0]["reason"]


def test_a_terminal_gets_a_progress_bar(tmp_path):
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100)) if hasattr(termios, "tcsetwinsize") else None
    process, _ = start_build(tmp_path / "e", stderr=theirs)
    assert b"%|" in os.read(ours, 4096)
    assert process.wait() == 0


def test_run_without_a_gpu_says_why_or_else_runs(tmp_path):
    done = command("run", CLASSIFIER, "--shapes", "image:1x3x32x32")
    assert done.returncode == (2 if why_no_gpu() else 0)
    assert (why_no_gpu() or "") in done.stderr


@pytest.mark.gpu
def test_run_with_files_and_a_comparison(tmp_path):
    path = save(models.transformer(), tmp_path / "m.onnx")
    np.save(tmp_path / "ids.npy", np.arange(10).reshape(2, 5))
    arguments = ["-i", f"ids={tmp_path}/ids.npy", "--domain", "mask=-1:0", "--iterations", "5"]
    report = result("run", path, *arguments, "--compare", "-o", tmp_path / "out.npz")
    assert report["comparisons"][0]["agrees"] and report["latency_ms"]["p50"] > 0
    assert np.load(tmp_path / "out.npz")["y"].shape == (2, 5, 64)


@pytest.mark.gpu
def test_run_exits_1_past_the_tolerance(tmp_path):
    trt.build(models.convnet(1), tmp_path / "e")
    other = save(models.convnet(1, seed=1), tmp_path / "other.onnx")
    done = command("run", tmp_path / "e", "--compare", "--onnx", other)
    assert done.returncode == 1 and "scores DIFFERS" in done.stdout


@pytest.mark.gpu
@pytest.mark.parametrize("source", ["m.onnx", "e"])
def test_run_takes_the_models_name_for_a_renamed_input(source, tmp_path):
    made = models.model("(int64[n] x) => (int64[n] x, int64[n] y) { y = Neg(x) }")
    trt.build(save(made, tmp_path / "m.onnx"), tmp_path / "e", inputs={"x": (3,)})
    np.savez(tmp_path / "in.npz", x=np.int32([1, 2, 3]))
    files = ["-i", tmp_path / "in.npz", "-o", tmp_path / "out.npz", "--onnx", tmp_path / "m.onnx"]
    assert all(each["agrees"] for each in result("run", tmp_path / source, *files)["comparisons"])
    assert np.load(tmp_path / "out.npz")["y"].tolist() == [-1, -2, -3]
