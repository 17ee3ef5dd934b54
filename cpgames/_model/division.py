"""The part of `Model` that divides a graph into connected regions with sizes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from cpgames._base.errors import InputError
from cpgames._base.keywords import checked_keywords
from cpgames._model.arrays import Array
from cpgames._model.constraints import FALSE, TRUE, Clause, Connected, Linear
from cpgames._model.core import ModelCore, When
from cpgames._model.expressions import Int, Operand, Sum, Truth, operand
from cpgames._model.integers import Integer
from cpgames._model.paths import Arcs, Node, read_arcs, simple_arcs
from cpgames._model.stating import StatingStore
from cpgames._model.store import hashable, listed

ByNode: TypeAlias = Array[Any] | Mapping[Any, Any]

_MOST_COUNTED_IN_UNARY = 16  # a sum of two such counts takes the square of this in clauses


@checked_keywords
class Division(ModelCore):
    def regions(
        self,
        joined: Array[Any] | Arcs[Node],
        size: Operand | Array[Any] | Mapping[Node, Operand] | None = None,
        *,
        active: Array[Any] | Mapping[Node, Truth] | None = None,
        seeds: Iterable[Node] | None = None,
        when: When = None,
        says: str | None = None,
    ) -> None:
        """The nodes fall into connected regions, and each node's `size` counts the nodes of its region.

        `joined` maps each pair of neighbours to a condition that is true exactly when they are in one region.
        Or it is an array, whose side-by-side cells are in one region exactly when they are equal.
        `size` is one for all nodes, an array, or a dict that may leave nodes out. A node whose `active`
        condition is false is in no region, and its size and its pairs are free. With `seeds`, there is one
        region for each of those nodes, which holds it and no other seed. The nodes are an array's cells, or
        else those of the pairs and of `active`. The smaller the largest size can be, the faster it solves.

        >>> import cpgames
        >>> model = cpgames.Model()
        >>> cell = model.ints((2, 2), 1, 4)
        >>> model.regions(cell, size=cell)
        >>> cpgames.count(model).count
        5
        """
        store = self._store
        guard, part = store.guard(when), store.part(says)
        conditions = {} if active is None else _by_node(active, "active")
        sizes = _by_node(size, "size") if isinstance(size, Array | Mapping) else {}
        starts = None if seeds is None else [hashable(seed, "seeds") for seed in listed(seeds, "seeds")]
        nodes: list[Any]
        if isinstance(joined, Array):
            pairs = {(a, b): joined[a] == joined[b] for a, b in joined.pairs()}
            nodes, links = read_arcs(store, pairs, dict(joined.items()), "joined")
        else:
            arcs: Arcs[Any] = joined
            ends, links = read_arcs(store, arcs, None, "joined")
            nodes = list(dict.fromkeys([*conditions, *ends]))
        number = {node: index for index, node in enumerate(nodes)}
        for field, named in (("active", conditions), ("size", sizes), ("seeds", starts or ())):
            for node in named:
                if node not in number:
                    raise InputError(f"{field}: {node!r} is not one of the nodes")
        if size is not None and not isinstance(size, Array | Mapping):
            sizes = dict.fromkeys(nodes, size)

        graph = _Graph(store, store.literals([conditions.get(x, True) for x in nodes], "active"), guard, part)
        for a, b, literal in links:
            graph.link(number[a], number[b], literal, may_cut=not isinstance(joined, Array))
        counts = {number[node]: graph.size(number[node], each) for node, each in sizes.items()}
        if starts is None:
            _as_trees(graph, counts)
        else:
            _round_seeds(graph, counts, [number[seed] for seed in dict.fromkeys(starts)])


def _by_node(values: ByNode, field: str) -> dict[Any, Any]:
    if not isinstance(values, Array | Mapping):
        raise InputError(f"{field}: expected an array, or a dict by node, got {values!r}")
    return dict(values.items())


class _Graph:
    """Numbered nodes, and the means to state one part over them. Its helpers are unnamed, so never answers."""

    def __init__(
        self, store: StatingStore, active: tuple[int, ...], when: tuple[int, ...], part: int
    ) -> None:
        self.store, self.active, self.when, self.part = store, active, when, part
        self.links: list[tuple[int, int, int]] = []
        """Each literal is true where both nodes are active and joined."""
        self.around: list[list[tuple[int, int]]] = [[] for _ in active]
        self.borders: list[tuple[int, int, int]] = []
        """Pairs that only the condition keeps apart, so that a way round could still join them."""

    def link(self, a: int, b: int, joined: int, may_cut: bool) -> None:
        literal = self.store.all_of([joined, self.active[a], self.active[b]])
        if may_cut:
            self.borders.append((a, b, joined))
        if literal != FALSE and a != b:
            self.links.append((a, b, literal))
            self.around[a].append((b, literal))
            self.around[b].append((a, literal))

    def size(self, node: int, given: Operand) -> Int:
        store = self.store
        (number,) = store._integers(
            [operand(given, "size")], "size", self.guard(self.active[node]), self.part
        )
        domain = store.integers[number].domain
        return Int(store.owner, number, "size", domain[0][0], domain[-1][1])

    def integer(self, low: int, high: int, encoding: Any = None) -> Int:
        number = self.store._new_integer(Integer(((low, high),), encoding=encoding))
        return Int(self.store.owner, number, "helper", low, high)

    def guard(self, *literals: int) -> tuple[int, ...]:
        return (*self.when, *(literal for literal in literals if literal != TRUE))

    def require(self, condition: Truth, *when: int) -> None:
        if FALSE not in when:
            self.store.require(condition, self.guard(*when), self.part)

    def clause(self, *literals: int) -> None:
        if TRUE not in literals:
            self.store.add(Clause(literals, when=self.when, part=self.part))

    def one_if_active(self, node: int, literals: Iterable[int]) -> None:
        self.store.add(Linear((-self.active[node], *literals), 1, 1, when=self.when, part=self.part))

    def spread(self, sizes: dict[int, Int], most: int) -> list[Int]:
        """A size for every node, the same throughout a region."""
        every = [sizes[x] if x in sizes else self.integer(1, most) for x in range(len(self.active))]
        for a, b, literal in self.links:
            if every[a]._number != every[b]._number:
                self.require(every[a] == every[b], literal)
        return every


def _as_trees(graph: _Graph, given: dict[int, Int]) -> None:
    """Each region is a tree that adds up its nodes. All of them bear the number of the root, which is the first."""
    store, total = graph.store, len(graph.active)
    most = max(1, min(total, max((given[x].high if x in given else total for x in range(total)), default=1)))
    sizes = graph.spread(given, most)
    counting = "order" if most <= _MOST_COUNTED_IN_UNARY else "log"
    label = [graph.integer(0, node, "log") for node in range(total)]
    below = [graph.integer(1, most, counting) for _ in range(total)]
    parents: list[list[int]] = [[] for _ in range(total)]
    handed_up: list[list[Int]] = [[] for _ in range(total)]
    for a, b, literal in graph.links:
        graph.require(label[a] == label[b], literal)
        up, down = store.new(), store.new()
        graph.clause(-up, -down)
        for child, parent, chosen in ((a, b, up), (b, a, down)):
            count = graph.integer(0, most - 1, counting)
            graph.clause(-chosen, literal)
            graph.require(count == below[child], chosen)
            graph.require(count <= 0, -chosen)
            parents[child].append(chosen)
            handed_up[parent].append(count)
    for a, b, joined in graph.borders:
        graph.require(label[a] != label[b], -joined, graph.active[a], graph.active[b])
    for node, active in enumerate(graph.active):
        root = store.new()
        graph.one_if_active(node, [root, *parents[node]])
        graph.require(below[node] == 1 + sum(handed_up[node]))
        graph.require(below[node] <= sizes[node], active)
        graph.require(below[node] >= sizes[node], root)
        graph.require(label[node] >= node, root)
        # The rest follows, but a solver would find it only by search.
        graph.require(label[node] < node, -root, active)
        graph.require(sizes[node] <= 1, active, *(-literal for _, literal in graph.around[node]))
        for other, literal in graph.around[node]:
            graph.require(sizes[node] > 1, literal)
            if other < node:
                graph.clause(-root, -literal)


def _round_seeds(graph: _Graph, given: dict[int, Int], seeds: list[int]) -> None:
    """Each seed has a Boolean for each node within its reach. Those that are true are connected and counted."""
    store, total = graph.store, len(graph.active)
    sizes = given if given.keys() <= set(seeds) else dict(enumerate(graph.spread(given, total)))
    owners: list[dict[int, int]] = [{} for _ in range(total)]
    for seed in seeds:
        area = _within_reach(graph, seed, given[seed].high if seed in given else total, set(seeds))
        mine = {node: TRUE if node == seed else store.new() for node in area}
        place = {node: index for index, node in enumerate(area)}
        inner = []
        for node, inside in mine.items():
            owners[node][seed] = inside
            for other, literal in graph.around[node]:
                graph.clause(-inside, -literal, mine.get(other, FALSE))
                if place[node] < place.get(other, -1):
                    graph.clause(-inside, -mine[other], literal)
                    inner.append((place[node], place[other], TRUE))
        store.add(
            Connected(tuple(mine.values()), simple_arcs(store, inner), when=graph.when, part=graph.part)
        )
        if seed in sizes:
            size = sizes[seed]
            count = sum(map(store.wrap, mine.values()), Sum(()))
            graph.require(count == (size.low if size.low == size.high else size))
    for node in range(total):
        graph.one_if_active(node, owners[node].values())
    for a, b, joined in graph.borders:
        for seed in sorted(owners[a].keys() & owners[b].keys()):
            graph.clause(-owners[a][seed], -owners[b][seed], joined)


def _within_reach(graph: _Graph, seed: int, size: int, seeds: set[int]) -> list[int]:
    distance, reached = {seed: 0}, [seed]
    for node in graph.store.budget.watching(reached):
        for other, _ in graph.around[node] if distance[node] + 1 < size else ():
            if other not in distance and other not in seeds:
                distance[other] = distance[node] + 1
                reached.append(other)
    return reached
