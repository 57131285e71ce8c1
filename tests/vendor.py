"""NVIDIA's own binding, the oracle. It shares the process and the libraries with us."""

import tensorrt_rtx as nvidia


class _Quiet(nvidia.ILogger):
    def log(self, severity, message):
        pass


LOGGER = _Quiet()


def parse(source):
    """The builder, network and parser, or None if the model is refused."""
    builder = nvidia.Builder(LOGGER)
    network = builder.create_network(1 << int(nvidia.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
    parser = nvidia.OnnxParser(network, LOGGER)
    ok = parser.parse(source) if isinstance(source, bytes) else parser.parse_from_file(str(source))
    return (builder, network, parser) if ok else None


def _tensor(tensor):
    if tensor is None:
        return None
    shape = tuple(tensor.shape) if tensor.shape.__len__() >= 0 else None
    return tensor.name, shape, tensor.dtype.name


def describe(source):
    parsed = parse(source)
    if parsed is None:
        return None
    network = parsed[1]
    return {
        "inputs": [_tensor(network.get_input(i)) for i in range(network.num_inputs)],
        "outputs": [_tensor(network.get_output(i)) for i in range(network.num_outputs)],
        "layers": [
            (
                layer.name,
                layer.type.name,
                [_tensor(layer.get_input(i)) for i in range(layer.num_inputs)],
                [_tensor(layer.get_output(i)) for i in range(layer.num_outputs)],
            )
            for layer in network
        ],
    }


def describe_ours(snapshot):
    def tensors(infos):
        return [info and (info.name, info.shape, info.dtype.name) for info in infos]

    return {
        "inputs": tensors(snapshot.inputs),
        "outputs": tensors(snapshot.outputs),
        "layers": [
            (layer.name, layer.type.name, tensors(layer.inputs), tensors(layer.outputs))
            for layer in snapshot.layers
        ],
    }


def build(source, ranges=None, configure=None):
    builder, network, _parser = parse(source)
    config = builder.create_builder_config()
    if ranges:
        profile = builder.create_optimization_profile()
        for name, spec in ranges.items():
            profile.set_shape(name, *spec.shapes)
        config.add_optimization_profile(profile)
    if configure:
        configure(config, network)
    engine = builder.build_serialized_network(network, config)
    return engine and bytes(engine)
