"""The integers of a saved model of format 2, and the constraints on them, as constraints of format 1."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from cpgames._certificates.cnf_1.gates import Gates, Term
from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Json, Rules

_MOST_VALUES = 128
_MOST_CASES = 20_000  # of a sum or a product that is stated value by value


class Number:
    """A small one is a literal for each value. A wide one is the binary digits of its distance from `low`."""

    def __init__(self, rules: Rules, gates: Gates, integer: Json) -> None:
        gates.step()
        self._gates, self._spans = gates, integer["domain"]
        self.low: int = self._spans[0][0]
        self.high: int = self._spans[-1][1]
        self.size: int = sum(last - first + 1 for first, last in self._spans)
        self.is_small = self.size <= _MOST_VALUES
        self._places = range((self.high - self.low).bit_length())
        self._digits: list[int] = []
        self._literals: dict[int, int] = {}
        if integer.get("literal") is not None:
            self._literals = {0: -integer["literal"], 1: integer["literal"]}
        elif self.size == 1:
            self._literals = {self.low: TRUE}
        elif self.is_small:
            self._literals = {value: rules.new() for value in self._values()}
            rules.exactly(1, self._literals.values())
        else:
            self._digits = [rules.new() for _ in self._places]
            gates.clause(*(gates.between(self._digits, a - self.low, b - self.low) for a, b in self._spans))

    def spelling(self, value: int) -> list[int]:
        """Each of its own variables' true literals, where it has this value."""
        if self.is_small:
            return [literal if each == value else -literal for each, literal in self._literals.items()]
        return [
            digit if value - self.low >> place & 1 else -digit for place, digit in enumerate(self._digits)
        ]

    def equals(self, value: int) -> int:
        self._gates.step()
        if not self.is_small and value not in self._literals:
            place = bisect_right(self._spans, value, key=lambda span: span[0])
            if place and value <= self._spans[place - 1][1]:
                self._literals[value] = self._gates.all_of(self.spelling(value))
        return self._literals.get(value, FALSE)

    def cases(self) -> list[tuple[int, int]]:
        """Each value with its literal."""
        return [(value, self.equals(value)) for value in self._values()]

    def terms(self, weight: int = 1) -> list[Term]:
        """They add up to `weight` times its distance from `low`."""
        if self.is_small and not self._digits:
            self._digits = [
                self._gates.any_of(x for value, x in self._literals.items() if value - self.low >> place & 1)
                for place in self._places
            ]
        return [(weight << place, digit) for place, digit in enumerate(self._digits) if digit != FALSE]

    def _values(self) -> Iterator[int]:
        return (value for first, last in self._spans for value in range(first, last + 1))


Weighted = Sequence[tuple[int, Number]]


class Integers:
    """It replaces each constraint on integers in `rules`. With no integers, it changes nothing."""

    def __init__(self, rules: Rules, document: Json) -> None:
        self._rules, self._gates = rules, Gates(rules)
        stated, rules.constraints = rules.constraints, []
        self.numbers = [Number(rules, self._gates, each) for each in document.get("integers", ())]
        encoders = {
            "total": lambda each, when: self._gates.clause(self._total(each), when=when),
            "compared": lambda each, _: self._gates.tie(each["literal"], self._total(each["body"])),
            "equals": lambda each, _: self._gates.tie(each["literal"], self.equals(each)),
            "computed": lambda each, _: self._computed(each),
            "distinct": self._distinct,
            "rows": self._rows,
            "automaton": self._automaton,
        }
        for constraint in stated:
            self._gates.step()
            if constraint["type"] in encoders:
                encoders[constraint["type"]](constraint, constraint.get("when", ()))
            else:
                rules.constraints.append(constraint)

    def equals(self, fact: Json) -> int:
        """The literal that says that an `integer` has a `value`."""
        return self.numbers[fact["integer"]].equals(fact.get("value", 0))

    def _read_by(self, constraint: Json) -> list[Number]:
        return [self.numbers[each] for each in constraint["integers"]]

    # Sums

    def _total(self, total: Json) -> int:
        weighted = list(zip(total["weights"], self._read_by(total), strict=True))
        inside = self._between(weighted, total.get("low"), total.get("high"))
        return -inside if total.get("outside") else inside

    def _between(self, weighted: Weighted, low: int | None, high: int | None) -> int:
        """A literal that is true exactly if the sum lies in `low`..`high`."""
        weighted = sorted(weighted, key=lambda pair: -abs(pair[0]))  # heavy ones first decide it soonest
        ranges = [(0, 0)]  # the least and the most that the last 0, 1, 2, ... of them add
        for weight, number in reversed(weighted):
            self._gates.step()
            ends = weight * number.low, weight * number.high
            ranges.append((ranges[-1][0] + min(ends), ranges[-1][1] + max(ends)))
        least, most = ranges[-1]
        low, high = (least if low is None else low), (most if high is None else high)
        if all(number.is_small for _, number in weighted):
            literal = self._diagram(weighted, ranges[::-1], low, high)
            if literal is not None:
                return literal
        start = sum(weight * number.low for weight, number in weighted)
        terms = (term for weight, number in weighted for term in number.terms(weight))
        return self._gates.sum_between(terms, low - start, high - start)

    def _diagram(self, weighted: Weighted, rests: list[tuple[int, int]], low: int, high: int) -> int | None:
        """A variable for each place and sum so far, which says "it ends in range". None if there are too many."""

        def verdict(place: int, so_far: int) -> int | None:
            self._gates.step()
            least, most = so_far + rests[place][0], so_far + rests[place][1]
            return FALSE if most < low or high < least else TRUE if low <= least and most <= high else None

        layers, size = [[] if verdict(0, 0) else [0]], 0
        for place, (weight, number) in enumerate(weighted, 1):
            size += len(layers[-1]) * number.size
            if size > _MOST_CASES:
                return None
            sums = {so_far + weight * value for value, _ in number.cases() for so_far in layers[-1]}
            layers.append([each for each in sorted(sums) if verdict(place, each) is None])
        nodes = [{so_far: self._rules.new() for so_far in layer} for layer in layers]
        for place, (weight, number) in enumerate(weighted, 1):
            cases = number.cases()
            for so_far, node in nodes[place - 1].items():
                children = []
                for value, literal in cases:
                    after = so_far + weight * value
                    children.append(verdict(place, after) or nodes[place][after])
                    self._gates.tie(node, children[-1], [literal])
                # These follow from the rest, and let a solver reason before the value is known.
                self._gates.clause(-node, *children)
                self._gates.clause(node, *(-child for child in children))
        return verdict(0, 0) or nodes[0][0]

    # Operators

    def _computed(self, computed: Json) -> None:
        target, numbers = self.numbers[computed["target"]], self._read_by(computed)
        operator, constant, require = computed["operator"], computed.get("constant", 0), self._gates.clause
        if operator == "sum":
            weighted = [*zip(computed.get("weights", ()), numbers, strict=True), (-1, target)]
            require(self._between(weighted, -constant, -constant))
        elif operator == "quotient":  # the remainder has the divisor's sign
            remainders = (0, constant - 1) if constant > 0 else (constant + 1, 0)
            require(self._between([(1, numbers[0]), (-constant, target)], *remainders))
        elif operator == "product":
            self._product(target, *numbers)
        elif operator == "element":
            chosen = [numbers[0].equals(place) for place in range(1, len(numbers) - 1)]
            self._same(target, numbers[1], -self._gates.any_of(chosen))  # it stands in where there is none
            for literal, item in zip(chosen, numbers[2:], strict=True):
                self._same(target, item, literal)
        else:
            sign = {"maximum": 1, "minimum": -1}[operator]
            leads = [[(sign, target), (-sign, each)] for each in numbers]
            for lead in leads:
                require(self._between(lead, 0, None))
            require(*(self._between(lead, None, 0) for lead in leads))

    def _product(self, target: Number, a: Number, b: Number) -> None:
        gates = self._gates
        if a.is_small and b.is_small and target.is_small:
            for (x, a_is), (y, b_is) in product(a.cases(), b.cases()):
                gates.clause(-a_is, -b_is, target.equals(x * y))
            return
        # (a.low + A) * (b.low + B) is target.low + T, where A, B and T are what the digits spell.
        terms = [(v * w, gates.all_of([x, y])) for (v, x), (w, y) in product(a.terms(), b.terms())]
        terms += a.terms(b.low) + b.terms(a.low) + target.terms(-1)
        rest = target.low - a.low * b.low
        gates.clause(gates.sum_between(terms, rest, rest))

    def _same(self, a: Number, b: Number, when: int) -> None:
        if a.is_small and b.is_small:
            for one, other in ((a, b), (b, a)):
                for value, literal in one.cases():
                    self._gates.clause(-when, -literal, other.equals(value))
        else:
            self._gates.clause(-when, self._between([(1, a), (-1, b)], 0, 0))

    # Constraints on many integers

    def _distinct(self, distinct: Json, when: Sequence[int]) -> None:
        numbers, takers = self._read_by(distinct), defaultdict(list)
        most = max(_MOST_VALUES, 4 * len(numbers))  # up to here, values are cheaper than pairs
        narrow, wide = [x for x in numbers if x.size <= most], [x for x in numbers if x.size > most]
        for number in narrow:
            for value, literal in number.cases():
                takers[value].append(literal)
        # Counting is what a solver is worst at: too few values are refused, and with none to spare all are taken.
        if len(takers) < len(narrow):
            self._gates.clause(when=when)
        for literals in takers.values():
            self._rules.at_most(1, literals, when)
            if len(takers) == len(narrow):
                self._gates.clause(*literals, when=when)
        for pairs in (combinations(wide, 2), product(wide, narrow)):
            for a, b in pairs:
                self._gates.clause(-self._between([(1, a), (-1, b)], 0, 0), when=when)

    def _rows(self, table: Json, when: Sequence[int]) -> None:
        numbers = self._read_by(table)
        spelt = ([x.equals(value) for x, value in zip(numbers, row, strict=True)] for row in table["rows"])
        rows = [row for row in spelt if FALSE not in row]
        self._rules.add("table", when, columns=list(map(_to_support, numbers)), rows=rows)

    def _automaton(self, automaton: Json, when: Sequence[int]) -> None:
        numbers, accepting = self._read_by(automaton), set(automaton["accepting"])
        if not numbers and 0 not in accepting:
            self._gates.clause(when=when)
        states, layers, arcs = {0}, [], 0
        for place, number in enumerate(numbers, 1):
            layer = []
            for tail, value, head in automaton["moves"]:
                self._gates.step()
                may_lead_on = tail in states and (place < len(numbers) or head in accepting)
                if may_lead_on and (literal := number.equals(value)) != FALSE:
                    layer.append((tail, head, literal))
            states, arcs = {head for _, head, _ in layer}, arcs + len(layer)
            layers.append(layer)
            self._rules.watch(arcs)
        self._rules.add("transitions", when, symbols=list(map(_to_support, numbers)), layers=layers)


def _to_support(number: Number) -> Iterable[int]:
    """The values that get a clause "some row or arc has it". Those only help, so a wide one goes without."""
    return [literal for _, literal in number.cases()] if number.is_small else []
