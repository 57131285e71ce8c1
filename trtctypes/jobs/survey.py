"""Judging every node of a model that NVIDIA's parser will not take whole.

The parser stops at its first failure, so the nodes are given to it a window at a time. Tensors
from earlier windows become inputs, with the types that TensorRT found for them. Constants and
shape arithmetic cannot, because operators need their values, so their nodes are given again.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from ..native.library import library
from ..onnxfile.faults import Fault
from ..onnxfile.graph import Graph, Model, Node, Scope, Type, Value
from ..onnxfile.inference import UNKNOWN, declared_types, infer_outputs, merged
from ..onnxfile.tensors import MOST_RANK, Tensor
from ..owned import reasons, vetting
from ..owned.builder import Builder
from ..owned.logger import silent_logger
from ..owned.parser import OnnxParser
from ..text import decode, quote
from ..values.check import cause
from ..values.network import TensorInfo

WINDOW = 64
MOST_REVIEWS = 8
_NEEDS_VALUE = r"initializer|constant|weights"
_NEEDS_EXTENT = r"(?i)static|dynamic|build.time|wildcard|-1"


class Survey:
    """After `run`, `blockers` and `unchecked` have the nodes that the parser did not accept.

    `faults` are those of the guards. A `thorough` survey collects `tensors`. Its windows are as
    large as possible, which keeps more relations between dynamic extents.
    """

    def __init__(
        self,
        model: Model,
        faults: Iterable[Fault],
        thorough: bool = False,
        strongly_typed: bool = False,
    ) -> None:
        self.blockers = list(faults)
        self.unchecked: list[Fault] = []
        self.tensors: dict[str, TensorInfo] = {}
        self._model = model
        self._thorough = thorough
        self._strongly_typed = strongly_typed and library().info.version[0] != 8
        self._elements = vetting.usable_elements()
        self._faulty = {each.node for each in self.blockers}
        self._holders = {holder for each in self.blockers for holder, _ in each.scope}
        self._types: dict[bytes, Type] = {}
        self._weights: dict[bytes, Tensor] = {}
        self._sources: dict[bytes, Node] = {}  # of the tensors that accepted nodes make
        self._order: dict[Node, int] = {}
        self._computed: set[bytes] = set()  # from constants and shapes alone
        self._cut: set[bytes] = set()  # tensors that stand in for what was refused
        self._operators: dict[bytes, tuple[str, str] | None] = {}  # why one is always refused
        self._suspects: set[Node | None] = set()  # to be judged alone
        self._confirmed: set[tuple[str, str]] = set()

    def run(self, accepted: int = 0, found: Mapping[str, TensorInfo] | None = None) -> Survey:
        """An earlier parse may have `accepted` the first nodes, and `found` their tensors."""
        with Builder(silent_logger()) as self._builder, self._builder.create_network() as network:
            with OnnxParser(network) as self._oracle:
                main = self._model.graph
                declared = self._enter(main, [])
                self._accept(main.nodes[:accepted], declared, found or {})
                self._suspects.update(main.nodes[accepted : accepted + 1] if found else ())
                self._nodes(main.nodes[accepted:], (), declared)
                if not self._thorough:
                    self._review(main.nodes[accepted:])
        return self

    def stand_ins(self) -> dict[bytes, Type]:
        """What is known of the outputs of the nodes that were not accepted."""
        return {name: self._types[name] for name in sorted(self._cut)}

    def _enter(self, graph: Graph, passed: list[Type]) -> dict[bytes, Type]:
        """Define a graph's inputs and weights. Returns the types that it declares."""
        declared = declared_types(graph, backwards=not self._thorough)
        for value, outer in zip(graph.inputs, passed + [UNKNOWN] * len(graph.inputs)):
            self._define(value.name, merged(value.type, outer))
        for tensor in graph.initializers:
            self._define(tensor.name, (tensor.element, tuple(tensor.dims)))
            self._computed.add(tensor.name)
            if tensor.problem:
                self._cut.add(tensor.name)
            else:
                self._weights[tensor.name] = tensor
        return declared

    def _nodes(self, nodes: list[Node], scope: Scope, declared: dict[bytes, Type]) -> None:
        position = 0
        window = len(nodes) if self._thorough else WINDOW
        while position < len(nodes):
            batch = self._batch(nodes, position, window)
            if not batch:
                self._alone(nodes[position], scope, declared)
                position += 1
            elif faults := self._try(batch, declared, self._part(batch, exact=False)):
                blamed = {each.outermost for each in faults}
                blamed.intersection_update(batch)
                self._suspects |= blamed or ({batch[0]} if len(batch) == 1 else set())
                window = len(batch) if blamed else max(len(batch) // 2, 1)
            else:
                position += len(batch)
                window = window if self._thorough else max(2 * len(batch), WINDOW)

    def _review(self, nodes: list[Node]) -> None:
        """Parse the accepted nodes together: some fail only for where their inputs come from."""
        batch = [node for node in nodes if node in self._order]
        for _ in range(MOST_REVIEWS):
            part = self._part(batch, exact=True)
            if not batch or not all(self._can_be_input(value.name) for value in part.inputs):
                return
            faults = self._try([], {}, part)
            node = faults[0].outermost if faults else None
            if node is None or node not in batch:
                return
            if doubt := self._doubt(part, faults[0].reason):
                self.unchecked.append(Fault(node, (), doubt))
            else:
                self.blockers += faults[:1]
            self._stand_in(node, {}, self._types)
            batch = batch[batch.index(node) + 1 :]
        self.unchecked += [Fault(node, (), "It follows too many blockers.") for node in batch]

    def _batch(self, nodes: list[Node], start: int, most: int) -> list[Node]:
        batch: list[Node] = []
        made: set[bytes] = set()
        for position in range(start, min(start + most, len(nodes))):
            node = nodes[position]
            if node in self._suspects or not self._may_try(node) or self._lacking(node, made):
                break
            batch.append(node)
            made.update(node.outputs)
        return batch

    def _may_try(self, node: Node) -> bool:
        return not (node in self._faulty or node in self._holders or self._always_refused(node))

    def _always_refused(self, node: Node) -> tuple[str, str] | None:
        op = node.operation.op
        if op not in self._operators:
            name = decode(op)
            known = name.strip() and "\0" not in name and self._oracle.supports_operator(name)
            self._operators[op] = None if known else reasons.unsupported(name)
        refusal = self._operators[op]
        return None if refusal and vetting.has_plugin(node.operation) else refusal

    def _lacking(self, node: Node, made: set[bytes]) -> list[bytes]:
        """The tensors that it reads and that cannot be given to the parser."""
        return [
            name
            for name in node.reads()
            if name in node.outputs
            or not (name in made or name in self._sources or self._can_be_input(name))
        ]

    def _can_be_input(self, name: bytes) -> bool:
        element, dims = self._types.get(name, UNKNOWN)
        return name in self._weights or (
            element in self._elements and dims is not None and len(dims) <= MOST_RANK
        )

    def _alone(self, node: Node, scope: Scope, declared: dict[bytes, Type]) -> None:
        """Settle a node that no window can hold."""
        faults: list[Fault] = []
        doubt = ""
        if node in self._faulty or node in self._holders:
            pass
        elif always := self._always_refused(node):
            faults = [Fault(node, (), *always)]
        elif lacking := self._lacking(node, set()):
            doubt = f"Its input {quote(lacking[0])} has no known type that TensorRT takes."
        else:
            faults, doubt = self._judge(node, declared)
            if not faults and not doubt:
                return
        before = len(self.blockers)
        if node not in self._faulty:
            for name, graph in node.operation.graphs.items():
                carried = node.inputs if node.operation.op == b"Loop" else []
                passed = [self._types.get(each, UNKNOWN) for each in carried]
                self._nodes(graph.nodes, (*scope, (node, name)), self._enter(graph, passed))
        if doubt:
            self.unchecked.append(Fault(node, scope, doubt))
        elif len(self.blockers) == before:
            self.blockers += [
                Fault(each.node or node, (*scope, *each.scope), each.reason, each.advice)
                for each in faults
            ]
        sound = node not in self._faulty and node not in self._holders
        inferred = infer_outputs(self._model, node, self._types, self._weights) if sound else {}
        self._stand_in(node, inferred, declared)

    def _judge(self, node: Node, declared: dict[bytes, Type]) -> tuple[list[Fault], str]:
        """Why the parser refuses a node, or why that cannot be told; neither if it accepts it."""
        part = self._part([node], exact=False)
        faults = self._try([node], declared, part)
        if not faults or cause(faults[0].op, faults[0].reason) in self._confirmed:
            return faults, ""
        if faults[0].reason.endswith(reasons.MISSING_PLUGIN) and faults[0].node is node:
            self._operators[node.operation.op] = faults[0].reason, faults[0].advice
            return faults, ""
        exact = self._part([node], exact=True)  # a window's inputs may have caused the failure
        if exact.nodes != part.nodes:
            faults = self._try([node], declared, exact)
        if faults and (doubt := self._doubt(exact, faults[0].reason)):
            return [], doubt
        self._confirmed.update(cause(each.op, each.reason) for each in faults)
        return faults, ""

    def _doubt(self, part: Graph, reason: str) -> str:
        """How a failure may only follow from a stand-in, and not be a blocker."""
        for name in (value.name for value in part.inputs if value.name in self._cut):
            is_static = all(isinstance(dim, int) for dim in self._types[name][1] or ())
            if (
                f"Network input {decode(name)} " in reason
                or (name in self._computed and re.search(_NEEDS_VALUE, reason))
                or (not is_static and re.search(_NEEDS_EXTENT, reason))
            ):
                return f"It needs to know more of {quote(name)}, which follows a blocker."
        return ""

    def _part(self, batch: list[Node], exact: bool) -> Graph:
        """A graph of these nodes and what they need. `exact` takes all their accepted ancestors."""
        seen = {name for node in batch for name in node.outputs}
        wanted = [name for node in batch for name in node.reads()]
        earlier, weights, inputs = set(), [], []
        while wanted:
            name = wanted.pop()
            if name in seen:
                continue
            seen.add(name)
            source = self._sources.get(name)
            if source and (exact or name in self._computed or not self._can_be_input(name)):
                earlier.add(source)
                wanted += source.reads()
            elif name in self._weights:
                weights.append(self._weights[name])
            else:
                inputs.append(name)
        remade = {name for node in earlier for name in node.outputs}
        values = [Value.of(name, *self._types[name]) for name in inputs if name not in remade]
        return Graph([*sorted(earlier, key=self._order.__getitem__), *batch], weights, values, [])

    def _try(self, batch: list[Node], declared: dict[bytes, Type], part: Graph) -> list[Fault]:
        with self._builder.create_network(self._strongly_typed) as network:
            with OnnxParser(network) as parser:
                if not parser.try_parse(self._model.part(part)):
                    return parser._faults
            if batch:
                self._accept(batch, declared, network.snapshot().tensors)
        return []

    def _accept(
        self, batch: list[Node], declared: dict[bytes, Type], found: Mapping[str, TensorInfo]
    ) -> None:
        if self._thorough:
            self.tensors.update({name: found[name] for name in found if name not in self.tensors})
        for node in batch:
            self._order[node] = len(self._order)
            computed = self._is_computed(node)
            for name in filter(None, node.outputs):
                self._define(name, _type_of(found.get(decode(name)), declared.get(name, UNKNOWN)))
                self._sources[name] = node
                if computed:
                    self._computed.add(name)
                if tensor := node.operation.constant:
                    self._weights[name] = tensor.renamed(name)
                    self._types[name] = tensor.element, tuple(tensor.dims)

    def _stand_in(
        self, node: Node, inferred: dict[bytes, Type], declared: dict[bytes, Type]
    ) -> None:
        """Let later nodes go on from what is known of this one's outputs."""
        computed = self._is_computed(node)
        for name in filter(None, node.outputs):
            if node in self._faulty and name in self._types:  # it may be written twice
                continue
            self._define(name, merged(inferred.get(name, UNKNOWN), declared.get(name, UNKNOWN)))
            self._cut.add(name)
            if computed:
                self._computed.add(name)

    def _is_computed(self, node: Node) -> bool:
        return node.operation.op in (b"Shape", b"Size") or self._computed.issuperset(node.reads())

    def _define(self, name: bytes, known: Type) -> None:
        """Sibling subgraphs may use one name for different tensors."""
        self._types[name] = known
        self._sources.pop(name, None)
        self._weights.pop(name, None)
        self._computed.discard(name)
        self._cut.discard(name)


def _type_of(tensor: TensorInfo | None, declared: Type) -> Type:
    """TensorRT's type, with the declared names for its dynamic extents."""
    if tensor is None or tensor.shape is None:
        return UNKNOWN
    names = declared[1] if len(declared[1] or ()) == len(tensor.shape) else None
    return tensor.dtype.onnx_type, tuple(
        extent if extent >= 0 else name if isinstance(name, bytes) else None
        for extent, name in zip(tensor.shape, names or [None] * len(tensor.shape))
    )
