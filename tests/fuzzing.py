"""Damaged models through inspect and check, each in a child with caps on time and memory.

For a long run: python tests/fuzzing.py FIRST_SEED COUNT [FOLDER for the models that fail]
"""

import os
import random
import resource
import signal
import sys
import tempfile
import traceback
from pathlib import Path

import cases
import models
import onnx
from onnx import helper, numpy_helper
from support import node_tests

import trtctypes as trt

SECONDS, BYTES = 10, 4 << 30
NUMBERS = [-(2**63), -(2**31), -9, -2, -1, 0, 1, 2, 3, 8, 9, 64, 2**31 - 1, 2**31, 2**63 - 1]


def originals():
    """By operator, so that those with hundreds of tests do not crowd out the rest."""
    groups = {"own": [models.convnet(), models.transformer(), models.dynamic()]}
    groups["flow"] = [made for made, _ in cases.ACCEPTED.values() if hasattr(made, "graph")]
    for case in node_tests():
        if case.model.ByteSize() < 20_000:
            made = with_constant_inputs(case)
            groups.setdefault(made.graph.node[-1].op_type, []).extend([case.model, made])
    return [*groups.values(), *[groups["own"], groups["flow"], groups["Loop"], groups["Scan"]] * 5]


def with_constant_inputs(case):
    """The parser reads constants, such as axes and pads, where it only wires up an input."""
    made = onnx.ModelProto.FromString(case.model.SerializeToString())
    for value, array in list(zip(made.graph.input, case.data_sets[0][0]))[1:]:
        if getattr(array, "size", 999) < 200 and array.dtype.kind in "biuf":
            made.graph.initializer.append(numpy_helper.from_array(array, value.name))
    return made


def graphs(graph):
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs(attribute.g)


def change_list(items, pick, choices):
    position, action = pick.randrange(len(items) + 1), pick.random()
    if position == len(items) or action < 0.15:
        items.insert(position, pick.choice(choices))
    elif action < 0.35:
        del items[position]
    elif action < 0.4:
        del items[:]
    else:
        items[position] = pick.choice(choices)


def change_attribute(node, pick):
    schema = onnx.defs.get_schema(node.op_type) if onnx.defs.has(node.op_type) else None
    if schema and schema.attributes and pick.random() < 0.4:
        name = pick.choice(sorted(schema.attributes))
        values = {1: 0.0, 2: 1, 3: "x", 6: [1.0], 7: [1] * pick.randint(1, 4), 8: ["x"]}
        node.attribute.append(
            helper.make_attribute(name, values.get(int(schema.attributes[name].type), 0))
        )
    if node.attribute:
        attribute = node.attribute[pick.choice([-1, pick.randrange(len(node.attribute))])]
        if pick.random() < 0.15:
            node.attribute.remove(attribute)
        elif attribute.type == attribute.INTS:
            change_list(attribute.ints, pick, NUMBERS)
        elif attribute.type == attribute.TENSOR:
            change_tensor(attribute.t, pick)
        else:
            attribute.i, attribute.s = pick.choice(NUMBERS), attribute.s[: pick.randrange(9)]


def change_tensor(tensor, pick):
    try:
        array = numpy_helper.to_array(tensor).copy()
        if array.size and pick.random() < 0.6:
            array.flat[pick.randrange(array.size)] = pick.choice(NUMBERS)
        else:
            others = [
                array.ravel()[1:],
                array.ravel()[:0],
                array.ravel()[:0],
                array[None],
                array.repeat(2),
            ]
            array = pick.choice([*others, array.astype(pick.choice("fiq?e"))])
        tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))
    except (OverflowError, ValueError, TypeError, NotImplementedError):
        tensor.data_type = pick.randrange(28)


def change_value(value, pick):
    declared = value.type.tensor_type
    if pick.random() < 0.3:
        declared.elem_type = pick.choice([1, 1, 2, 3, 6, 7, 9, 10, 11, 16, pick.randrange(28)])
    else:
        dims = [onnx.TensorShapeProto.Dimension(dim_value=number) for number in NUMBERS[4:]]
        listed = list(declared.shape.dim)
        change_list(listed, pick, dims)
        declared.shape.CopyFrom(onnx.TensorShapeProto(dim=listed))


def rewire(made, pick, operators):
    graph = pick.choice([each for root in (made.graph, *made.functions) for each in graphs(root)])
    names = ["", *(name for node in graph.node for name in (*node.input, *node.output))]
    node, action = pick.choice(graph.node or [onnx.NodeProto()]), pick.randrange(10)
    if action < 2:
        change_list(pick.choice([node.input, node.input, node.output]), pick, names)
    elif action < 5:
        change_attribute(node, pick)
    elif action == 5:
        node.op_type = pick.choice(operators)
    elif action == 6:
        made.opset_import[0].version = pick.randrange(26)
    elif action == 7 and made.graph.initializer:
        change_tensor(pick.choice(made.graph.initializer), pick)
    elif isinstance(graph, onnx.GraphProto) and (graph.input or graph.output):
        change_value(pick.choice([*graph.input, *graph.input, *graph.output]), pick)


def damaged(seed, groups):
    pick = random.Random(seed)
    data = pick.choice(pick.choice(groups)).SerializeToString()
    kind = pick.random()
    if kind < 0.05:
        return data[: pick.randrange(len(data))]
    if kind < 0.25:
        changed = bytearray(data)
        for _ in range(pick.randint(1, 3)):
            changed[pick.randrange(len(data))] = pick.randrange(256)
        return bytes(changed)
    made = onnx.ModelProto.FromString(data)
    operators = [group[0].graph.node[-1].op_type for group in groups]
    for _ in range(pick.randint(1, 3)):
        rewire(made, pick, operators)
    return made.SerializeToString()


def examine(data):
    try:
        parsed = bool(trt.inspect(data))
    except trt.ParseError:
        parsed = False
    report = trt.check(data)
    assert report.supported == parsed
    assert all(blocker.reason for blocker in report.blockers)


def failure(data):
    """What went wrong, if anything: a signal, a hang, a traceback or printed text."""
    with tempfile.TemporaryFile() as printed:
        child = os.fork()
        if child == 0:
            try:
                os.dup2(printed.fileno(), 1)
                os.dup2(printed.fileno(), 2)
                resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
                signal.alarm(SECONDS)
                examine(data)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        printed.seek(0)
        text = printed.read().decode(errors="replace").strip()
    return f"{signal.Signals(-status).name} {text}" if status else text


def main(first, count, folder=None):
    groups, failures = originals(), 0
    examine(models.vector("y = Det(x)").SerializeToString())  # load everything before forking
    for seed in range(int(first), int(first) + int(count)):
        data = damaged(seed, groups)
        if problem := failure(data):
            failures += 1
            print(seed, problem[-400:], flush=True)
            if folder:
                Path(folder, f"{seed}.onnx").write_bytes(data)
    print(f"{failures} of {count} failed")


if __name__ == "__main__":
    main(*sys.argv[1:])
