"""The Boolean constraints that integers turn into."""

from collections.abc import Iterable, Sequence

from cpgames._base.budget import Budget
from cpgames._base.limits import check_limit
from cpgames._model.constraints import FALSE, TRUE, AnyConstraint, Clause, Defined

Guard = tuple[int, ...]

_CHECK_EVERY = 4096


class Writer:
    def __init__(self, size: int, budget: Budget, keeps_parts: bool) -> None:
        """Without `keeps_parts` a clause is plain, which is quicker to make and to load."""
        self.size, self.budget, self._keeps_parts = size, budget, keeps_parts
        self._next_check = _CHECK_EVERY
        self.constraints: list[AnyConstraint] = []
        self.part: int | None = None
        """Of the constraint in hand."""

    def new(self) -> int:
        self.size += 1
        return self.size

    def add(self, constraint: AnyConstraint) -> None:
        self.constraints.append(constraint)
        if len(self.constraints) > self._next_check:
            self._check()

    def clauses(self, clauses: Iterable[Guard], when: Guard) -> None:
        """A modest number that say some of the constraint in hand."""
        if self._keeps_parts:
            for each in clauses:
                self.clause(each, when)
            return
        unless = tuple([-each for each in when])
        self.constraints += [
            Clause(tuple([x for x in each if x != FALSE]) + unless if FALSE in each else each + unless)
            for each in clauses
            if TRUE not in each
        ]
        if len(self.constraints) > self._next_check:
            self._check()

    def pairs(
        self, first: Sequence[int], second: Sequence[int], places: Iterable[tuple[int, int]], when: Guard
    ) -> None:
        """Plain clauses of one literal from each list, by their places. At place -1 both lists have `FALSE`."""
        unless = tuple([-each for each in when])
        self.constraints += [
            Clause(((first[i], second[j]) if i != -1 != j else _open((first[i], second[j]))) + unless)
            for i, j in places
        ]
        if len(self.constraints) > self._next_check:
            self._check()

    def _check(self) -> None:
        self.budget.check()
        check_limit("clauses", len(self.constraints), "the integers' formula")
        self._next_check = len(self.constraints) + _CHECK_EVERY

    def clause(self, literals: Guard, when: Guard) -> None:
        """One that says some of the constraint in hand."""
        if TRUE not in literals:
            self.add(Clause(_open(literals), when=when, part=self.part))

    def define(self, *literals: int) -> None:
        """A clause that only ties helpers to what they stand for, and so always holds."""
        if TRUE not in literals:
            self.add(Clause(_open(literals)))

    def any_of(self, literals: Iterable[int]) -> int:
        open_ones = _open(tuple(literals))
        if TRUE in open_ones or len(open_ones) < 2:
            return TRUE if TRUE in open_ones else open_ones[0] if open_ones else FALSE
        self.add(Defined(helper := self.new(), Clause(open_ones)))
        return helper

    def all_of(self, literals: Sequence[int]) -> int:
        return -self.any_of([-literal for literal in literals])


def _open(literals: Guard) -> Guard:
    return tuple([each for each in literals if each != FALSE]) if FALSE in literals else literals
