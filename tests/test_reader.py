"""The protobuf reader, held against the onnx package."""

import cases
import models
import numpy as np
import onnx
import pytest
from google.protobuf.message import DecodeError
from hypothesis import given, settings
from hypothesis import strategies as st
from onnx import helper, numpy_helper

from trtctypes.onnxfile import skeleton, wire
from trtctypes.onnxfile.source import raw_name, read_model
from trtctypes.onnxfile.writer import encode_model

pytestmark = pytest.mark.once
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
names = st.one_of(st.text(max_size=8), st.text("ab", min_size=120, max_size=140))
shapes = st.lists(st.sampled_from([0, 1, 3, 40]), max_size=3)


@st.composite
def tensors(draw):
    dtype = draw(st.sampled_from(["f4", "f8", "f2", "i1", "u1", "i4", "i8", "?"]))
    array = (models.random(*draw(shapes)) * 300).astype("i8").astype(dtype)
    if draw(st.booleans()):
        return numpy_helper.from_array(array, draw(names))
    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    return helper.make_tensor(draw(names), kind, array.shape, array.ravel())


dims = st.one_of(st.none(), st.integers(0, 2**40), st.text("nm", min_size=1, max_size=2))
values = st.builds(
    helper.make_tensor_value_info, names, st.integers(1, 16), st.none() | st.lists(dims, max_size=3)
)


def graphs(attributes):
    nodes = st.builds(
        lambda op, inputs, outputs, name, extra: helper.make_node(
            op, inputs, outputs, name, **extra
        ),
        st.sampled_from(["Add", "Custom"]),
        st.lists(names, max_size=3),
        st.lists(names, max_size=2),
        names,
        st.dictionaries(st.sampled_from(["p", "q"]), attributes),
    )
    some = [st.lists(each, max_size=3) for each in (nodes, values, values, tensors())]
    return st.builds(helper.make_graph, some[0], names, *some[1:])


plain_attributes = st.one_of(st.integers(-(2**63), 2**63 - 1), names, tensors())
protos = graphs(plain_attributes | graphs(plain_attributes)).map(helper.make_model)
FILES = [
    made.SerializeToString()
    for made in (cases.nested(3), cases.ACCEPTED["loop"][0], models.transformer(), models.heavy())
]


def outline(graph):
    """Of one of onnx's graphs, with each tensor's values in one spelling."""

    def tensor(each):
        return each.name, numpy_helper.to_array(each).tobytes(), list(each.dims), each.data_type

    def attribute(each):
        inner = outline(each.g) if each.HasField("g") else None
        return each.name, each.i, each.s, inner, each.HasField("t") and tensor(each.t)

    nodes = [
        (n.op_type, n.name, list(n.input), list(n.output), list(map(attribute, n.attribute)))
        for n in graph.node
    ]
    return graph.name, nodes, list(map(tensor, graph.initializer)), [*graph.input], [*graph.output]


def same_structure(graph, proto):
    ours = [(n.operation.op, n.name, n.inputs, n.outputs) for n in graph.nodes]
    assert ours == [
        (
            raw_name(n.op_type),
            raw_name(n.name),
            [*map(raw_name, n.input)],
            [*map(raw_name, n.output)],
        )
        for n in proto.node
    ]
    weights = [(each.name, each.dims) for each in graph.initializers]
    assert weights == [(raw_name(each.name), list(each.dims)) for each in proto.initializer]
    assert [each.name for each in graph.inputs] == [raw_name(each.name) for each in proto.input]


@seeded
@given(protos, st.booleans())
def test_a_valid_model_survives_reading_and_writing(proto, as_proto):
    model = read_model(proto if as_proto else proto.SerializeToString())
    same_structure(model.graph, proto.graph)
    assert not any(tensor.problem for tensor in model.graph.initializers)
    written = onnx.load_from_string(encode_model(model, model.graph))
    assert outline(written.graph) == outline(proto.graph)
    for ours, theirs in zip(model.graph.inputs, proto.graph.input):
        declared = theirs.type.tensor_type
        wanted = tuple(
            dim.dim_value if dim.HasField("dim_value") else dim.dim_param.encode() or None
            for dim in declared.shape.dim
        )
        assert ours.type == (declared.elem_type, wanted if declared.HasField("shape") else None)


def agrees_with_onnx(data):
    """We read only what we need, so what we take may still hold damage for the parser to find."""
    try:
        proto = onnx.load_from_string(data)
    except DecodeError:
        proto = None
    try:
        model = read_model(data)
    except wire.Unreadable:
        assert proto is None or not proto.HasField("graph")
        return False
    if proto is not None:
        same_structure(model.graph, proto.graph)
    return proto is None


@seeded
@given(st.sampled_from(FILES), st.data())
def test_a_cut_file_is_refused_when_onnx_refuses_it(data, draw):
    assert not agrees_with_onnx(data[: draw.draw(st.integers(0, len(data)))])


@settings(seeded, max_examples=2000)
@given(st.sampled_from(FILES), st.lists(st.tuples(st.integers(-300, 900), st.integers(0, 255))))
def test_a_damaged_file_is_read_as_onnx_reads_it(data, changes):
    changed = bytearray(data)
    for position, byte in changes[:3]:
        changed[position % len(data)] = byte
    agrees_with_onnx(bytes(changed))


def test_packed_and_single_dims_may_alternate():
    tensor = b"\x08\x02\x0a\x02\x03\x04\x08\x05\x10\x01" + wire.field(74, bytes(480))
    model = read_model(wire.field(58, wire.field(42, tensor)))
    assert model.graph.initializers[0].dims == [2, 3, 4, 5]


def test_large_weights_stay_in_an_immutable_buffer():
    data = models.heavy().SerializeToString()
    structure, lent = skeleton.weightless(read_model(data))
    assert len(structure) < 1000
    assert np.shares_memory(np.asarray(lent[b"w"]), np.frombuffer(data, np.uint8))
