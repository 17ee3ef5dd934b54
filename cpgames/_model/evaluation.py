"""Judging a model where only some of its variables have values."""

from collections.abc import Iterable

from cpgames._model.constraints import Defined, Positions
from cpgames._model.integers import Compared, Computed, Equals, IntegerConstraint, Stated, is_met
from cpgames._model.store import Store


class Known:
    """The true literals and the integers' values that are given, and those of each helper that they decide."""

    def __init__(self, store: Store, true: set[int], numbers: dict[int, int]) -> None:
        self.true, self.numbers, self._store = true, numbers, store
        for each in store.constraints:
            if isinstance(each, Defined) and self._has(each.body.literals):
                true.add(each.literal if each.body.satisfied(true) else -each.literal)
            elif isinstance(each, Positions) and self.decides(each.circuit):
                active = true.issuperset(each.when)
                true.update(each.true_marks(true) if active else [-mark for _, _, mark in each.marks])
            elif isinstance(each, Equals | Compared) and self._has_numbers(each.reads()):
                true.add(each.literal if each.is_met({each.literal}, numbers) else -each.literal)
            elif isinstance(each, Computed) and self._has_numbers(each.integers):
                numbers[each.target] = each.result(numbers)

    def decides(self, constraint: Stated) -> bool:
        integers = constraint.reads() if isinstance(constraint, IntegerConstraint) else ()
        return self._has(constraint.scope()) and self._has(constraint.when) and self._has_numbers(integers)

    def meets(self, constraint: Stated) -> bool:
        return is_met(constraint, self.true, self.numbers)

    def _has(self, literals: Iterable[int]) -> bool:
        return all(literal in self.true or -literal in self.true for literal in literals)

    def _has_numbers(self, integers: Iterable[int]) -> bool:
        for number in integers:
            if number not in self.numbers:
                integer = self._store.integers[number]
                if integer.literal is not None and self._has([integer.literal]):
                    self.numbers[number] = int(integer.literal in self.true)
                elif integer.domain[0][0] == integer.domain[-1][1]:
                    self.numbers[number] = integer.domain[0][0]
                else:
                    return False
        return True
