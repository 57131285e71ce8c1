import os
import signal

import cases
import models
import pytest
from models import save
from support import hub, parsing, script

import trtctypes as trt

ROWS = trt.Input(min_shape=(1, 4), opt_shape=(2, 4), max_shape=(8, 4))
RESHAPE = models.model("(float[256] x, int64[2] s) => (float[?, ?] y) { y = Reshape(x, s) }")


@pytest.fixture
def old(tmp_path):
    """An existing output, which the test must leave as it is and alone in its folder."""
    (tmp_path / "out").mkdir()
    yield save(b"old", tmp_path / "out/engine")
    assert [(path.name, path.read_bytes()) for path in (tmp_path / "out").iterdir()] == [
        ("engine", b"old")
    ]


def test_file_and_bytes_are_the_same(tmp_path):
    path = save(b"old", tmp_path / "engine")
    path.chmod(0o640)
    result = trt.build(models.dynamic(), path, inputs=[ROWS])
    assert path.read_bytes() == trt.build(models.dynamic(), inputs={"x": ROWS})
    assert (os.fspath(result), result.size) == (str(path), path.stat().st_size)
    assert result.profiles == ((ROWS.replace(dtype="float32"),),)
    assert path.stat().st_mode & 0o777 == 0o640


def test_ranges_and_settings_reach_the_engine():
    variants = [
        {"inputs": [ROWS]},
        {"inputs": [(2, 4)]},
        {"profiles": [[ROWS], [(9, 4)]]},
        {"inputs": [ROWS], "compute_capabilities": ["sm_89", 12.0]},
    ]
    assert len({trt.build(models.dynamic(), **each) for each in variants}) == len(variants)


def test_config_settings_read_back():
    with trt.Builder() as builder, builder.create_builder_config() as config:
        config.workspace_limit, config.optimization_level = "1.5 GiB", 5
        config.compute_capabilities = "8.9, sm120"
        config.set_flag("strip-plan")
        config.clear_flag(trt.BuilderFlag.TF32)
        assert (config.workspace_limit, config.optimization_level) == (3 << 29, 5)
        assert config.compute_capabilities == ("SM89", "SM120")
        assert (config.get_flag("STRIP_PLAN"), config.get_flag("tf32")) == (True, False)


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"flags": ["fp16"]}, trt.NotSupportedError, "model's own types"),
        ({"flags": "fast"}, ValueError, "no BuilderFlag"),
        ({"inputs": [trt.Input((256,), dtype="fp16")]}, trt.NotSupportedError, "'x' is float32"),
        ({"compute_capabilities": "3.5"}, ValueError, "SM89"),
        ({"optimization_level": 6}, ValueError, "0 to 5"),
        ({"workspace_limit": "lots"}, ValueError, "not a size"),
        ({"version_compatible": True}, trt.BuildError, "lean"),
    ],
)
def test_what_cannot_be_honoured_is_refused(options, kind, words, old):
    with pytest.raises(kind, match=words):
        trt.build(models.adding(), old, **options)


def test_a_renamed_input_goes_by_either_name():
    made = models.model("(float[n, 4] x) => (float[n, 4] x) {}")
    assert trt.build(made, inputs={"x": ROWS}) == trt.build(made, inputs={"__x": ROWS})


def test_timing_cache(tmp_path, old):
    for _ in range(2):
        trt.build(models.adding(), timing_cache=tmp_path / "cache")
        assert (tmp_path / "cache").stat().st_size > 0
    with pytest.raises(ValueError, match="not a timing cache"):
        trt.build(models.adding(), timing_cache=old)


def test_shape_tensors_take_values():
    assert trt.inspect(RESHAPE).inputs[1].is_shape_tensor
    assert trt.build(RESHAPE, inputs={"s": (16, 16)}) != trt.build(RESHAPE, inputs={"s": (8, -1)})
    for inputs, words in [(None, "'s' is a shape tensor"), ({"s": (2,)}, "'s'.*its 2 values")]:
        with pytest.raises(trt.ProfileError, match=words):
            trt.build(RESHAPE, inputs=inputs)
    with pytest.raises(trt.BuildError, match=r"(?s)volume.*'s' as Input\(\(16, 15\)"):
        trt.build(RESHAPE, inputs={"s": (16, 15)})


@pytest.mark.parametrize("opt", [128, 1024])
def test_a_range_that_the_model_cannot_take_names_the_axis(opt, old):
    tokens = trt.Input(min_shape=(1, 1), opt_shape=(1, opt), max_shape=(8, 1024))
    with pytest.raises(trt.ProfileError, match=r"'input_ids', axis 1 .* cannot be 1024"):
        trt.build(hub("minilm"), old, inputs=[tokens])


def test_ends_that_only_clash_together_are_a_warning(tmp_path):
    values = trt.Input(min_shape=(1, 1), opt_shape=(16, 16), max_shape=(256, 256))
    [warning] = trt.build(RESHAPE, tmp_path / "e", inputs={"s": values}).warnings
    assert "not self-consistent" in warning


def test_a_failed_build_has_the_reason(old):
    made = cases.branching("a = Relu(x)", "b = Unsqueeze(x, axes)", axes=[0])
    with pytest.raises(trt.BuildError, match=r"n_y.*equal ranks.*\[256\] and \[1,256\]") as caught:
        trt.build(made, old)
    assert caught.value.log


def test_the_builder_wants_a_parsed_network_of_its_own():
    with parsing() as (builder, network, parser), parsing() as (other, failed, second):
        config = builder.create_builder_config()
        second.try_parse(models.vector("y = Det(x)"))
        for arguments, kind in [
            ((builder, network, config), trt.StateError),
            ((other, failed, other.create_builder_config()), trt.StateError),
            ((other, network, config), ValueError),
            ((builder, network, None), TypeError),
        ]:
            with pytest.raises(kind):
                trt.Builder.build_serialized_network(*arguments)
        parser.parse(models.dynamic())
        with pytest.raises(trt.ProfileError, match=r"'x'.*axis 0 \('batch'\)"):
            builder.build_serialized_network(network, config)
        assert config.add_optimization_profile(network, [ROWS]) == 0
        assert builder.build_serialized_network(network, config)


def test_the_output_is_never_an_input(tmp_path):
    path = save(models.adding(models.external("w.bin")), tmp_path / "m.onnx")
    save(models.MARKED.tobytes(), tmp_path / "w.bin")
    (tmp_path / "soft").symlink_to(path)
    os.link(path, tmp_path / "hard")
    for name in ("m.onnx", "w.bin", "soft", "hard"):
        with pytest.raises(ValueError, match="also an input"):
            trt.build(path, tmp_path / name)
    for output, kind in [(tmp_path, IsADirectoryError), (tmp_path / "no/e", FileNotFoundError)]:
        with pytest.raises(kind):
            trt.build(path, output)


def test_progress():
    steps = []
    trt.build(models.convnet(1), progress=steps.append)
    fractions = [step.fraction for step in steps]
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1)
    assert max(step.depth for step in steps) > 0


def test_ctrl_c_cancels_the_build(old):
    steps, log = [], []

    def interrupt(step):
        steps.append(step)
        signal.raise_signal(signal.SIGINT)

    with parsing(trt.Logger("verbose", lambda _, text: log.append(text))) as objects:
        builder, network, parser = objects
        parser.parse(hub("minilm"))
        config = builder.create_builder_config()
        config.add_optimization_profile(network, [(1, 8)])
        with pytest.raises(KeyboardInterrupt):
            builder.build_to_file(network, config, old, interrupt)
        assert len(steps) == 1
        assert not any("Engine generation completed" in text for text in log)
        assert builder.build_serialized_network(network, config)
        assert any("Engine generation completed" in text for text in log)


def test_a_progress_callback_cannot_reenter():
    with parsing() as (builder, network, parser), pytest.raises(trt.StateError, match="callback"):
        parser.parse(models.adding())
        config = builder.create_builder_config()
        builder.build_serialized_network(network, config, lambda _: network.snapshot())


def test_a_full_disk(old):
    """A limit on file size fails the same write that a full disk would."""
    code = """if True:
        import resource, sys, models, trtctypes as trt
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))
        try:
            trt.build(models.heavy(), sys.argv[1])
        except OSError as error:
            print(error.strerror, error.filename)
    """
    assert script(code, old) == f"File too large {old}\n"


def rewrite(path):
    times = path.stat()
    with open(path, "r+b") as file:
        file.seek(5000)
        file.write(bytes(500_000))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


CHANGES = {
    "rewritten": (rewrite, True),
    "truncated": (lambda path: os.truncate(path, 10), True),
    "deleted": (os.unlink, False),
    "replaced": (lambda path: os.replace(save(b"new", path.with_name("new")), path), False),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("victim", ["m.onnx", "data"])
@pytest.mark.parametrize("when", ["before", "during"])
def test_a_source_that_changes_never_gives_other_weights(change, victim, when, tmp_path):
    outside = victim == "data"
    models.onnx.save(
        models.heavy(), tmp_path / "m.onnx", save_as_external_data=outside, location="data"
    )
    wanted, (act, is_fatal) = trt.build(tmp_path / "m.onnx"), CHANGES[change]
    pending = [tmp_path / victim]
    with parsing() as (builder, network, parser), builder.create_builder_config() as config:
        parser.parse(tmp_path / "m.onnx")
        if when == "before":
            act(pending.pop())
        if when == "before" and is_fatal:
            with pytest.raises(trt.SourceChangedError, match=victim):
                builder.build_serialized_network(network, config)
            return
        for _ in range(2):
            during = lambda _: pending and act(pending.pop())  # noqa: E731
            assert builder.build_serialized_network(network, config, during) == wanted
    assert not pending


def test_a_source_that_is_cut_between_loading_and_parsing(tmp_path):
    with parsing() as (_, _, parser), pytest.raises(trt.SourceChangedError):
        parser.load_model_proto(save(models.heavy(), tmp_path / "m.onnx"))
        os.truncate(tmp_path / "m.onnx", 0)
        parser.parse_loaded_model()
