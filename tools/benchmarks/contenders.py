"""One timed call in this process: python contenders.py TASK ours|peer MODEL

Each task does its imports and set-up, and returns the call to time. It prints the seconds.
"""

from __future__ import annotations

import sys
import time

TYPE_CHECKING = False  # importing typing would count against the whole-process rows
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Timed = Callable[[], Any]

TOKENS = (1, 1), (1, 128), (8, 256)


def objects(ours: bool) -> tuple[Any, Any, Any, Any]:
    """The module, a builder, a network and a parser."""
    if ours:
        import trtctypes as trt

        builder = trt.Builder()
        network = builder.create_network()
        return trt, builder, network, trt.OnnxParser(network)
    import tensorrt_rtx as nvidia

    logger = nvidia.Logger(nvidia.Logger.ERROR)
    builder = nvidia.Builder(logger)
    network = builder.create_network(1 << int(nvidia.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
    return nvidia, builder, network, nvidia.OnnxParser(network, logger)


def parse_from_file(ours: bool, path: str) -> Timed:
    made = objects(ours)
    return lambda: made[3].parse_from_file(path)


def parse_bytes(ours: bool, path: str) -> Timed:
    made = objects(ours)
    with open(path, "rb") as file:
        data = file.read()
    return lambda: made[3].parse(data)


def parse_proto(ours: bool, path: str) -> Timed:
    import onnx

    made, proto = objects(ours), onnx.load(path)
    return lambda: made[3].parse(proto if ours else proto.SerializeToString())


def snapshot(ours: bool, path: str) -> Timed:
    made = objects(ours)
    made[3].parse_from_file(path)

    def tensor(each: Any) -> Any:
        return each and (each.name, tuple(each.shape), each.dtype)

    def through_the_binding() -> Any:
        return [
            (
                layer.name,
                layer.type,
                [tensor(layer.get_input(index)) for index in range(layer.num_inputs)],
                [tensor(layer.get_output(index)) for index in range(layer.num_outputs)],
                layer.metadata,
            )
            for layer in made[2]
        ]

    return made[2].snapshot if ours else through_the_binding


def build(ours: bool, path: str) -> Timed:
    module, builder, network, parser = objects(ours)
    if ours:
        spec = module.Input(**dict(zip(("min_shape", "opt_shape", "max_shape"), TOKENS)))
        job, inputs = module.build, {"*": spec} if "minilm" in path else None
        return lambda: job(path, "out.engine", inputs=inputs)

    def through_the_binding() -> int:
        parser.parse_from_file(path)
        config = builder.create_builder_config()
        if "minilm" in path:
            profile = builder.create_optimization_profile()
            for index in range(network.num_inputs):
                profile.set_shape(network.get_input(index).name, *TOKENS)
            config.add_optimization_profile(profile)
        with open("out.engine", "wb") as file:
            return file.write(builder.build_serialized_network(network, config))

    return through_the_binding


def trt_utils(ours: bool) -> Any:
    """Both have their library loaded, and onnx imported, before the clock starts."""
    import onnx  # noqa: F401

    if not ours:
        import modelopt_peer

        return modelopt_peer.load()
    import trtctypes

    trtctypes.load_library()
    return trtctypes.trt_utils


def get_custom_layers(ours: bool, path: str) -> Timed:
    module = trt_utils(ours)
    return lambda: module.get_custom_layers(path, None)


def infer_types_shapes_tensorrt(ours: bool, path: str) -> Timed:
    import onnx

    module, proto = trt_utils(ours), onnx.load(path)
    return lambda: module.infer_types_shapes_tensorrt(proto)


def load_onnx_model(ours: bool, path: str) -> Timed:
    import shutil

    module, copy = trt_utils(ours), shutil.copy(path, "copy.onnx")  # ModelOpt overwrites its input
    time.sleep(0.05)
    return lambda: module.load_onnx_model(copy)


if __name__ == "__main__":
    call = globals()[sys.argv[1]](sys.argv[2] == "ours", sys.argv[3])
    start = time.perf_counter()
    result = call()
    print(time.perf_counter() - start)
    sys.exit(0 if result else 1)
