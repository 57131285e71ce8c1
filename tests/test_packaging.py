"""Installing where there is no compiler, and the wheels themselves."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import ROOT, hub

import trtctypes as trt

pytestmark = pytest.mark.once
LIBRARIES = Path(trt.load_library().path).parent


def run(*command, cwd=None, **variables):
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env={**env, **variables}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A repository of the working tree, its distributions, and compilers that fail."""
    folder = tmp_path_factory.mktemp("packaging")
    ignored = shutil.ignore_patterns(".*", "*.so", "*.egg-info", "build", "dist", "__pycache__")
    source = shutil.copytree(ROOT, folder / "source", symlinks=True, ignore=ignored)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *step, cwd=source)
    (folder / "bin").mkdir()
    for name in ("cc", "gcc", "clang", "c++", "g++", "ld"):
        (folder / "bin" / name).symlink_to(shutil.which("false"))
    for arch in ("x86_64", "aarch64"):
        run(sys.executable, "-m", "build", "-o", folder, source, TRTCTYPES_ARCH=arch)
    return folder


@pytest.mark.parametrize("kind", ["*x86_64.whl", "*.tar.gz", "git"])
def test_installs_without_a_compiler(folder, kind, tmp_path):
    source = f"git+file://{folder}/source" if kind == "git" else next(folder.glob(kind))
    no_compiler = {"PATH": f"{folder}/bin:{os.environ['PATH']}", "CC": "false"}
    run(sys.executable, "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", source, **no_compiler)
    text = run(
        tmp_path / "bin/trtctypes", "inspect", hub("minilm"), cwd=tmp_path, TRTCTYPES_LIBRARY=""
    )
    assert "\n1110 layers\n" in text
    shutil.rmtree(tmp_path / "lib")


@pytest.mark.parametrize("arch", ["x86_64", "aarch64"])
def test_wheels_pass_auditwheel(folder, arch):
    [wheel] = folder.glob(f"*-py3-none-manylinux*{arch}.whl")
    report = " ".join(run(sys.executable, "-m", "auditwheel", "show", wheel).split())
    assert any(f'platform tag: "manylinux_2_{minor}_{arch}"' in report for minor in range(5, 18))


def test_the_unzipped_wheel_needs_only_nvidias_libraries(folder, tmp_path):
    zipfile.ZipFile(next(folder.glob("*x86_64.whl"))).extractall(tmp_path)
    (tmp_path / LIBRARIES.name).symlink_to(LIBRARIES)
    assert run(sys.executable, "-I", "-S", ROOT / "tests/core.py", tmp_path).startswith("ok")
