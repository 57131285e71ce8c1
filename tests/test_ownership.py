import copy
import gc
import itertools
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import models
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test
from support import parsing, resident_megabytes, script

import trtctypes as trt
from trtctypes.native.handle import live

PLAIN = models.adding().SerializeToString()
HEAVY = models.heavy().SerializeToString()
BAD = models.vector("y = Det(x)").SerializeToString()


@pytest.fixture(autouse=True)
def nothing_stays_alive():
    gc.collect()
    before = set(live)
    yield
    gc.collect()
    assert live <= before


def five_objects():
    logger = trt.Logger()
    builder = trt.Builder(logger)
    network, config = builder.create_network(), builder.create_builder_config()
    parser = trt.OnnxParser(network, logger)
    parser.set_builder_config(config)
    return [logger, builder, network, config, parser]


USES = [
    lambda logger: trt.Builder(logger).dispose(),
    lambda builder: builder.create_network().dispose(),
    lambda network: network.snapshot(),
    lambda config: config.optimization_level,
    lambda parser: parser.get_layer_output_tensor_metadata("n_y"),
]


def test_every_order_of_disposal():
    for order in itertools.permutations(range(5)):
        before, objects = len(live), five_objects()
        objects[4].parse(HEAVY)
        for index in order:
            objects[index].dispose()
            objects[index].dispose()
            for each, use in zip(objects, USES):
                assert each.line is trt.ApiLine.TENSORRT_RTX
                if each.disposed:
                    with pytest.raises(trt.DisposedError, match=type(each).__name__):
                        use(each)
                else:
                    use(each)
        assert len(live) == before


def test_any_sequence_of_calls():
    picks = st.integers(0, 50)

    class Machine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.before = set(live)
            self.objects = five_objects()

        def attempt(self, call, pick, *kinds):
            pools = [[each for each in self.objects if type(each) is kind] for kind in kinds]
            if all(pools):
                chosen = [pool[pick % len(pool)] for pool in pools]
                try:
                    made = call(*chosen)
                except (trt.TensorRTError, ValueError, KeyError) as error:
                    assert str(error)
                    assert isinstance(error, trt.DisposedError) == any(e.disposed for e in chosen)
                else:
                    assert not any(each.disposed for each in chosen)
                    self.objects += [made] * hasattr(made, "dispose")

        @rule(pick=picks, step=st.integers(0, 4))
        def create(self, pick, step):
            call, *kinds = [
                (trt.Logger,),
                (trt.Builder, trt.Logger),
                (trt.Builder.create_network, trt.Builder),
                (trt.Builder.create_builder_config, trt.Builder),
                (trt.OnnxParser, trt.Network, trt.Logger),
            ][step]
            self.attempt(call, pick, *kinds)

        @rule(
            pick=picks,
            name=st.sampled_from(["parse", "load_model_proto", "check_model_support"]),
            model=st.sampled_from([PLAIN, HEAVY, BAD]),
        )
        def give_a_model(self, pick, name, model):
            self.attempt(lambda parser: getattr(parser, name)(model), pick, trt.OnnxParser)

        @rule(pick=picks, step=st.integers(0, 7))
        def call(self, pick, step):
            call, *kinds = [
                (trt.OnnxParser.parse_loaded_model, trt.OnnxParser),
                (trt.OnnxParser.get_diagnostic_snapshot, trt.OnnxParser),
                (trt.OnnxParser.get_refit_map, trt.OnnxParser),
                (lambda parser: parser.load_initializer("w", models.MARKED), trt.OnnxParser),
                (USES[4], trt.OnnxParser),
                (trt.OnnxParser.set_builder_config, trt.OnnxParser, trt.BuilderConfig),
                (trt.Network.snapshot, trt.Network),
                (trt.Builder.build_serialized_network, trt.Builder, trt.Network, trt.BuilderConfig),
            ][step]
            self.attempt(call, pick, *kinds)

        @rule(pick=picks, dispose=st.booleans())
        def end(self, pick, dispose):
            if self.objects and dispose:
                self.objects[pick % len(self.objects)].dispose()
            elif self.objects:
                del self.objects[pick % len(self.objects)]

        @rule()
        def collect(self):
            gc.collect(1)

        def teardown(self):
            self.objects.clear()
            if not live <= self.before:
                gc.collect()
            assert live <= self.before

    seeded = settings(derandomize=True, deadline=None, database=None, stateful_step_count=40)
    run_state_machine_as_test(Machine, settings=seeded)


def test_temporaries_stay_alive():
    parser = trt.OnnxParser(trt.Builder(trt.Logger()).create_network())
    gc.collect()
    assert parser.parse(PLAIN)


def test_a_replaced_config_is_released():
    with parsing() as (builder, _, parser):
        assert not parser.has_builder_config_attached
        first = builder.create_builder_config()
        parser.set_builder_config(first)
        first.dispose()
        assert first._handle in live and parser.has_builder_config_attached
        parser.set_builder_config(builder.create_builder_config())
        assert first._handle not in live
    assert not parser.has_builder_config_attached


def test_owned_objects_are_not_copied():
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(trt.Logger())


class Gate:
    """A model stream that holds its parse open until it is told to go on."""

    def __init__(self, data, barrier):
        self.data, self.barrier = data, barrier

    def read(self):
        self.barrier.wait(30)
        return self.data


def test_disposal_from_another_thread_in_mid_parse():
    objects, barrier = five_objects(), threading.Barrier(2)
    with ThreadPoolExecutor() as pool:
        parse = pool.submit(
            objects[4].parse, Gate(models.chain(20_000).SerializeToString(), barrier)
        )
        barrier.wait(30)
        for each in objects:
            each.dispose()
        assert parse.result() is True
    assert objects[2]._handle not in live


def test_two_parsers_are_in_their_calls_at_once():
    barrier = threading.Barrier(2)
    with parsing() as (builder, _, first), ThreadPoolExecutor() as pool:
        parsers = [first, trt.OnnxParser(builder.create_network())]
        assert all(pool.map(lambda parser: parser.parse(Gate(HEAVY, barrier)), parsers))


def test_threads_take_turns_on_one_parser():
    with parsing() as (_, _, parser), ThreadPoolExecutor() as pool:
        errors = [each.exception() for each in [pool.submit(parser.parse, HEAVY) for _ in range(4)]]
    assert sorted(type(each).__name__ for each in errors) == ["NoneType", *["StateError"] * 3]


@pytest.mark.parametrize("work", ["pass", "trt.inspect(slow)", "trt.build(slow)"])
def test_exit_with_objects_alive_and_a_thread_at_work(work):
    code = f"""if True:
        import threading, time, models, trtctypes as trt
        slow = models.chain(1000).SerializeToString()
        parser = trt.OnnxParser(trt.Builder().create_network())
        parser.parse(models.heavy())
        parser.cycle = parser
        def work():
            while True:
                {work}
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.5)
        print("done")
    """
    assert script(code) == "done\n"


def test_thousands_of_cycles_hold_memory_and_descriptors_flat(tmp_path):
    path = models.save(HEAVY, tmp_path / "m.onnx")
    for cycle in range(3300):
        if cycle == 300:
            memory, descriptors = resident_megabytes(), len(os.listdir("/proc/self/fd"))
        with parsing() as (_, _, parser):
            parser.try_parse((path, HEAVY, BAD)[cycle % 3])
    assert resident_megabytes() - memory < 5
    assert len(os.listdir("/proc/self/fd")) <= descriptors
