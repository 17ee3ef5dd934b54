"""Sums over wide integers, restated over their binary digits.

An integer enters a sum with one term for each value: either literals of which at most one is true, or "at least"
literals of equal weight. A few digits say as much.
"""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cached_property
from itertools import product

from cpgames._encodings.cnf import Cnf
from cpgames._model.constraints import AnyConstraint, Linear

WIDE = 32
"""With more values than this, an integer's digits serve a sum better than its values do."""
_LIGHT, _MOST_LIGHT_TERMS = 8, 2_000  # a short, light sum propagates better if it is not put in digits

Terms = tuple[tuple[int, int], ...]


class Digits:
    """Defines the digits of each integer in one formula, once."""

    def __init__(self, cnf: Cnf, constraints: Sequence[AnyConstraint]) -> None:
        self._cnf, self._constraints = cnf, constraints
        self._known: dict[Terms | tuple[int, ...], list[int]] = {}

    def restated(self, linear: Linear) -> Linear:
        exclusive: dict[int, list[tuple[int, int]]] = defaultdict(list)
        by_weight: dict[int, list[int]] = defaultdict(list)
        for weight, literal in linear.terms():
            if literal in self._group_of:
                exclusive[self._group_of[literal]].append((weight, literal))
            else:
                by_weight[weight].append(literal)
        guard, self._cnf._when = self._cnf._when, ()  # other sums use the same digits
        terms: list[tuple[int, int]] = []
        for group in exclusive.values():
            terms += self._exclusive_terms(group) if len(group) > WIDE else group
        unit = math.gcd(*linear.weights or ())
        for weight, alike in by_weight.items():
            if len(alike) > (WIDE if abs(weight) > _LIGHT * unit else _MOST_LIGHT_TERMS):
                terms += [(weight << place, digit) for place, digit in enumerate(self._count(tuple(alike)))]
            else:
                terms += [(weight, literal) for literal in alike]
        self._cnf._when = guard
        if len(terms) == len(linear.literals):
            return linear
        literals, weights = tuple(each for _, each in terms), tuple(weight for weight, _ in terms)
        return Linear(literals, linear.low, linear.high, weights)

    @cached_property
    def _group_of(self) -> dict[int, int]:
        """Literals with the same number exclude each other in every solution."""
        return {
            literal: number
            for number, each in enumerate(self._constraints)
            if isinstance(each, Linear) and each.high == 1 and each.weights is None and not each.when
            if len(each.literals) > WIDE
            for literal in each.literals
        }

    def _exclusive_terms(self, group: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        merged: dict[int, int] = {}
        for weight, literal in group:
            merged[literal] = merged.get(literal, 0) + weight
        terms = []
        for sign in (1, -1):
            side = [(sign * weight, literal) for literal, weight in merged.items() if sign * weight > 0]
            unit = math.gcd(*(weight for weight, _ in side))
            digits = self._value(tuple((weight // unit, literal) for weight, literal in side))
            terms += [(sign * unit << place, digit) for place, digit in enumerate(digits)]
        return terms

    def _value(self, values: Terms) -> list[int]:
        """The digits, lowest first, of the value whose literal is true, or of 0."""
        if values not in self._known:
            cnf = self._cnf
            width = max((value for value, _ in values), default=0).bit_length()
            self._known[values] = [cnf.new() for _ in range(width)]
            for place, digit in enumerate(self._known[values]):
                having = [literal for value, literal in values if value >> place & 1]
                cnf.add([-digit, *having])
                cnf.extend([(digit, -literal) for literal in having])
        return self._known[values]

    def _count(self, literals: tuple[int, ...]) -> list[int]:
        """The digits, lowest first, of the number of true literals."""
        if literals not in self._known:
            digits = self._known[literals] = []
            column = deque(literals)
            while column:
                carries: deque[int] = deque()
                while len(column) > 1:
                    total, carry = self._adder([column.popleft() for _ in range(min(3, len(column)))])
                    column.append(total)
                    carries.append(carry)
                digits.append(column[0])
                column = carries
        return self._known[literals]

    def _adder(self, inputs: list[int]) -> tuple[int, int]:
        total, carry = self._cnf.new(), self._cnf.new()
        for values in product((0, 1), repeat=len(inputs)):
            unless = [-each if value else each for each, value in zip(inputs, values, strict=True)]
            self._cnf.add([*unless, total if sum(values) % 2 else -total])
            self._cnf.add([*unless, carry if sum(values) > 1 else -carry])
        return total, carry
