"""The order constraint: conditional precedences with no cycle."""

from collections.abc import Iterable
from typing import Generic

from cpgames._base.errors import InputError
from cpgames._model.constraints import TRUE, Clause, Order
from cpgames._model.expressions import Int
from cpgames._model.paths import Arcs, Node, read_arcs, simple_arcs
from cpgames._model.stating import StatingStore
from cpgames._model.store import hashable
from cpgames._model.values import Values


class Ordering(Generic[Node]):
    """An order in a model, as `Model.order` returns it.

    A node's step is 1 if nothing precedes it, else 1 more than the highest step among those that do.
    """

    def __init__(self, store: StatingStore, nodes: list[Node], order: Order) -> None:
        self._store, self._order = store, order
        self._number = {node: number for number, node in enumerate(nodes)}
        self._reaches: list[list[int]] = []

    def steps(self, values: Values) -> dict[Node, int]:
        """Each node's step in one assignment. This adds nothing to the model."""
        steps = self._order.steps(values._true)
        if steps is None:
            raise InputError("steps: the precedences form a cycle in this assignment")
        return dict(zip(self._number, steps, strict=True))

    def step(self, node: Node) -> Int:
        """A node's step as an integer for use in other constraints. It costs arcs x nodes helpers, once."""
        if hashable(node, "step") not in self._number:
            raise InputError(f"step: {node!r} is not one of the nodes")
        return self._store.add_ladder(
            f"step of {node}", [level[self._number[node]] for level in self._levels()]
        )

    def _levels(self) -> list[list[int]]:
        """`levels[k][node]`: some chain of k + 1 nodes ends at the node."""
        store, size = self._store, self._order.size
        if not self._reaches:
            self._reaches.append([TRUE] * size)
            for _ in range(1, size):
                ways: list[list[int]] = [[] for _ in range(size)]
                for before, after, literal in self._order.arcs:
                    ways[after].append(store.all_of([literal, self._reaches[-1][before]]))
                self._reaches.append([store.any_of(each) for each in ways])
        return self._reaches


def add_order(
    store: StatingStore,
    precedences: Arcs[Node],
    nodes: Iterable[Node] | None,
    when: tuple[int, ...],
    part: int,
) -> Ordering[Node]:
    known, triples = read_arcs(store, precedences, nodes, "precedences")
    number = {node: index for index, node in enumerate(known)}
    arcs = [(number[before], number[after], literal) for before, after, literal in triples]
    for before, after, literal in arcs:
        if before == after:
            store.add(Clause((-literal,), when=when, part=part))
    order = Order(len(known), simple_arcs(store, arcs), when=when, part=part)
    store.add(order)
    return Ordering(store, known, order)
