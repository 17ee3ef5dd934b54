"""A model as a backend sees it: constraints over numbered variables, and which of them are the answer."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from cpgames._model.constraints import AnyConstraint, Assignment, Clause, Linear


class Problem:
    def __init__(self, size: int, constraints: Sequence[AnyConstraint], answers: Sequence[int]) -> None:
        self.size, self.constraints, self.answers = size, constraints, answers

    def given(self, literals: Iterable[int]) -> "Problem":
        """The same problem with these literals true."""
        return Problem(self.size, [*(Clause((each,)) for each in literals), *self.constraints], self.answers)

    def blocking(self, true: Assignment) -> list[int]:
        """A clause that rules out this assignment's answer, and no other solution."""
        return [-literal for literal in sorted(self._telling.intersection(true))]

    @cached_property
    def _telling(self) -> frozenset[int]:
        """The literals that tell answers apart.

        Where exactly k of a group are true, the true ones imply the false ones, which keeps clauses short.
        """
        answers = set(self.answers)
        implied: set[int] = set()
        for each in [each for each in self.constraints if type(each) is not Clause]:
            if isinstance(each, Linear) and each.low is not None and each.low == each.high:
                plain = not each.when and each.weights is None
                if plain and answers.issuperset(each.literals):
                    implied.update(each.literals)
            elif each._is_native:
                implied.update(*each.one_hot_groups())  # type: ignore[union-attr]
        return frozenset([*answers, *(-variable for variable in answers - implied)])
