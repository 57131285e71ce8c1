#!/usr/bin/env bash
# Run tests/core.py from the unzipped wheel on other Pythons, which micromamba takes from
# conda-forge. Needs `build` in the current Python.
#
# Usage: tools/test_pythons.sh [3.9 3.14t pypy ...]    (by default, all of them)
set -euo pipefail
cd "$(dirname "$0")/.."
[[ $# -gt 0 ]] || set -- 3.9 3.10 3.11 3.12 3.13 3.14 3.15 3.13t 3.14t pypy

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python -m build -o "$work" . >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
python -m zipfile -e "$work"/*.whl "$work/site"
python -m pip install -q --no-deps --target "$work/site" 'tensorrt-rtx-cu13-libs>=1.7,<1.8'

for name in "$@"; do
  case $name in
    pypy) package=pypy3.9 program=pypy3 ;;
    *t) package=python-freethreading=${name%t} program=python ;;
    *) package=python=$name program=python ;;
  esac
  prefix=$PWD/.cache/python-$name
  [[ -d $prefix ]] || micromamba create -q -y -p "$prefix" -c conda-forge "$package" >/dev/null
  "$prefix/bin/$program" -I -S tests/core.py "$work/site"
done
