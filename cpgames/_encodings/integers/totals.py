"""Bounds on a weighted sum of integers, built for the encodings that they have."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from cpgames._encodings.integers import digits
from cpgames._encodings.integers.spellings import Direct, Ladder, Log, Order, Spelling
from cpgames._encodings.integers.writer import Guard, Writer
from cpgames._model.constraints import FALSE, TRUE, Clause, Defined, Linear
from cpgames._model.domains import domain_with, range_of_sum

Term = tuple[int, Spelling]

_MOST_PAIRS = 10_000  # of values, for a comparison of two integers value by value
_ALWAYS_AFFORDED, _AFFORDED_A_VALUE = 2_500, 25  # clauses for a sum of ladders
_AFFORDED_IF_NAMED = 400_000
_MOST_STEPS_COUNTED = 3_000
_ZERO = Ladder([0], [TRUE])


class Totals:
    """`style` is an encoding that the user named, or "weights" to leave sums to the `pseudo_boolean` family."""

    def __init__(self, out: Writer, style: str | None) -> None:
        self._out, self._style = out, style
        self._pairs: dict[object, list[tuple[int, int]]] = {}
        self._added: dict[tuple[Term, ...], tuple[int, list[int]]] = {}

    def add(
        self, terms: Sequence[Term], low: int | None, high: int | None, when: Guard, outside: bool = False
    ) -> None:
        if len(terms) == 2 and not outside and self._style is None:
            (u, a), (w, b) = terms
            kinds = type(a), type(b)
            if u and w and Log not in kinds and (low != high or Order in kinds) and a.size > 1 and b.size > 1:
                self._pair(u, a, w, b, low, high, when)
                return
        self._add(terms, low, high, None if outside else when, when if outside else None)

    def _pair(
        self, u: int, a: Spelling, w: int, b: Spelling, low: int | None, high: int | None, when: Guard
    ) -> None:
        """The commonest sum. A grid repeats a few shapes of it, so each shape's clauses are worked out once."""
        if (places := self._pairs.get(key := (u, a.domain, w, b.domain, low, high))) is None:
            first, second = (Ladder(each.values, range(1, each.size + 1)) for each in (a, b))
            places = self._pairs[key] = [
                clause
                for sign, bound in ((-1, low), (1, high))
                if bound is not None
                for clause in _two_at_most(first.times(sign * u), second.times(sign * w), sign * bound)
            ]
        self._out.pairs(a.rungs, b.rungs, places, when)

    def define(
        self, literal: int, terms: Sequence[Term], low: int | None, high: int | None, outside: bool
    ) -> None:
        """`literal` is true exactly when the sum is within the bounds, or with `outside` when it is not."""
        inside = -literal if outside else literal
        self._add(terms, low, high, (inside,), (-inside,))

    def _add(
        self,
        given: Sequence[Term],
        low: int | None,
        high: int | None,
        inside: Guard | None,
        outside: Guard | None,
    ) -> None:
        """The sum is within the bounds when `inside` holds, and beyond them when `outside` does."""
        terms = [term for term in given if term[0] and term[1].size > 1]
        constant = sum([weight * each.low for weight, each in given if each.size == 1])
        least, most = range_of_sum([(weight, each.domain) for weight, each in terms])
        low = least if low is None else max(least, low - constant)
        high = most if high is None else min(most, high - constant)
        if low > high or (low, high) == (least, most):
            if (never := inside if low > high else outside) is not None:
                self._out.clause((), never)
        elif self._suits_values(terms, low == high):
            for when, wanted in ((inside, True), (outside, False)):
                if when is not None:
                    self._by_values(terms, low, high, when, wanted)
        else:
            bounds = None if low == least else low, None if high == most else high
            way = self._way_for(terms)
            if way == "weights":
                self._by_weights(terms, *bounds, inside, outside)
            elif way == "direct":
                self._add(self._folded(terms), low, high, inside, outside)
            elif not (way == "log" and low == high and self._digit_by_digit(terms, low, inside, outside)):
                self._by_bounds(terms, *bounds, inside, outside, way)

    def _suits_values(self, terms: Sequence[Term], is_equation: bool) -> bool:
        spellings = [type(each) for _, each in terms]
        if len(terms) > 2 or Log in spellings:
            return False
        is_direct = [each is Direct for each in spellings]
        if len(terms) == 1 or is_equation:
            return all(is_direct) or (self._style is not None and any(is_direct))
        most = {"weights": _MOST_PAIRS, "direct": _AFFORDED_IF_NAMED}.get(self._style or "", 0)
        return all(is_direct) and terms[0][1].size * terms[1][1].size <= most

    def _way_for(self, terms: Sequence[Term]) -> str:
        sizes = [each.size for _, each in terms]
        if self._style == "weights" or (len(terms) > 2 and max(sizes) == 2):
            return "weights"
        if Log in [type(each) for _, each in terms]:
            return "log"
        if len(terms) < 3:
            return "order"
        if self._style == "direct" and _cost(terms) <= _AFFORDED_IF_NAMED:
            return "direct"
        afforded = _AFFORDED_IF_NAMED if self._style else _ALWAYS_AFFORDED + _AFFORDED_A_VALUE * sum(sizes)
        if _cost(terms) <= afforded:
            return "order"
        steps = {abs(weight) * (b - a) for weight, each in terms for a, b in pairwise(each.values)}
        is_a_count = len(steps) == 1 and sum(sizes) <= _MOST_STEPS_COUNTED
        return "weights" if is_a_count and not any(isinstance(each, Direct) for _, each in terms) else "log"

    def _by_values(self, terms: Sequence[Term], low: int, high: int, when: Guard, wanted: bool) -> None:
        """Each value of one integer needs a value of the other that fits it."""
        clause, sides = self._out.clause, [{w * v: x for v, x in each.by_value.items()} for w, each in terms]
        if len(sides) == 1:
            clause(tuple([x for value, x in sides[0].items() if (low <= value <= high) == wanted]), when)
        elif low == high and not wanted:
            self._out.clauses(
                [(-x, -sides[1].get(low - value, FALSE)) for value, x in sides[0].items()], when
            )
        elif low == high:
            for mine, other in (sides, sides[::-1]):
                self._out.clauses([(-x, other.get(low - value, FALSE)) for value, x in mine.items()], when)
        else:
            for mine, other in (sides, sides[::-1]):
                for value, literal in mine.items():
                    fits = [x for each, x in other.items() if (low <= value + each <= high) == wanted]
                    if len(fits) < len(other):
                        clause((-literal, *fits), when)

    def _folded(self, terms: Sequence[Term]) -> list[Term]:
        """Two terms with the same sum. The smallest two are added first, into a direct integer."""
        out, queue = (
            self._out,
            [(each.size, number, weight, each) for number, (weight, each) in enumerate(terms)],
        )
        heapq.heapify(queue)
        while len(queue) > 2:
            (_, number, u, a), (_, _, w, b) = heapq.heappop(queue), heapq.heappop(queue)
            pairs = [(u * x + w * y, p, q) for x, p in a.by_value.items() for y, q in b.by_value.items()]
            total = Direct(out, domain_with(value for value, _, _ in pairs), {})
            for value, p, q in pairs:
                out.define(-p, -q, total.equals(value))
                out.define(-p, q, -total.equals(value))
                out.define(p, -q, -total.equals(value))
            heapq.heappush(queue, (total.size, number, 1, total))
        return [(weight, each) for _, _, weight, each in queue]

    def _by_weights(
        self,
        terms: Sequence[Term],
        low: int | None,
        high: int | None,
        inside: Guard | None,
        outside: Guard | None,
    ) -> None:
        out, (constant, weighted) = (
            self._out,
            _weighted([(weight, each.weighted()) for weight, each in terms]),
        )
        literals, weights = (
            tuple([literal for _, literal in weighted]),
            tuple([weight for weight, _ in weighted]),
        )
        low, high = (None if bound is None else bound - constant for bound in (low, high))
        plain = None if set(weights) == {1} else weights
        if outside is None:
            out.add(Linear(literals, low, high, plain, when=inside or (), part=out.part))
            return
        out.add(Defined(within := out.new(), Linear(literals, low, high, plain)))
        for when, literal in ((inside, within), (outside, -within)):
            if when is not None:
                out.add(Clause((literal,), when=when, part=out.part))

    def _digit_by_digit(
        self, terms: Sequence[Term], value: int, inside: Guard | None, outside: Guard | None
    ) -> bool:
        """An equation of two integers whose digits line up needs no adder. Returns whether this is one."""
        if len(terms) != 2 or terms[0][0] != -terms[1][0]:
            return False
        out, ((offset, first), (other_offset, second)) = self._out, (each.binary for _, each in terms)
        if terms[0][0] * (offset - other_offset) != value:
            return False
        pairs = list(zip_longest(first, second, fillvalue=FALSE))
        for a, b in pairs if inside is not None else ():
            out.clause((-a, b), inside or ())
            out.clause((a, -b), inside or ())
        if outside is not None:
            differs = [out.new() for _ in pairs]
            for here, (a, b) in zip(differs, pairs, strict=True):
                out.define(-here, a, b)
                out.define(-here, -a, -b)
            out.clause(tuple(differs), outside)
        return True

    def _by_bounds(
        self,
        terms: Sequence[Term],
        low: int | None,
        high: int | None,
        inside: Guard | None,
        outside: Guard | None,
        way: str,
    ) -> None:
        at_most = self._digits_at_most if way == "log" else self._ladders_at_most
        sides = [(sign, sign * bound) for sign, bound in ((-1, low), (1, high)) if bound is not None]
        for sign, bound in sides if inside is not None else ():
            at_most(terms, sign, bound, inside or ())
        if outside is not None:
            is_high = (self._out.new(),) if len(sides) == 2 else ()
            for sign, bound in sides:
                at_most(terms, -sign, -bound - 1, (*outside, *(sign * each for each in is_high)))

    def _digits_at_most(self, terms: Sequence[Term], sign: int, bound: int, when: Guard) -> None:
        if (key := tuple(terms)) not in self._added:
            constant, weighted = _weighted([(weight, in_digits(each)) for weight, each in terms])
            more, total = digits.added(self._out, weighted)
            self._added[key] = constant + more, total
        constant, total = self._added[key]
        compare = digits.at_most if sign > 0 else digits.at_least
        for clause in compare(total, sign * bound - constant):
            self._out.clause(clause, when)

    def _ladders_at_most(self, terms: Sequence[Term], sign: int, bound: int, when: Guard) -> None:
        """The two shortest ladders give way to one that is at least their sum, until three are left."""
        ladders = [each.ladder_times(sign * weight) for weight, each in terms]
        if len(ladders) < 3:
            self._out.clauses(
                _two_at_most(ladders[0] if len(ladders) == 2 else _ZERO, ladders[-1], bound), when
            )
            return
        queue = sorted((len(each.values), number, each) for number, each in enumerate(ladders))
        least, most = (sum([each.values[end] for each in ladders]) for end in (0, -1))
        while len(queue) > 3:
            (_, number, a), (_, _, b) = heapq.heappop(queue), heapq.heappop(queue)
            # Below `floor` the bound holds whatever the others are, and above `ceiling` it cannot.
            least, most = least - a.values[0] - b.values[0], most - a.values[-1] - b.values[-1]
            floor, ceiling = bound - most, bound - least
            values = {max(x + y, floor) for x in a.values for y in b.values if x + y <= ceiling}
            total = Order(self._out, domain_with(values or [ceiling])).ladder
            self._three_at_most([a, b, total.times(-1)], 0, when)
            least, most = least + total.values[0], most + total.values[-1]
            heapq.heappush(queue, (len(total.values), number, total))
        self._three_at_most([each for _, _, each in sorted(queue)], bound, when)

    def _three_at_most(self, ladders: Sequence[Ladder], bound: int, when: Guard) -> None:
        first, second, last = ladders
        for value, reached in zip(*first, strict=True):
            self._out.clauses(
                _two_at_most(second, last, bound - value), when if reached == TRUE else (*when, reached)
            )


def _two_at_most(first: Ladder, last: Ladder, bound: int) -> list[tuple[int, int]]:
    (values, reached), before, clauses = last, len(last.values), []
    for value, literal in zip(*first, strict=True):
        too_high = bisect_right(values, bound - value)
        if too_high != before:  # else the clause for a lower value says it all
            clauses.append((-literal, -reached[too_high]))
            before = too_high
    return clauses


def in_digits(integer: Spelling) -> tuple[int, list[tuple[int, int]]]:
    if integer.size == 2:
        return integer.weighted()
    offset, literals = integer.binary
    return offset, [(1 << place, digit) for place, digit in enumerate(literals)]


def _weighted(
    terms: Sequence[tuple[int, tuple[int, list[tuple[int, int]]]]],
) -> tuple[int, list[tuple[int, int]]]:
    constant = sum([weight * own for weight, (own, _) in terms])
    return constant, [(weight * w, literal) for weight, (_, weighted) in terms for w, literal in weighted]


def _cost(terms: Sequence[Term]) -> int:
    """About how many clauses it takes to add the terms, the smallest first, until two are left."""
    queue = sorted((each.size, abs(weight) * (each.high - each.low), abs(weight)) for weight, each in terms)
    cost = 0
    while len(queue) > 2:
        (a, a_span, a_unit), (b, b_span, b_unit) = heapq.heappop(queue), heapq.heappop(queue)
        span, unit, cost = a_span + b_span, math.gcd(a_unit, b_unit), cost + a * b
        heapq.heappush(queue, (min(a * b, span // unit + 1), span, unit))
    return cost
