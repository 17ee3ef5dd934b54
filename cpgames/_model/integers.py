"""Integers, and the constraints on them, as plain data that can evaluate itself.

An integer goes by its place in the model's list. A constraint with no `part` defines a helper.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

import msgspec

from cpgames._model.constraints import AnyConstraint, Assignment, Constraint
from cpgames._model.domains import Domain

Numbers = Mapping[int, int]
"""Integers' values."""
Operator = Literal["sum", "product", "maximum", "minimum", "quotient", "element"]


class Integer(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    domain: Domain
    literal: int | None = None
    """For one that only counts a condition as 0 or 1: that condition."""
    encoding: str | None = None
    """Where the user has chosen one for it."""


class IntegerConstraint(Constraint, frozen=True):
    def scope(self) -> Iterable[int]:
        return ()

    def reads(self) -> Sequence[int]:
        """Its integers."""
        raise NotImplementedError

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        """Whether it holds, leaving `when` aside."""
        raise NotImplementedError


class Total(IntegerConstraint, frozen=True):
    """The weighted integers add up to `low`..`high`, or with `outside` to anything else."""

    integers: tuple[int, ...]
    weights: tuple[int, ...]
    low: int | None = None
    high: int | None = None
    outside: bool = False

    def reads(self) -> Sequence[int]:
        return self.integers

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        total = sum(
            [weight * numbers[each] for weight, each in zip(self.weights, self.integers, strict=True)]
        )
        return (
            (self.low is None or self.low <= total) and (self.high is None or total <= self.high)
        ) != self.outside


class Compared(IntegerConstraint, frozen=True):
    """`literal` is a helper that is true exactly when `body` is met."""

    literal: int
    body: Total

    def scope(self) -> Iterable[int]:
        return (self.literal,)

    def reads(self) -> Sequence[int]:
        return self.body.integers

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        return (self.literal in true) == self.body.is_met(true, numbers)


class Equals(IntegerConstraint, frozen=True):
    """`literal` is a helper that is true exactly when `integer` has the `value`."""

    literal: int
    integer: int
    value: int

    def scope(self) -> Iterable[int]:
        return (self.literal,)

    def reads(self) -> Sequence[int]:
        return (self.integer,)

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        return (self.literal in true) == (numbers[self.integer] == self.value)


class Computed(IntegerConstraint, frozen=True):
    """`target` is a helper that has the value of an operator on the `integers`.

    A sum has `weights` and adds `constant`. A quotient divides by `constant`, rounding down. An element's first
    integer is a place among the others; where it is none, the first of them stands in.
    """

    target: int
    operator: Operator
    integers: tuple[int, ...]
    weights: tuple[int, ...] = ()
    constant: int = 0

    def reads(self) -> Sequence[int]:
        return (self.target, *self.integers)

    def result(self, numbers: Numbers) -> int:
        values = [numbers[each] for each in self.integers]
        if self.operator == "sum":
            return self.constant + sum(map(int.__mul__, self.weights, values))
        if self.operator == "element":
            return values[1 + values[0] if 0 <= values[0] < len(values) - 1 else 1]
        return apply(self.operator, values, self.constant)

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        return numbers[self.target] == self.result(numbers)

    def as_total(self) -> Total:
        """Of a sum or a quotient."""
        if self.operator == "sum":
            return Total((*self.integers, self.target), (*self.weights, -1), -self.constant, -self.constant)
        low, high = (0, self.constant - 1) if self.constant > 0 else (self.constant + 1, 0)
        return Total((*self.integers, self.target), (1, -self.constant), low, high)


def apply(operator: str, values: Sequence[int], constant: int) -> int:
    if operator in ("quotient", "remainder"):
        return divmod(values[0], constant)[operator == "remainder"]
    return (
        math.prod(values) if operator == "product" else max(values) if operator == "maximum" else min(values)
    )


class Distinct(IntegerConstraint, frozen=True):
    integers: tuple[int, ...]

    family: ClassVar[str | None] = "all_different"

    def reads(self) -> Sequence[int]:
        return self.integers

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        return len({numbers[each] for each in self.integers}) == len(self.integers)


class Rows(IntegerConstraint, frozen=True):
    """The integers have the values of one of the rows."""

    integers: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...]

    family: ClassVar[str | None] = "table"

    def reads(self) -> Sequence[int]:
        return self.integers

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        return tuple(numbers[each] for each in self.integers) in self.rows


class Automaton(IntegerConstraint, frozen=True):
    """From state 0, some `moves` read the integers in turn and end in an `accepting` state."""

    integers: tuple[int, ...]
    moves: tuple[tuple[int, int, int], ...]
    """Each is a state, the value read, and the next state."""
    accepting: tuple[int, ...]

    family: ClassVar[str | None] = "transitions"

    def reads(self) -> Sequence[int]:
        return self.integers

    def following(self) -> dict[int, list[tuple[int, int]]]:
        found: dict[int, list[tuple[int, int]]] = {}
        for state, value, after in self.moves:
            found.setdefault(state, []).append((value, after))
        return found

    def is_met(self, true: Assignment, numbers: Numbers) -> bool:
        after: dict[tuple[int, int], list[int]] = {}
        for state, value, to in self.moves:
            after.setdefault((state, value), []).append(to)
        states: Sequence[int] = [0]
        for value in map(numbers.__getitem__, self.integers):
            if len(states) == 1:
                states = after.get((states[0], value), ())
            else:
                states = list({to for state in states for to in after.get((state, value), ())})
        return any(state in self.accepting for state in states)


AnyIntegerConstraint = Total | Compared | Equals | Computed | Distinct | Rows | Automaton
Stated = AnyConstraint | AnyIntegerConstraint
"""Any constraint of a model."""


def restated(constraint: Stated) -> Stated:
    """A helper's sum or quotient as the `Total` that it comes to. Any other constraint stays as it is."""
    if isinstance(constraint, Computed) and constraint.operator in ("sum", "quotient"):
        return constraint.as_total()
    return constraint


def is_met(constraint: Stated, true: Assignment, numbers: Numbers) -> bool:
    if isinstance(constraint, IntegerConstraint):
        return not all(map(true.__contains__, constraint.when)) or constraint.is_met(true, numbers)
    return constraint.holds(true)
