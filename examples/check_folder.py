"""Check every ONNX model under a folder, in a pool of processes.

Usage: python check_folder.py FOLDER
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import trtctypes as trt


def main(folder: str) -> int:
    paths = sorted(Path(folder).rglob("*.onnx"))
    with ProcessPoolExecutor() as pool:
        reports = list(pool.map(trt.check, paths))
    for path, report in zip(paths, reports):
        print(f"{str(path)!r}: {'supported' if report else 'refused'}")
        for group in report.groups:
            print(f"  {len(group)} x {group[0].reason}")
    return 0 if all(reports) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
