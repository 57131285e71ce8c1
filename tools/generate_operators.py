"""Write trtctypes/onnxfile/operators.txt from the schemas of the installed onnx package.

The guards use it to vet nodes without importing onnx. A line has an operator, the fewest and the
most inputs, the fewest and the most outputs, and its attributes as name:type, with ! after the
required ones. Every figure is the most lenient over all versions of the operator.
"""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

import onnx

TARGET = Path(__file__).resolve().parent.parent / "trtctypes" / "onnxfile" / "operators.txt"


def describe(name: str, versions: list[onnx.defs.OpSchema]) -> str:
    counts = [
        min(version.min_input for version in versions),
        max(version.max_input for version in versions),
        min(version.min_output for version in versions),
        max(version.max_output for version in versions),
    ]
    attributes = []
    for key in sorted({key for version in versions for key in version.attributes}):
        found = [version.attributes.get(key) for version in versions]
        latest = [each for each in found if each][-1]
        required = all(each and each.required for each in found)
        attributes.append(f"{key}:{int(latest.type)}{'!' * required}")
    return " ".join([name, *map(str, counts), *attributes])


def main() -> None:
    operators = defaultdict(list)
    for schema in sorted(onnx.defs.get_all_schemas_with_history(), key=lambda s: s.since_version):
        if schema.domain == "":
            operators[schema.name].append(schema)
    lines = [describe(name, versions) for name, versions in sorted(operators.items())]
    TARGET.write_text("\n".join([f"opset {onnx.defs.onnx_opset_version()}", *lines]) + "\n")


if __name__ == "__main__":
    main()
