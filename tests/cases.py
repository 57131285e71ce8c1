"""Models at the edges of the importer, each with what a user must get.

REFUSED maps a name to a model and a pattern that the error must match. ACCEPTED maps one to a
model and the patterns of its warnings. A model may be a function of the folder it is saved in.
"""

import numpy as np
import onnx
from models import MARKED, adding, external, model, vector
from onnx import TensorProto

PLAIN = adding().SerializeToString()
THREE = np.float32([1, 2, 3])
LOOP_HEAD = "(int64 i, bool go, float[256] v) => (bool again, float[256] next)"


def edited(made, edit):
    edit(made)
    return made


def typed(kind, op="Identity(x)"):
    return model(f"({kind} x) => ({kind} y) {{ y = {op} }}")


def with_data(content, **entries):
    def make(folder):
        (folder / "w.bin").write_bytes(content)
        return adding(external("w.bin", **entries))

    return make


def branching(then_body, else_body, **options):
    return model(
        f"""(float[256] x, bool c) => (float[256] y) {{
            y = If<then_branch = yes () => (float[256] a) {{ {then_body} }},
                   else_branch = no () => (float[256] b) {{ {else_body} }}>(c)
        }}""",
        **options,
    )


def nested(depth):
    made = branching("a = Relu(x)", "b = Neg(x)")
    for level in range(depth - 1):
        inner = made.graph.node[0]
        made = branching("a = Relu(x)", "b = Neg(x)")
        for graph, name in zip((each.g for each in made.graph.node[0].attribute), "ab"):
            graph.node[0].output[0] = graph.output[0].name = f"{name}{level}"
        made.graph.node[0].attribute[0].g.node[0].CopyFrom(inner)
        made.graph.node[0].attribute[0].g.node[0].output[0] = f"a{level}"
    return made


def calling(levels, calls):
    """Each function calls the next one `calls` times."""

    def body(level):
        names = ["a", *(f"t{n}" for n in range(1, calls)), "b"]
        return " ".join(f"{b} = example.F{level + 1}({a})" for a, b in zip(names, names[1:]))

    functions = [f"F{level} (a) => (b) {{ {body(level)} }}" for level in range(levels)]
    return vector("y = example.F0(x)", *functions, f"F{levels} (a) => (b) {{ b = Relu(a) }}")


def nested_calls(levels, depth):
    """Each function calls the next one from within `depth` branches."""
    made = calling(levels, 1)
    for function in made.functions[:-1]:
        for _ in range(depth):
            branch = onnx.helper.make_graph(function.node, "branch", [], [])
            function.node[0].CopyFrom(onnx.helper.make_node("If", ["a"], ["b"], then_branch=branch))
    return made


def weights(**fields):
    return adding(TensorProto(**{"data_type": TensorProto.FLOAT, "dims": [256], **fields}))


REFUSED = {
    "empty": (b"", "is empty"),
    "cut": (PLAIN[:600], "truncated.*600 bytes"),
    "cut before the opset": (edited(adding(), lambda m: m.ClearField("opset_import")), "no opset"),
    "lfs": (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull"),
    "html": (b"\n<!doctype html><title>404</title>", "web page"),
    "zip": (b"PK\x03\x04" + bytes(30), "zip archive"),
    "prose": (b"Entry not found", "not an ONNX model"),
    "bad text": (b"ir_version: 9 graph { nod", "text format with a mistake"),
    "no graph": (edited(adding(), lambda m: m.ClearField("graph")), "has no graph"),
    "data missing": (adding(external("gone.bin")), r"'w'.*/gone\.bin.*no such file"),
    "data short": (with_data(bytes(100)), r"'w'.*1024 bytes.*w\.bin.*100 bytes"),
    "data empty": (with_data(b""), r"'w'.*w\.bin' is empty"),
    "data offset": (with_data(bytes(1024), offset=99999), "'w'.*99999, past the end"),
    "data length": (with_data(bytes(1024), length=8), "'w'.*needs 1024 bytes, but claims 8"),
    "data offset text": (with_data(bytes(1024), offset="ten"), "'w'.*not a number"),
    "data above": (adding(external("a/../../w.bin")), "'w'.*outside the model's folder"),
    "data absolute": (adding(external("/w.bin")), "'w'.*outside the model's folder"),
    "weights short": (weights(raw_data=bytes(16)), r"'w'.*256 float32 values.*holds 4"),
    "typed weights short": (weights(data_type=10, int32_data=[1]), "'w'.*256 values and holds 1"),
    "negative extent": (weights(dims=[256, -1]), "'w'.*negative"),
    "float64 overflow": (adding(np.full(256, 1e300)), "'w'.*256 float64 values too large"),
    "int16 weights": (vector("y = Cast<to = 1>(w)", w=np.zeros(256, "h")), "'n_y'.*int16"),
    "written twice": (vector("[one] y = Relu(x) [two] y = Neg(x)"), "'two'.*'y'.*'one'"),
    "cycle": (vector("a = Add(x, y) y = Relu(a)"), "cycle.*'n_a', 'n_y'"),
    "cycle in a branch": (branching("a = Relu(t) t = Neg(a)", "b = Neg(x)"), "then_branch.*cycle"),
    "cycle through a branch": (branching("a = Relu(y)", "b = Neg(x)"), "'n_y'.*cycle"),
    "undefined input": (vector("y = Add(x, ghost)"), "'n_y'.*'ghost'"),
    "undefined in a branch": (branching("a = Relu(x)", "b = Neg(a)"), "'n_b'.*else_branch.*'a'"),
    "undefined output": (vector("a = Relu(x)"), "output 'y': Nothing produces"),
    "no outputs": (model("(float[4] x) => () { y = Relu(x) }"), "no outputs"),
    "too few inputs": (vector("y = Conv(x)"), r"'n_y' \(Conv\).*1 input.*at least 2"),
    "attribute missing": (vector("y = Cast(x)"), "'n_y'.*attribute 'to'"),
    "attribute mistyped": (vector("y = LeakyRelu<alpha = 1>(x)"), "'alpha' must be a float"),
    "broadcast": (vector("y = Add(x, w)", w=THREE), r"'n_y'.*[Bb]roadcast.*\[256\] and \[3\]\.$"),
    "rank nine": (typed("float[1, 1, 1, 1, 1, 1, 1, 1, 1]"), "'x'.*rank 9.*limit is 8"),
    "rank unknown": (typed("float[]"), "'x'.*no declared rank"),
    "uint8 arithmetic": (typed("uint8[4]", "Add(x, x)"), "'n_y'.*Cast uint8 tensors"),
    "int16 input": (typed("int16[4]"), "input 'x'.*int16"),
    "string input": (typed("string[4]"), "input 'x'.*string"),
    "sequence input": (typed("seq(float[4])"), "input 'x'.*a sequence"),
    "cast to int16": (vector("a = Cast<to = 5>(x) y = Cast<to = 1>(a)"), "'n_a'.*int16"),
    "unknown operator": (vector("y = example.Mystery(x)"), "Operator Mystery is not supported"),
    "unsupported operator": (vector("y = Det(x)"), "Operator Det is not supported"),
    "impostor": (vector("y = example.Relu(x)"), "example::Relu is not the standard Relu"),
    "impostor in a branch": (branching("a = example.Relu(x)", "b = Neg(x)"), "then_branch.*::Relu"),
    "unknown in a branch": (branching("a = Relu(x)", "b = example.Mystery(x)"), "'n_b'.*If n_y"),
    "unknown in a function": (
        vector(
            "y = example.Outer(x)",
            "Outer (a) => (b) { b = example.Inner(a) }",
            "Inner (a) => (b) { b = example.Mystery(a) }",
        ),
        r"\(Mystery\) in Outer > Inner",
    ),
    "recursion": (vector("y = example.F(x)", "F (a) => (b) { b = example.F(a) }"), "'F'.*itself"),
    "mutual recursion": (
        vector(
            "y = example.F(x)",
            "F (a) => (b) { b = example.G(a) }",
            "G (a) => (b) { b = If<then_branch = t () => (c) { c = example.F(a) }>(a) }",
        ),
        "'F' > 'G' > 'F'",
    ),
    "function bomb": (calling(40, 2), "more than 1000000 nodes"),
    "deep calls": (calling(70, 1), "more than 64 deep"),
    "deep nesting through calls": (nested_calls(60, 20), "more than 24 deep"),
    "deep nesting": (nested(25), "more than 24 deep"),
    "loop body too short": (
        vector("y = Loop<body = b (int64 i) => (int64 j) { j = Neg(i) }>(n, , x)", n=np.int64(3)),
        "'n_y'.*body has 1 input",
    ),
    "trip count of many": (
        model(
            f"""(float[256] x, int64[2] n) => (float[256] y) {{
                m = Abs(n)
                y = Loop<body = step {LOOP_HEAD} {{ again = Not(go) next = Neg(v) }}>(m, , x)
            }}"""
        ),
        "'m' must be a single value",
    ),
    "empty k": (vector("y, i = TopK(x, k)", k=np.zeros(0, "q")), "'k' must be a single value"),
    "empty split": (vector("y, z = Split(x, s)", s=np.zeros(0, "q")), "'s' is empty"),
    "empty bound": (vector("y = Clip(x, low)", low=np.zeros(0, "f")), "'low' is empty"),
    "range of many": (vector("y = Range(x, x, x)"), "'x' must be a single value"),
    "slice of scalars": (vector("y = Slice(x, a, b)", a=np.int64(0), b=[4]), "must all be lists"),
    "long shape": (vector("y = ConstantOfShape(s)", s=np.ones(64, "q")), "at most 8 extents"),
    "block size": (vector("y = DepthToSpace<blocksize = 0>(x)"), "blocksize is 0"),
    "batch dims": (vector("y = GatherND<batch_dims = -2>(x, x)"), "batch_dims is -2"),
    "direction": (vector('y = GRU<direction = "up">(x, x, x)'), "direction 'up'"),
    "attention": (vector("y = Attention(x, x, x)", opset=23), "rank 3 or 4"),
    "heads": (vector("y = RotaryEmbedding<num_heads = -2>(x, x, x)", opset=23), "num_heads is -2"),
    "scan axes": (
        vector(
            """y = Scan<num_scan_inputs = 1, scan_input_axes = [0, 0],
                        body = step (float v) => (float w) { w = Neg(v) }>(x)"""
        ),
        "scan_input_axes must have 1 value",
    ),
    "boxes": (vector("y = NonMaxSuppression(x, x)"), "'x' must have rank 3"),
    "while with a scan output": (
        model(
            f"""(float[256] x, bool c) => (float[?, 256] y) {{
                last, y = Loop<body = step {LOOP_HEAD[:-1]}, float[256] row) {{
                    again = Not(go) next = Neg(v) row = Abs(v)
                }}>("", c, x)
            }}"""
        ),
        "'n_last'.*trip",
    ),
}

ACCEPTED = {
    "plain": (PLAIN, []),
    "external": (with_data(MARKED.tobytes()), []),
    "external at an offset": (with_data(bytes(7) + MARKED.tobytes(), offset=7, other=1), []),
    "text": (str(adding()).encode(), []),
    "text from Windows": (str(adding()).replace("\n", "\r\n").encode("utf-8-sig"), []),
    "json": (onnx.serialization.registry.get("json").serialize_proto(adding()), []),
    "onnx text": (onnx.printer.to_text(adding()).encode(), []),
    "unsorted": (vector("y = Neg(a) a = Relu(x)"), []),
    "output listed twice": (model("(float x) => (float y, float y) { y = Neg(x) }"), []),
    "input is output": (model("(float[4] x) => (float[4] x) {}"), ["'x' is renamed to '__x'"]),
    "future opset": (vector("y = Relu(x)", opset=99), ["Opset 99"]),
    "uint8 cast": (model("(uint8[4] x) => (float[4] y) { y = Cast<to = 1>(x) }"), []),
    "int64": (typed("int64[4]", "Add(x, x)"), []),
    "float64": (typed("double[4]", "Add(x, x)"), ["'x'.*float64.*float32", "'y'.*float64"]),
    "float64 inside": (vector("a = Cast<to = 11>(x) y = Cast<to = 1>(a)"), ["float64.*'n_a'"]),
    "output type": (model("(float[4] x) => (int32[4] y) { y = Relu(x) }"), ["'y'.*int32.*float32"]),
    "known twin": (vector("y = com.microsoft.Gelu(x)"), []),
    "if": (branching("a = Relu(x)", "b = Neg(x)"), []),
    "loop": (
        vector(
            f"y = Loop<body = step {LOOP_HEAD} {{ again = Identity(go) next = Neg(v) }}>(n, c, x)",
            n=np.int64(3),
            c=True,
        ),
        [],
    ),
    "while that counts": (
        vector(
            f'y = Loop<body = step {LOOP_HEAD} {{ again = Less(i, n) next = Neg(v) }}>("", c, x)',
            n=np.int64(2),
            c=True,
        ),
        [],
    ),
    "functions": (calling(3, 2), []),
}


def saved(source, folder):
    source = source(folder) if callable(source) else source
    path = folder / "model.onnx"
    path.write_bytes(source if isinstance(source, bytes) else source.SerializeToString())
    return path
