"""ModelOpt asks for PyTorch, which its trt_utils does not use, so it is installed here alone."""

import json
import shutil

import cases
import models
import pytest
from support import ROOT, hub, python, script

pytestmark = pytest.mark.once
CODE = """if True:
    import json, sys, onnx
    sys.path += sys.argv[3:]
    if sys.argv[1] == "ours":
        from trtctypes import trt_utils
    else:
        import modelopt_peer
        trt_utils = modelopt_peer.load()

    def static(dims):
        return [dim if isinstance(dim, int) else None for dim in dims]

    def types(model):
        found = {}
        for value in (*model.graph.value_info, *model.graph.output):
            tensor = value.type.tensor_type
            dims = [d.dim_value if d.HasField("dim_value") else None for d in tensor.shape.dim]
            found[value.name] = [tensor.elem_type, dims]
        return found

    path = sys.argv[2]
    custom, table = trt_utils.get_custom_layers(path, None)
    inferred = trt_utils.infer_types_shapes_tensorrt(onnx.load(path))
    loaded, *rest = trt_utils.load_onnx_model(path)
    json.dump(
        {
            "table": [custom, {n: [static(e["shape"]), e["dtype"].name] for n, e in table.items()}],
            "loaded": [rest, loaded.ir_version, sorted(node.name for node in loaded.graph.node)],
            "types": types(inferred),
        },
        open(path + ".json", "w"),
    )
"""


@pytest.fixture(scope="module")
def peer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("modelopt")
    done = python(
        "-m", "pip", "install", "--no-deps", "-t", folder, "nvidia-modelopt==0.49.0", "lief"
    )
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.parametrize("name", ["minilm", "convnet", "transformer", "if"])
def test_results_agree(name, peer, tmp_path):
    path = tmp_path / "m.onnx"  # a copy, because ModelOpt overwrites it
    if name == "minilm":
        shutil.copy(hub(name), path)
    else:
        models.save(cases.ACCEPTED["if"][0] if name == "if" else getattr(models, name)(), path)
    script(CODE, "ours", path)
    ours = json.loads((tmp_path / "m.onnx.json").read_text())
    done = python("-c", CODE, "theirs", path, peer, ROOT / "tools/benchmarks")
    assert done.returncode == 0, done.stderr
    theirs = json.loads((tmp_path / "m.onnx.json").read_text())
    assert (ours["table"], ours["loaded"]) == (theirs["table"], theirs["loaded"])
    shared = theirs["types"].keys() & theirs["table"][1].keys()
    assert shared and all(ours["types"][key] == theirs["types"][key] for key in shared)
