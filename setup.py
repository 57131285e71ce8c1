"""Compile the C shim with Zig, and tag the wheel for any Python on manylinux.

TRTCTYPES_ARCH=aarch64 or x86_64 builds for that processor instead of this machine's.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

ARCH = os.environ.get("TRTCTYPES_ARCH", platform.machine())
SHIM = Path("trtctypes/bindings/libtrtshim.so")

if sys.platform != "linux" or ARCH not in ("x86_64", "aarch64"):
    sys.exit(f"trtctypes runs on Linux x86_64 and aarch64, not on {sys.platform} {ARCH}.")


class BuildWithShim(build_py):
    def run(self) -> None:
        super().run()
        target = Path(self.build_lib) / SHIM
        target.parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", "-target", f"{ARCH}-linux-gnu.2.17"]
        command += ["-std=gnu11", "-O2", "-Wall", "-shared", "-fPIC", "-fvisibility=hidden", "-s"]
        command += ["-Iheaders", *sorted(map(str, Path("bindings/src").glob("*.c")))]
        subprocess.run([*command, "-ldl", "-lpthread", "-o", str(target)], check=True)
        if platform.machine() == ARCH:  # so that Python also works when started in this folder
            SHIM.unlink(missing_ok=True)
            shutil.copy(target, SHIM)


class AnyPythonWheel(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", f"manylinux_2_17_{ARCH}.manylinux2014_{ARCH}"


class BinaryDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(
    distclass=BinaryDistribution,
    cmdclass={"build_py": BuildWithShim, "bdist_wheel": AnyPythonWheel},
)
