#!/usr/bin/env bash
# Cross-build the aarch64 wheel, and run tests/core.py on it against NVIDIA's aarch64 TensorRT-RTX
# under qemu-user. Needs qemu-aarch64, micromamba, and `build` in the current Python.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
TRTCTYPES_ARCH=aarch64 python -m build -o "$work" . >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
python -m zipfile -e "$work"/*.whl "$work/site"
python -m pip install -q --no-deps --target "$work/site" --platform manylinux_2_35_aarch64 \
  'tensorrt-rtx-cu13-libs>=1.7,<1.8'

prefix=$PWD/.cache/python-aarch64
[[ -d $prefix ]] || micromamba create -q -y -p "$prefix" --platform linux-aarch64 -c conda-forge \
  python=3.12 libstdcxx 'sysroot_linux-aarch64>=2.35' >/dev/null
qemu-aarch64 -L "$prefix/aarch64-conda-linux-gnu/sysroot" -E "LD_LIBRARY_PATH=$prefix/lib" \
  "$prefix/bin/python3.12" -I -S tests/core.py "$work/site"
