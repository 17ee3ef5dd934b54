"""Rewrite the constraints beside a path so that counting all their solutions counts each answer once.

The count is of the values that the `counted` variables can take. Three moves leave it as it is: a variable
that the counted ones decide may join them, or leave them, and one that is not counted may be eliminated.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from cpgames._base.budget import Budget
from cpgames._methods.frontier.sums import Sum
from cpgames._methods.frontier.truth_tables import TruthTable, joined, table_of

Rule = TruthTable | Sum
"""A sum stays one only if it is too long for a table."""

_TABLE_SIZES = (6, 10, 14)  # variables; the cheapest eliminations go first


class Projection:
    def __init__(self, sums: Iterable[Sum], counted: set[int], budget: Budget) -> None:
        self.counted = counted
        self.rules: dict[int, Rule] = {}
        self._budget = budget
        self._readers: dict[int, set[int]] = defaultdict(set)
        self._added = 0
        for each in sums:
            budget.check()
            self._add(each if len(each.variables) > _TABLE_SIZES[-1] else table_of(each))

    @property
    def variables(self) -> set[int]:
        return {variable for variable, readers in self._readers.items() if readers}

    def count_the_decided(self) -> None:
        """Count each variable that the counted ones are seen to decide."""
        waiting = self.variables - self.counted
        while waiting:
            self._budget.check()
            variable = waiting.pop()
            rules = [self.rules[number] for number in self._readers[variable]]
            tables = [rule for rule in rules if isinstance(rule, TruthTable)]
            if any(rule.decides(variable, self.counted) for rule in rules) or (
                _size(tables) <= _TABLE_SIZES[-1]
                and tables
                and joined(tables).decides(variable, self.counted)
            ):
                self.counted.add(variable)
                waiting.update(each for rule in rules for each in rule.variables if each not in self.counted)

    def eliminate(self, kept: Collection[int]) -> None:
        """Take out as many variables as small tables allow, apart from those `kept`."""
        for size in _TABLE_SIZES:
            while sum(self._eliminate(each, size) for each in sorted(self.variables.difference(kept))[::-1]):
                pass

    def _eliminate(self, variable: int, size: int) -> bool:
        self._budget.check()
        numbers = list(self._readers[variable])
        tables = [rule for number in numbers if isinstance(rule := self.rules[number], TruthTable)]
        if not tables or len(tables) < len(numbers) or _size(tables) > size:
            return False
        table = joined(tables)
        if variable in self.counted and not table.decides(variable, self.counted):
            return False
        self.counted.discard(variable)
        for number in numbers:
            for each in self.rules.pop(number).variables:
                self._readers[each].remove(number)
        self._add(table.for_some([variable]))
        return True

    def _add(self, rule: Rule) -> None:
        if isinstance(rule, TruthTable) and (rule := rule.trimmed()) == ((), 1):
            return
        self._added += 1
        self.rules[self._added] = rule
        for variable in rule.variables:
            self._readers[variable].add(self._added)


def _size(tables: Iterable[TruthTable]) -> int:
    return len({variable for table in tables for variable in table.variables})
