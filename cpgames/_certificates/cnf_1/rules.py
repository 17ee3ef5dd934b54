"""A puzzle's rules as constraints, spelt as in a saved model of format 1.

A literal is a non-zero integer as in DIMACS, and variable 1 is always true.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

TRUE, FALSE = 1, -1

Json = dict[str, Any]
Arc = tuple[int, int, int]
"""From a node, to a node, and the literal that chooses the arc."""
Watch = Callable[[int], None]
"""Called often with the formula's size so far. It raises to stop the work."""


class Rules:
    def __init__(self, watch: Watch) -> None:
        self.size = TRUE
        self.constraints: list[Json] = []
        self.answers: list[int] = []
        self.clues: list[int] = []
        self.watch = watch

    def new(self) -> int:
        self.size += 1
        if not self.size % 1024:
            self.watch(self.size)
        return self.size

    def answer(self) -> int:
        """A new variable that tells solutions apart."""
        self.answers.append(self.new())
        return self.size

    def add(self, sort: str, when: Iterable[int] = (), **fields: Any) -> Json:
        self.constraints.append({"type": sort, "when": [each for each in when if each != TRUE], **fields})
        if not len(self.constraints) % 1024:
            self.watch(len(self.constraints))
        return self.constraints[-1]

    def clause(self, *literals: int, when: Iterable[int] = ()) -> None:
        self.add("clause", when, literals=literals)

    def exactly(self, count: int, literals: Iterable[int]) -> None:
        self.add("linear", literals=list(literals), low=count, high=count)

    def at_most(self, count: int, literals: Iterable[int], when: Iterable[int] = ()) -> None:
        self.add("linear", when, literals=list(literals), high=count)

    def any_of(self, literals: Iterable[int]) -> int:
        open_ones = [literal for literal in literals if literal != FALSE]
        if TRUE in open_ones:
            return TRUE
        if len(open_ones) < 2:
            return open_ones[0] if open_ones else FALSE
        helper = self.new()
        self.add("defined", literal=helper, body={"type": "clause", "literals": open_ones})
        return helper

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of(-literal for literal in literals)

    def order(self, size: int, arcs: Sequence[Arc]) -> None:
        """The chosen arcs form no cycle."""
        for before, after, literal in arcs:
            if before == after:
                self.clause(-literal)
        self.add("order", size=size, arcs=self._simple(arcs))

    def path(self, visited: list[int], arcs: list[Arc], start: int | None, end: int | None) -> Json:
        """An open path, as a circuit through node 0, which has no arcs yet."""

        def ends(fixed: int | None, side: int) -> list[tuple[int, int]]:
            if fixed is not None:
                return [(fixed, TRUE)]
            unused = [[literal] for literal in visited]
            for arc in arcs:
                unused[arc[side]].append(-arc[2])
            return [(node, self.all_of(unused[node])) for node in range(1, len(visited))]

        firsts = [(0, node, literal) for node, literal in ends(start, 1)]
        lasts = [(node, 0, literal) for node, literal in ends(end, 0)]
        return self.circuit(visited, arcs + firsts + lasts)

    def circuit(self, visited: list[int], arcs: list[Arc]) -> Json:
        """One cycle through node 0 and each node whose `visited` literal is true."""
        entering, leaving = defaultdict(list), defaultdict(list)
        for tail, head, literal in arcs:
            leaving[tail].append(literal)
            entering[head].append(literal)
        for node, on_path in enumerate(visited):
            for side in (entering, leaving):
                self.exactly(1, side[node] + ([] if on_path == TRUE else [-on_path]))
        for tail, head, literal in arcs:
            if tail == head:  # only node 0 may be a cycle by itself, and then there is no other
                for other in visited[1:] if tail == 0 else [TRUE]:
                    self.clause(-literal, -other)
        return self.add("circuit", size=len(visited), arcs=self._simple(arcs), visited=visited)

    def _simple(self, arcs: Iterable[Arc]) -> list[Arc]:
        """Without loops, and with one literal for parallel arcs."""
        parallel = defaultdict(list)
        for tail, head, literal in arcs:
            if tail != head and literal != FALSE:
                parallel[tail, head].append(literal)
        return [(tail, head, self.any_of(literals)) for (tail, head), literals in parallel.items()]
