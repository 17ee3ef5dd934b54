"""The encodings of one integer. Each also gives the others' literals, which it defines when first asked."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from cpgames._base.limits import check_limit
from cpgames._encodings.integers import digits
from cpgames._encodings.integers.writer import Writer
from cpgames._model.constraints import FALSE, TRUE, Assignment, Clause, Linear
from cpgames._model.domains import Domain, contains, size_of, values_in

_SPARE_DIGITS = 4  # what counting from 0 may cost; integers that all do so are equal digit by digit


class Ladder(NamedTuple):
    """Rising values, and for each the literal that says "at least this". The first is true."""

    values: Sequence[int]
    reached: Sequence[int]

    def at_least(self, value: int) -> int:
        place = bisect_left(self.values, value)
        return self.reached[place] if place < len(self.values) else FALSE

    def times(self, weight: int) -> "Ladder":
        if weight > 0:
            return self if weight == 1 else Ladder([weight * value for value in self.values], self.reached)
        return Ladder(
            [weight * value for value in self.values[::-1]], [TRUE, *[-each for each in self.reached[:0:-1]]]
        )


class Spelling:
    name = ""
    literals: Sequence[int]
    """The variables that tell its values apart."""

    def __init__(self, out: Writer, domain: Domain) -> None:
        self._out, self.domain, self.size = out, domain, size_of(domain)
        self.low, self.high = domain[0][0], domain[-1][1]
        self._equals: dict[int, int] = {}
        self._ladders: dict[int, Ladder] = {}

    @cached_property
    def values(self) -> list[int]:
        check_limit("integer_values", self.size, "encodings.integer: a literal for each value of an integer")
        return list(values_in(self.domain))

    def equals(self, value: int) -> int:
        if (literal := self._equals.get(value)) is None:
            literal = self._out.all_of(self._equal_if(value)) if contains(self.domain, value) else FALSE
            self._equals[value] = literal
        return literal

    @cached_property
    def by_value(self) -> dict[int, int]:
        return {value: self.equals(value) for value in self.values}

    @cached_property
    def ladder(self) -> Ladder:
        out, equal, reached = self._out, list(self.by_value.values()), [FALSE]
        for place in range(self.size - 1, 0, -1):
            above, here = reached[-1], equal[place]
            reached.append(here if above == FALSE else -equal[0] if place == 1 else out.new())
            if above != FALSE:
                out.define(-here, reached[-1])
                out.define(-above, reached[-1])
                out.define(-reached[-1], here, above)
                out.define(-here, -above)
        return Ladder(self.values, [TRUE, *reached[:0:-1]])

    @cached_property
    def rungs(self) -> Sequence[int]:
        """The ladder's literals from place 1 up, and at negative places their negations."""
        reached = self.ladder.reached
        return [0, *reached, *[-each for each in reversed(reached)]]

    def ladder_times(self, weight: int) -> Ladder:
        if weight not in self._ladders:
            self._ladders[weight] = self.ladder.times(weight)
        return self._ladders[weight]

    @cached_property
    def binary(self) -> tuple[int, Sequence[int]]:
        """An offset, and the digits of what the integer exceeds it by."""
        offset, width = _offset_and_width(self.low, self.high)
        having = [[self.equals(v) for v in self.values if v - offset >> place & 1] for place in range(width)]
        return offset, [self._out.any_of(each) for each in having]

    def weighted(self) -> tuple[int, list[tuple[int, int]]]:
        """The integer as a constant and weighted literals of its own encoding."""
        raise NotImplementedError

    def value(self, true: Assignment) -> int:
        constant, terms = self._weighted
        return constant + sum([weight for weight, literal in terms if literal in true])

    def spell(self, value: int) -> list[int]:
        """The true literal of each of `literals`, where the integer has this value."""
        raise NotImplementedError

    def meanings(self) -> Iterator[dict[str, Any]]:
        """What each of `literals` says, for an exported file."""
        raise NotImplementedError

    @cached_property
    def _weighted(self) -> tuple[int, list[tuple[int, int]]]:
        return self.weighted()

    def _equal_if(self, value: int) -> list[int]:
        return self.spell(value)


class Direct(Spelling):
    """A literal for each value, of which exactly one is true. `given` are some that exist already."""

    name = "direct"

    def __init__(
        self, out: Writer, domain: Domain, given: Mapping[int, int], is_defined: bool = False
    ) -> None:
        super().__init__(out, domain)
        self.by_value = {value: given.get(value) or out.new() for value in self.values}
        self.literals = tuple(self.by_value.values())
        if not is_defined:
            out.add(Linear(self.literals, 1, 1))

    def equals(self, value: int) -> int:
        return self.by_value.get(value, FALSE)

    def weighted(self) -> tuple[int, list[tuple[int, int]]]:
        return self.low, [(value - self.low, literal) for value, literal in self.by_value.items()][1:]

    def value(self, true: Assignment) -> int:
        for value, literal in self.by_value.items():
            if literal in true:
                return value
        raise KeyError("the integer has no value in this assignment")

    def spell(self, value: int) -> list[int]:
        return [literal if each == value else -literal for each, literal in self.by_value.items()]

    def meanings(self) -> Iterator[dict[str, Any]]:
        return ({"value": value} for value in self.values)


class Order(Spelling):
    """A literal for "at least this" for each value but the lowest. `literal` is that of one with two values."""

    name = "order"

    def __init__(self, out: Writer, domain: Domain, literal: int | None = None) -> None:
        super().__init__(out, domain)
        self.literals = [out.new() for _ in self.values[1:]] if literal is None else [literal]
        self.ladder = Ladder(self.values, [TRUE, *self.literals])
        for lower, higher in pairwise(self.literals):
            out.add(Clause((lower, -higher)))

    def weighted(self) -> tuple[int, list[tuple[int, int]]]:
        return self.low, [
            (b - a, each) for (a, b), each in zip(pairwise(self.values), self.literals, strict=True)
        ]

    def value(self, true: Assignment) -> int:
        return self.values[sum(map(true.__contains__, self.literals))]

    def spell(self, value: int) -> list[int]:
        return [
            each if value >= step else -each
            for step, each in zip(self.values[1:], self.literals, strict=True)
        ]

    def meanings(self) -> Iterator[dict[str, Any]]:
        return ({"at_least": value} for value in self.values[1:])

    def _equal_if(self, value: int) -> list[int]:
        return [self.ladder.at_least(value), -self.ladder.at_least(value + 1)]


class Log(Spelling):
    """Binary digits."""

    name = "log"

    def __init__(self, out: Writer, domain: Domain, is_defined: bool = False) -> None:
        super().__init__(out, domain)
        self._offset, width = _offset_and_width(self.low, self.high)
        self.literals = [out.new() for _ in range(width)]
        self.binary = self._offset, self.literals
        if is_defined:
            return
        for clause in (*self._at_least(self.low), *self._at_most(self.high)):
            out.define(*clause)
        for (_, below), (above, _) in pairwise(domain):
            is_above = out.new()
            for unless, clauses in ((is_above, self._at_most(below)), (-is_above, self._at_least(above))):
                for clause in clauses:
                    out.define(unless, *clause)

    def weighted(self) -> tuple[int, list[tuple[int, int]]]:
        return self._offset, [(1 << place, digit) for place, digit in enumerate(self.literals)]

    def spell(self, value: int) -> list[int]:
        return digits.spelt(self.literals, value - self._offset)

    def meanings(self) -> Iterator[dict[str, Any]]:
        return ({"adds": 1 << place, "offset": self._offset} for place in range(len(self.literals)))

    def _at_most(self, value: int) -> Iterator[tuple[int, ...]]:
        return digits.at_most(self.literals, value - self._offset)

    def _at_least(self, value: int) -> Iterator[tuple[int, ...]]:
        return digits.at_least(self.literals, value - self._offset)


def _offset_and_width(low: int, high: int) -> tuple[int, int]:
    from_zero = 0 <= low < high and high.bit_length() <= (high - low).bit_length() + _SPARE_DIGITS
    return (0, high.bit_length()) if from_zero else (low, (high - low).bit_length())
