import array
import io
import logging
import os
import pickle

import cases
import models
import numpy as np
import pytest
from models import MARKED, adding, external, save, vector
from support import parsing, release, script

import trtctypes as trt
from trtctypes import OnnxParserFlag as Flag

PLAIN = adding().SerializeToString()
BAD = vector("a = Relu(x) b = example.Mystery(a) y = Neg(b)")


@pytest.fixture
def objects():
    with parsing() as objects:
        yield objects


@pytest.fixture
def parser(objects):
    return objects[2]


def engine_of(objects):
    builder, network, _ = objects
    with builder.create_builder_config() as config:
        return builder.build_serialized_network(network, config)


def strided(data):
    return np.frombuffer(data, np.uint8).repeat(2)[::2]


@pytest.mark.parametrize(
    "kind",
    [bytes, bytearray, memoryview, io.BytesIO, strided, lambda _: adding(), "path", "str", "file"],
)
def test_parses_every_kind_of_model(kind, objects, tmp_path):
    path = save(PLAIN, tmp_path / os.fsdecode(b"mod\xe8le.onnx"))
    with open(path, "rb") as file:
        source = (
            kind(PLAIN) if callable(kind) else {"path": path, "str": str(path), "file": file}[kind]
        )
        assert objects[2].parse(source) is True
    assert MARKED.tobytes() in engine_of(objects)


@pytest.mark.parametrize("wrap", [lambda buffer: buffer, lambda b: memoryview(b).toreadonly()])
def test_a_buffer_that_can_change_is_copied(wrap, objects):
    data = bytearray(models.heavy().SerializeToString())
    wanted = trt.build(bytes(data))
    objects[2].parse(wrap(data))
    data[1000:-1000] = bytes(len(data) - 2000)
    assert engine_of(objects) == wanted


def test_argument_mistakes_leave_the_parser_usable(parser, tmp_path):
    for source, kind in [
        (None, TypeError),
        (7, TypeError),
        (io.StringIO("text"), TypeError),
        (tmp_path / "none.onnx", FileNotFoundError),
        (tmp_path, IsADirectoryError),
    ]:
        with pytest.raises(kind):
            parser.parse(source)
    assert parser.parse_from_file(os.fsencode(save(PLAIN, tmp_path / "m")))


def test_diagnostics(parser):
    ok, found = result = parser.try_parse(BAD)
    assert not result and ok is False
    [error] = found
    assert (error.node, error.node_name, error.node_operator) == (1, "n_b", "Mystery")
    code, words = (
        ("INVALID_NODE", "Plugin") if release() == (1, 7) else ("INTERNAL_ERROR", "Op type")
    )
    assert error.code is trt.ErrorCode[code]
    assert words in error.description and error.line > 0 and error.function_name
    assert parser.get_errors() == parser.get_diagnostics() == (parser.get_error(0),) == found
    assert parser.get_error_summary() == parser.get_diagnostic_summary() == f"1 error\n  {error}"
    snapshot = parser.get_diagnostic_snapshot()
    assert snapshot == (parser.line, 1, found, parser.get_error_summary(), (), True)
    for index in (-1, 1):
        with pytest.raises(IndexError):
            parser.get_diagnostic(index)
    parser.clear_errors()
    assert parser.error_count == 0
    parser.dispose()
    assert pickle.loads(pickle.dumps(snapshot)).to_dict()["diagnostics"][0]["node_name"] == "n_b"


def test_diagnostics_are_whole_and_have_the_function_stack(parser):
    made = models.onnx.ModelProto()
    made.CopyFrom(cases.REFUSED["unknown in a function"][0])
    made.functions[1].node[0].name = "n" * 5000
    [error] = parser.try_parse(made).diagnostics
    assert (error.node, error.node_name) == (0, "n" * 5000)
    assert error.local_function_stack == ("Outer", "Inner")


@pytest.mark.parametrize("first", [PLAIN, BAD, b""])
@pytest.mark.parametrize("again", ["parse", "try_parse", "load_model_proto", "check_model_support"])
def test_a_network_takes_one_model(objects, first, again):
    objects[2].try_parse(first)
    for parser in (objects[2], trt.OnnxParser(objects[1])):
        with pytest.raises(trt.StateError, match="Create a new network"):
            getattr(parser, again)(PLAIN)


def test_calls_that_come_too_early(parser):
    for call, advice in [
        (parser.parse_loaded_model, "load_model_proto"),
        (lambda: parser.load_initializer("w", MARKED), "load_model_proto"),
        (lambda: parser.is_subgraph_supported(0), "check_model_support"),
        (lambda: parser.layer_output_tensor_exists("n_y"), "Parse one first"),
        (parser.get_refit_map, "Parse one first"),
    ]:
        with pytest.raises(trt.StateError, match=advice):
            call()


class TestInitializers:
    NEW = MARKED[::-1].copy()

    @pytest.mark.parametrize(
        "kind",
        [
            np.array,
            np.ndarray.tobytes,
            lambda values: values.astype(">f4"),
            lambda values: values.repeat(2)[::2],
            lambda values: array.array("f", values),
            lambda values: io.BytesIO(values.tobytes()),
        ],
    )
    def test_supplies_weights_that_the_file_lacks(self, objects, kind):
        parser = objects[2]
        assert parser.load_model_proto(adding(external("absent.bin")))
        assert parser.load_initializer("w", MARKED)
        assert parser.load_initializer("w", kind(self.NEW))
        assert parser.parse_loaded_model()
        assert self.NEW.tobytes() in engine_of(objects)

    def test_later_changes_never_reach_the_engine(self, objects):
        weights, parser = models.random(512, 512, seed=1), objects[2]
        parser.load_model_proto(models.heavy())
        parser.load_initializer("w", weights)
        parser.parse_loaded_model()
        weights[:] = 0
        del weights
        parser.dispose()
        assert engine_of(objects) == trt.build(models.heavy(seed=1))

    def test_mistakes_leave_the_model_as_it_was(self, objects):
        parser = objects[2]
        parser.load_model_proto(PLAIN)
        for name, data, kind in [
            ("W", MARKED, KeyError),
            (" ", MARKED, ValueError),
            ("w", MARKED[1:], ValueError),
            ("w", b"", ValueError),
            ("w", MARKED.reshape(16, 16), ValueError),
            ("w", MARKED.view(np.int32), TypeError),
            ("w", array.array("i", range(256)), TypeError),
            ("w", 140_000_000, TypeError),
        ]:
            with pytest.raises(kind):
                parser.load_initializer(name, data)
        with pytest.raises(trt.StateError, match="parse_loaded_model"):
            parser.load_model_proto(PLAIN)
        parser.parse_loaded_model()
        with pytest.raises(trt.StateError):
            parser.load_initializer("w", self.NEW)
        assert MARKED.tobytes() in engine_of(objects)

    def test_four_bit_arrays_are_packed(self):
        import ml_dtypes

        from trtctypes.onnxfile.tensors import Tensor
        from trtctypes.owned.initializers import filled

        values = np.array([1, -2, 7], ml_dtypes.int4)
        assert filled(Tensor(b"w", 22, [3]), values).data == b"\xe1\x07"


def test_support_report(parser):
    report = parser.check_model_support(cases.calling(1, 2))
    assert report == (True, 1, 0, ((0, True, (0,)),))
    assert parser.is_subgraph_supported(0)
    with pytest.raises(IndexError):
        parser.is_subgraph_supported(1)


def test_support_report_of_a_refused_model(parser):
    report = parser.check_model_support(BAD)
    assert not report
    assert [subgraph.nodes for subgraph in report.subgraphs] == [(0,), (2,)]
    assert parser.get_error(0).node == 1


def test_support_check_of_what_is_no_model(parser):
    with pytest.raises(trt.ParseError, match="is empty"):
        parser.check_model_support(b"")


def test_supports_operator(parser):
    assert (parser.supports_operator("Conv"), parser.supports_operator("Det")) == (True, False)
    with pytest.raises(ValueError, match="blank"):
        parser.supports_operator("")


def test_flags(parser):
    parser.flags = Flag.NONE
    parser.set_flag(Flag.ENABLE_PLUGIN_OVERRIDE)
    parser.set_flag("native_instancenorm")
    parser.clear_flag(Flag.ENABLE_PLUGIN_OVERRIDE)
    assert parser.flags == Flag.NATIVE_INSTANCENORM and not parser.get_flag(8)
    with pytest.raises(ValueError, match="no OnnxParserFlag"):
        parser.flags = 1 << 9
    parser.parse(PLAIN)
    with pytest.raises(trt.StateError):
        parser.set_flag(Flag.ADJUST_FOR_DLA)


def test_layer_outputs(parser):
    made = models.model(
        """(float[n, 4] x) => (float[n, 2] y) {
            a, b = Split<axis = 1>(x)  [twin] c = Neg(a)  [twin] d = Neg(b)  y = Add(c, d)
        }"""
    )
    made.graph.node[3].name = ""
    parser.parse(made)
    found = parser.get_layer_output_tensor_metadata("n_a", 1)
    assert (found.tensor_name, found.shape, found.data_type) == ("b", (-1, 2), trt.DataType.FLOAT)
    assert found.has_dynamic_dimension and found.is_execution_tensor and not found.is_network_output
    assert parser.get_layer_output_tensor_metadata("node_of_y").is_network_output
    assert parser.try_get_layer_output_tensor_metadata("n_a", 2) is None
    assert not parser.layer_output_tensor_exists("nothing")
    for arguments, kind, words in [
        (("nothing",), KeyError, "nothing"),
        (("twin",), KeyError, "ambiguous"),
        (("n_a", -1), IndexError, "negative"),
    ]:
        with pytest.raises(kind, match=words):
            parser.get_layer_output_tensor_metadata(*arguments)


def test_refit_map(parser):
    made = models.model(
        """(float[1, 2, 4] x) => (float[1, 2, 4] y) {
            a = Conv(x, w, b)  c = ConvTranspose(a, w)  d = Conv(c, w)  y = Mul(d, k)
        }""",
        w=models.random(2, 2, 1),
        b=models.random(2),
        k=models.random(4),
        unused=models.random(4),
    )
    parser.parse(made)
    assert [(e.weight_name, e.layer_name, e.role.name) for e in parser.get_refit_map()] == [
        ("w", "n_a", "KERNEL"),
        ("b", "n_a", "BIAS"),
        ("w_1", "n_c", "KERNEL"),
        ("w_2", "n_d", "KERNEL"),
        ("k", "k", "CONSTANT"),
    ]


def test_the_legacy_entry_is_real_or_refused(objects):
    parser = objects[2]
    if release() == (1, 4):
        assert parser.try_parse_with_weight_descriptors(PLAIN) == (True, ())
        assert MARKED.tobytes() in engine_of(objects)
    else:
        with pytest.raises(trt.NotSupportedError, match="weight-descriptor"):
            parser.parse_with_weight_descriptors(PLAIN)


def test_older_entries_give_the_same_results(tmp_path):
    """The real library, through a table without the methods that TensorRT 8 and 10.0 lack."""
    models.onnx.save(models.heavy(), tmp_path / "m", save_as_external_data=True, location="data")
    save(BAD, tmp_path / "bad")
    code = """if True:
        import sys, trtctypes as trt, trtctypes.native.library as native
        from support import parsing
        find = native.find_layout
        def older(*release):
            layout = find(*release)
            del layout["IParser"]["loadInitializer"]
            del layout["VBuilder"]["buildSerializedNetworkToStream"]
            if "supportsModel" in layout["IParser"]:
                del layout["IParser"]["supportsModelV2"]
            return layout
        native.find_layout = older
        trt.build(sys.argv[1] + "/m", sys.argv[1] + "/engine")
        for name in ("m", "bad"):
            with parsing() as (_, _, parser):
                report = parser.check_model_support(f"{sys.argv[1]}/{name}")
                print(report.is_supported, [each.nodes for each in report.subgraphs])
    """
    assert script(code, tmp_path) == "True [(0,)]\nFalse [(0,), (2,)]\n"
    assert (tmp_path / "engine").read_bytes() == trt.build(tmp_path / "m")


class TestLogging:
    def test_goes_to_logging_at_its_level(self, caplog, capfd):
        trt.inspect(PLAIN)
        assert caplog.records == []
        with caplog.at_level(logging.DEBUG, "trtctypes"):
            trt.inspect(PLAIN)
        assert any("n_y" in record.message for record in caplog.records)
        assert {record.name for record in caplog.records} == {"trtctypes"}
        assert capfd.readouterr() == ("", "")

    def test_each_logger_gets_only_its_own(self):
        first, second = [], []
        with parsing(trt.Logger(callback=lambda *message: first.append(message))):
            with parsing(trt.Logger("info", lambda *message: second.append(message))) as objects:
                objects[2].try_parse(BAD)
        assert first == []
        assert any(severity is trt.Severity.ERROR and "n_b" in text for severity, text in second)

    def test_a_callback_that_raises_surfaces_once_after_the_call(self):
        calls = []

        def callback(severity, text):
            calls.append(text)
            raise ZeroDivisionError

        with parsing() as (_, network, _):
            parser = trt.OnnxParser(network, trt.Logger("verbose", callback))
            with pytest.raises(ZeroDivisionError):
                parser.parse(PLAIN)
            assert (len(calls), network.layer_count) == (1, 2)

    def test_verbosity_holds_for_one_call(self, tmp_path):
        seen = []
        with parsing(trt.Logger(callback=lambda severity, _: seen.append(severity))) as objects:
            objects[2].parse_from_file(save(PLAIN, tmp_path / "m"), verbosity=9)
        assert trt.Severity.VERBOSE in seen
