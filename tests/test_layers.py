import ast
from pathlib import Path

import pytest

import trtctypes

pytestmark = pytest.mark.once
LAYERS = ["cli", "trt_utils", "jobs", "owned", "native", "values", "onnxfile"]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    root = Path(trtctypes.__file__).parent
    imported = {
        node.module.split(".")[0]
        for path in (root / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and node.module
        if node.level == len(path.relative_to(root).parts)
    }
    assert imported and imported.isdisjoint(LAYERS[: LAYERS.index(layer)])
