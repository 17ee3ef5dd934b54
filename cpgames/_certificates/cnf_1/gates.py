"""Literals that are defined by other literals, up to sums in binary digits."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Rules

Term = tuple[int, int]
"""A weight, and the literal that adds it."""


class Gates:
    """Each new literal has just one value for any values of its inputs, so no gate rules anything out."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._steps = rules, 0
        self._known: dict[tuple[int, ...], int] = {}

    def step(self) -> None:
        """For loops that may add nothing, and must still see the deadline."""
        self._steps += 1
        if not self._steps % 1024:
            self._rules.watch(len(self._rules.constraints))

    def clause(self, *literals: int, when: Iterable[int] = ()) -> None:
        self.step()
        if TRUE not in literals:
            self._rules.clause(*(each for each in literals if each != FALSE), when=when)

    def tie(self, a: int, b: int, when: Sequence[int] = ()) -> None:
        self.clause(-a, b, when=when)
        self.clause(a, -b, when=when)

    def any_of(self, literals: Iterable[int]) -> int:
        self.step()
        key = tuple(sorted(set(literals)))
        if key not in self._known:
            self._known[key] = self._rules.any_of(key)
        return self._known[key]

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of(-each for each in literals)

    def between(self, digits: Sequence[int], low: int, high: int) -> int:
        """The number with these binary digits, lowest first, lies in `low`..`high`."""
        return self.all_of([self._at_most(digits, high), -self._at_most(digits, low - 1)])

    def sum_between(self, terms: Iterable[Term], low: int, high: int) -> int:
        columns: list[deque[int]] = []
        for weight, literal in terms:
            if weight < 0:  # w * x is w - w * ~x
                low, high, weight, literal = low - weight, high - weight, -weight, -literal
            columns += (deque() for _ in range(len(columns), weight.bit_length()))
            for place in range(weight.bit_length()):
                self.step()
                if weight >> place & 1:
                    columns[place].append(literal)
        return self.between(self._added(columns), low, high)

    def _at_most(self, digits: Sequence[int], bound: int) -> int:
        if not 0 <= bound < 2 ** len(digits):
            return FALSE if bound < 0 else TRUE
        so_far = TRUE
        for place, digit in enumerate(digits):
            so_far = (self.any_of if bound >> place & 1 else self.all_of)([-digit, so_far])
        return so_far

    def _added(self, columns: list[deque[int]]) -> list[int]:
        """The digits of a sum, where each literal in column `k` adds 2 to the `k`."""
        digits: list[int] = []
        carries: list[int] = []
        while len(digits) < len(columns) or carries:
            column = columns[len(digits)] if len(digits) < len(columns) else deque()
            column += carries
            carries = []
            while len(column) > 1:
                digit, carry = self._adder(
                    column.popleft(), column.popleft(), column.popleft() if column else FALSE
                )
                column.append(digit)
                carries.append(carry)
            digits.append(column[0] if column else FALSE)
        return digits

    def _adder(self, *three: int) -> tuple[int, int]:
        digit, carry = self._rules.new(), self._rules.new()
        for values in product((False, True), repeat=3):
            others = (-each if value else each for each, value in zip(three, values, strict=True))
            self.clause(*others, digit if sum(values) % 2 else -digit)
        for a, b in combinations(three, 2):
            self.clause(-a, -b, carry)
            self.clause(a, b, -carry)
        return digit, carry
