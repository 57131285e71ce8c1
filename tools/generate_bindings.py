"""Generate bindings/trtshim.py from headers/trtshim.h with ctypesgen.

With --check, write nothing and fail if the committed file differs by a byte.
"""

from __future__ import annotations

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "bindings" / "trtshim.py"
BANNER = '"""Generated from headers/trtshim.h by tools/generate_bindings.py. Do not edit."""\n'
# Just enough of these to keep the host's own headers out of the output.
STANDARD_HEADERS = {
    "stdbool.h": "#define bool _Bool\n",
    "stddef.h": "",
    "stdint.h": "typedef int int32_t, int64_t;  /* ctypesgen maps these two by name */\n"
    "typedef unsigned uint32_t;\ntypedef unsigned long long uint64_t;\n",
}


def generate() -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "banner").write_text(BANNER)
        for header, text in STANDARD_HEADERS.items():
            (folder / header).write_text(text)
        preprocessor = [sys.executable, "-m", "ziglang", "clang", "-E", "-nostdinc", "-I", scratch]
        options = {
            "--cpp": shlex.join(preprocessor),
            "--library": "trtshim",
            "--header-template": folder / "banner",
            "--strip-build-path": ROOT,
            "--output": folder / TARGET.name,
        }
        command = [sys.executable, "-c", "from ctypesgen.main import main; main()"]
        command += [f"{option}={value}" for option, value in options.items()]
        command += ["--no-embed-preamble", "--no-macros", "headers/trtshim.h"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        if done.returncode or "trtshim.h:" in done.stderr:  # it exits 0 on a syntax error
            sys.exit(done.stderr)
        return (folder / TARGET.name).read_bytes().replace(os.fsencode(scratch), b"standard")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    generated = generate()
    if not check:
        TARGET.write_bytes(generated)
    elif generated != TARGET.read_bytes():
        sys.exit(f"{TARGET.name} is out of date: run tools/generate_bindings.py")


if __name__ == "__main__":
    main()
