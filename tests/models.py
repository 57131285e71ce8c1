"""Small models for the tests, written in ONNX's text syntax."""

import numpy as np
import onnx
from onnx import numpy_helper

HEADER = '<ir_version: 9, opset_import: ["": {opset}, "example": 1, "com.microsoft": 1]>'
FUNCTION = '<domain: "example", opset_import: ["": 17, "example": 1]>'
# Values whose bytes can be looked for in an engine.
MARKED = np.linspace(5000.25, 7000.75, 256, dtype=np.float32)


def model(text, *functions, opset=17, **weights):
    """`text` is a graph without its name. Each node is called n_<its first output>."""
    parts = [HEADER.format(opset=opset), f"test {text}", *(f"{FUNCTION} {f}" for f in functions)]
    made = onnx.parser.parse_model("\n".join(parts))
    for owner in (made.graph, *made.functions):
        _name_nodes(owner)
    for name, values in weights.items():
        if not isinstance(values, onnx.TensorProto):
            values = numpy_helper.from_array(np.asarray(values))
        made.graph.initializer.append(values)
        made.graph.initializer[-1].name = name
    return made


def _name_nodes(graph):
    for node in graph.node:
        node.name = node.name or f"n_{node.output[0]}"
        for attribute in node.attribute:
            _name_nodes(attribute.g)


def vector(body, *functions, **options):
    """A model from float x[256] to float y[256]."""
    return model(f"(float[256] x) => (float[256] y) {{ {body} }}", *functions, **options)


def adding(weights=MARKED):
    size = weights.dims[0] if isinstance(weights, onnx.TensorProto) else len(weights)
    return model(f"(float[{size}] x) => (float[{size}] y) {{ y = Add(x, w) }}", w=weights)


def external(location, size=256, **entries):
    tensor = onnx.TensorProto(data_type=onnx.TensorProto.FLOAT, dims=[size], data_location=1)
    for key, value in {"location": location, **entries}.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor


def random(*shape, seed=0, dtype=np.float32):
    return (np.random.default_rng([seed, *shape]).standard_normal(shape) / 4).astype(dtype)


def save(made, path):
    path.write_bytes(made if isinstance(made, bytes) else made.SerializeToString())
    return path


def dynamic():
    return model("(float[batch, 4] x) => (float[batch, 4] y) { y = Relu(x) }")


def heavy(seed=0):
    """Its one weight takes 1 MiB, so its file is mapped and the weight is lent."""
    text = "(float[1, 512] x) => (float[1, 512] y) { y = MatMul(x, w) }"
    return model(text, w=random(512, 512, seed=seed))


def chain(length):
    body = "\n".join(f"t{i + 1} = {('Relu', 'Neg')[i % 2]}(t{i})" for i in range(length))
    return model(f"(float[4] t0) => (float[4] t{length}) {{ {body} }}")


def convnet(batch="batch", seed=0):
    shapes = {
        "k1": (32, 3, 3, 3),
        "b1": (32,),
        "k2": (64, 32, 3, 3),
        "dense": (64, 10),
        "b3": (10,),
    }
    return model(
        f"""(float[{batch}, 3, 32, 32] image) => (float[{batch}, 10] scores) {{
            c1 = Conv<pads = [1, 1, 1, 1]>(image, k1, b1)
            r1 = Relu(c1)
            p1 = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(r1)
            c2 = Conv(p1, k2)
            r2 = Relu(c2)
            mean = GlobalAveragePool(r2)
            flat = Flatten(mean)
            scores = Gemm(flat, dense, b3)
        }}""",
        **{name: random(*shape, seed=seed) for name, shape in shapes.items()},
    )


TOKENS = {"min_shape": (1, 1), "opt_shape": (2, 16), "max_shape": (4, 64)}


def tokens(batch, length, seed=0):
    """Inputs for the transformer."""
    ids = np.random.default_rng(seed).integers(0, 100, (batch, length))
    return {"ids": ids, "mask": random(batch, length, seed=seed)}


def pools():
    """Pools with ceil_mode on any size of input. ONNX drops some windows and cuts others."""
    operators = ("MaxPool<", "AveragePool<", "AveragePool<count_include_pad = 1,")
    windows = [
        ([1, 1], [2, 2], [0, 0, 0, 0]),
        ([2, 3], [2, 2], [1, 1, 1, 1]),
        ([3, 3], [3, 3], [1, 1, 1, 1]),
        ([2, 3], [4, 2], [0, 2, 1, 0]),
        ([3, 3], [2, 2], [0, 0, 0, 0]),
    ]
    nodes = [
        f"{op} ceil_mode = 1, kernel_shape = {kernel}, strides = {strides}, pads = {pads}>(x)"
        for op in operators
        for kernel, strides, pads in windows
    ]
    outputs = ", ".join(f"float[1, 2, ?, ?] y{at}" for at in range(len(nodes)))
    body = " ".join(f"y{at} = {node}" for at, node in enumerate(nodes))
    return model(f"(float[1, 2, h, w] x) => ({outputs}) {{ {body} }}", opset=22)


def normalizing(seed=0):
    """The parser folds some of its weights, and makes up constants for most of its nodes."""
    text = """(float[2, 4, 3] x) => (float[2, 4, 3] y) {
        a = LayerNormalization(x, gain)
        b = BatchNormalization(a, scale, shift, mean, variance)
        c = Celu<alpha = 3.0>(b)
        same = Identity(shift)
        d = BatchNormalization<epsilon = 0.5>(c, same, scale, mean, variance)
        factor = Constant<value_float = %d.5>()
        e = Mul(d, factor)
        size = Shape(e)
        threes = ConstantOfShape<value = float[1] {3}>(size)
        y = Mean(e, threes)
    }"""
    names = ("scale", "shift", "mean", "variance")
    weights = {name: random(4, seed=4 * seed + at) + 1 for at, name in enumerate(names)}
    return model(text % seed, gain=random(3, seed=seed) + 1, **weights)


def self_attention():
    text = "(float16[2, 4, 8, 64] x) => (float16[2, 4, 8, 64] y) { y = Attention(x, x, x) }"
    return model(text, opset=23)


def transformer():
    """One encoder layer with four heads, dynamic in batch and length."""
    square = {name: random(64, 64, seed=seed) for seed, name in enumerate(("wq", "wk", "wv", "wo"))}
    return model(
        """(int64[batch, length] ids, float[batch, length] mask) => (float[batch, length, 64] y) {
            x = Gather(table, ids)
            q0 = MatMul(x, wq)  q1 = Reshape(q0, heads)  q = Transpose<perm = [0, 2, 1, 3]>(q1)
            k0 = MatMul(x, wk)  k1 = Reshape(k0, heads)  k = Transpose<perm = [0, 2, 3, 1]>(k1)
            v0 = MatMul(x, wv)  v1 = Reshape(v0, heads)  v = Transpose<perm = [0, 2, 1, 3]>(v1)
            scores = MatMul(q, k)
            bias = Unsqueeze(mask, axes)
            masked = Add(scores, bias)
            weights = Softmax(masked)
            mixed = MatMul(weights, v)
            turned = Transpose<perm = [0, 2, 1, 3]>(mixed)
            joined = Reshape(turned, width)
            out = MatMul(joined, wo)
            total = Add(out, x)
            y = LayerNormalization(total, gain)
        }""",
        table=random(100, 64),
        gain=random(64) + 1,
        heads=np.array([0, 0, 4, 16]),
        width=np.array([0, 0, 64]),
        axes=np.array([1, 2]),
        **square,
    )
