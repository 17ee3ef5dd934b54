"""The formula under construction."""

from collections.abc import Sequence
from itertools import combinations

from cpgames._certificates.cnf_1.rules import TRUE, Watch

_MOST_PAIRWISE = 12


class Cnf:
    """Each clause that is added binds only while the literals of `when` are true."""

    def __init__(self, size: int, watch: Watch) -> None:
        self.size, self._watch = size, watch
        self.clauses: list[Sequence[int]] = [(TRUE,)]
        self.when: Sequence[int] = ()

    def new(self) -> int:
        self.size += 1
        return self.size

    def add(self, *literals: int) -> None:
        self.clauses.append((*literals, *(-each for each in self.when)) if self.when else literals)
        if not len(self.clauses) % 16_384:
            self._watch(len(self.clauses))

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= _MOST_PAIRWISE:
            for a, b in combinations(literals, 2):
                self.add(-a, -b)
            return
        seen = literals[0]
        for literal in literals[1:]:
            seen_now = self.new()
            self.add(-seen, -literal)
            self.add(-seen, seen_now)
            self.add(-literal, seen_now)
            seen = seen_now
