"""Each sort of constraint on integers, as Boolean constraints."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations

from msgspec.structs import replace

from cpgames._encodings.integers import digits
from cpgames._encodings.integers.narrowing import Narrowing
from cpgames._encodings.integers.spellings import Log, Spelling
from cpgames._encodings.integers.totals import Term, Totals, in_digits
from cpgames._encodings.integers.writer import Guard, Writer
from cpgames._model.constraints import FALSE, TRUE, Clause, Defined, Linear, Table
from cpgames._model.integers import (
    AnyIntegerConstraint,
    Automaton,
    Compared,
    Computed,
    Distinct,
    Equals,
    Rows,
    Total,
)
from cpgames._model.unrolling import unrolled

_MOST_PRODUCTS = 4096  # of values, for a table of them


class Encoder:
    """`all_different` is that family's encoding, where one is named."""

    def __init__(
        self,
        out: Writer,
        spellings: Sequence[Spelling],
        totals: Totals,
        all_different: str | None,
        narrowing: Narrowing | None,
    ) -> None:
        self._out, self._spellings, self._totals = out, spellings, totals
        self._all_different, self._narrowing = all_different, narrowing
        self.used: dict[str, None] = {}
        """The encodings of `all_different`."""

    def add(self, each: AnyIntegerConstraint) -> None:
        out, integers = self._out, [self._spellings[integer] for integer in each.reads()]
        match each:
            case Total():
                self._total(each, integers)
            case Automaton() if all(integer.size == 1 for integer in integers):
                if not each.is_met(set(), {x: self._spellings[x].low for x in each.integers}):
                    out.clause((), each.when)
            case Equals():
                if abs(own := integers[0].equals(each.value)) == TRUE:
                    out.define(each.literal if own == TRUE else -each.literal)
                elif own != each.literal:
                    out.add(Defined(each.literal, Clause((own,))))
            case Compared():
                terms = list(zip(each.body.weights, integers, strict=True))
                self._totals.define(each.literal, terms, each.body.low, each.body.high, each.body.outside)
            case Computed():
                self._computed(each, integers[0], integers[1:])
            case Distinct():
                self._distinct(integers, each.when)
            case Rows():
                columns = [
                    self._column(x, {row[place] for row in each.rows}) for place, x in enumerate(integers)
                ]
                spelt = (tuple(map(dict.get, columns, row)) for row in out.budget.watching(each.rows))
                rows = tuple(dict.fromkeys(row for row in spelt if all(row)))
                out.add(Table(tuple(tuple(x.values()) for x in columns), rows, when=each.when, part=out.part))  # type: ignore[arg-type]
            case Automaton():
                columns = [self._column(x, {value for _, value, _ in each.moves}) for x in integers]
                out.add(replace(unrolled(each, columns, out.budget), when=each.when, part=out.part))

    def _column(self, integer: Spelling, named: Collection[int]) -> dict[int, int]:
        """A literal for each value. For a wide integer, one stands for all the values that are not `named`."""
        if not isinstance(integer, Log):
            return integer.by_value
        column = {value: literal for value in sorted(named) if (literal := integer.equals(value)) != FALSE}
        return column | {max(named, default=0) + 1: -self._out.any_of(column.values())}

    def _total(self, total: Total, integers: Sequence[Spelling]) -> None:
        out, sets = self._out, None if self._narrowing is None else self._narrowing.sets_of_values(total)
        if sets is None:
            self._totals.add(
                list(zip(total.weights, integers, strict=True)),
                total.low,
                total.high,
                total.when,
                total.outside,
            )
            return
        # The integers differ, so they have the right sum exactly if they take all the values of one set.
        chosen = [out.new() if len(sets) > 1 else TRUE for _ in sets]
        out.clause(tuple(chosen), ())
        for value, takers in _takers(integers).items():
            having = [each for each, values in zip(chosen, sets, strict=True) if value in values]
            if len(having) == len(sets):
                out.clause(tuple(takers), ())
                continue
            taken = out.any_of(takers)
            out.clause((-taken, *having), ())
            for each in having:
                out.clause((-each, taken), ())

    def _distinct(self, integers: Sequence[Spelling], when: Guard) -> None:
        out, is_wide = self._out, any(isinstance(each, Log) for each in integers)
        self.used[name := self._all_different or ("pairwise" if is_wide else "values")] = None
        if name == "pairwise":
            for a, b in out.budget.watching(combinations(integers, 2)):
                self._totals.add([(1, a), (-1, b)], 0, 0, when, outside=True)
            return
        takers = _takers(integers)
        if len(takers) < len(integers):
            out.clause((), when)
        least = (
            1 if len(takers) == len(integers) else None
        )  # redundant: with no value to spare, each is taken
        for literals in takers.values():
            if len(literals) > 1 or (least and literals != [TRUE]):
                out.add(Linear(tuple(literals), least, 1, when=when, part=out.part))

    def _computed(self, each: Computed, target: Spelling, arguments: Sequence[Spelling]) -> None:
        if each.operator in ("sum", "quotient"):
            total = each.as_total()
            self._totals.add(
                list(zip(total.weights, [*arguments, target], strict=True)), total.low, total.high, ()
            )
        elif each.operator == "element":
            self._element(target, arguments[0], arguments[1:])
        elif each.operator == "product":
            self._product(target, *sorted(arguments, key=lambda factor: factor.size))
        else:
            self._maximum(target, arguments, 1 if each.operator == "maximum" else -1)

    def _element(self, target: Spelling, place: Spelling, items: Sequence[Spelling]) -> None:
        later = [place.equals(number) for number in range(1, len(items))]
        is_first = place.equals(0) if 0 <= place.low <= place.high < len(items) else -self._out.any_of(later)
        ways = defaultdict(list)
        for is_here, item in zip([is_first, *later], items, strict=True):
            if is_here != FALSE:
                self._totals.add([(1, target), (-1, item)], 0, 0, (is_here,))
                ways[item.low].append(is_here)
        if not isinstance(target, Log) and all(item.size == 1 for item in items):  # redundant: read backwards
            for value, literal in target.by_value.items():
                self._out.define(-literal, *ways[value])

    def _maximum(self, target: Spelling, items: Sequence[Spelling], sign: int) -> None:
        """With a `sign` of -1 it is the minimum."""
        out = self._out
        for item in items:
            self._totals.add([(sign, target), (-sign, item)], 0, None, ())
        if any(isinstance(each, Log) for each in (target, *items)):
            out.define(*(reaches := [out.new() for _ in items]))
            for when, item in zip(reaches, items, strict=True):
                self._totals.add([(sign, target), (-sign, item)], None, 0, (when,))
            return
        own, *ladders = [each.ladder_times(sign) for each in (target, *items)]
        for value, reached in zip(*own, strict=True):
            out.define(-reached, *(each.at_least(value) for each in ladders))

    def _product(self, target: Spelling, a: Spelling, b: Spelling) -> None:
        out = self._out
        if a.size * b.size <= _MOST_PRODUCTS and not any(isinstance(each, Log) for each in (a, b)):
            for x, is_x in a.by_value.items():
                for y, is_y in b.by_value.items():
                    out.define(-is_x, -is_y, target.equals(x * y))
        elif a.size <= 2:
            for x, is_x in a.by_value.items():
                terms: list[Term] = [(1, target), (-x, b)]
                self._totals.add(terms, 0, 0, (is_x,))
        else:
            (p, first), (q, second), (r, result) = (in_digits(each) for each in (a, b, target))
            products = [
                (u * w, out.all_of([x, y]))
                for u, x in [(p, TRUE), *first]
                for w, y in [(q, TRUE), *second]
                if u * w
            ]
            constant, total = digits.added(out, [*products, (-r, TRUE), *((-w, x) for w, x in result)])
            for clause in (*digits.at_most(total, -constant), *digits.at_least(total, -constant)):
                out.define(*clause)


def _takers(integers: Sequence[Spelling]) -> dict[int, list[int]]:
    takers = defaultdict(list)
    for each in integers:
        for value, literal in each.by_value.items():
            takers[value].append(literal)
    return takers
