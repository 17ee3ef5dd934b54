"""Dropping the values that a model plainly rules out, before any gets a literal."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from cpgames._base.budget import Budget
from cpgames._encodings.integers.automata import Reader
from cpgames._model.constraints import TRUE, Clause
from cpgames._model.domains import (
    Domain,
    clipped,
    contains,
    domain_with,
    range_of_sum,
    size_of,
    values_in,
    without,
)
from cpgames._model.integers import Automaton, Distinct, Stated, Total, restated
from cpgames._model.store import Store

_VISITS = 30  # of each constraint, on average; what a longer chain settles is left to the solver
_MOST_DIGITS = 12
_MOST_HOLES = 1_000


class Narrowing:
    """`domains` hold every solution. Where one would be empty it is left wider, and the solver says no."""

    def __init__(self, store: Store, shown: Iterable[int], budget: Budget) -> None:
        self.domains = [each.domain for each in store.integers]
        self._readers: dict[int, Reader] = {}
        self._watching: dict[int, list[int]] = defaultdict(list)
        self._queue: deque[int] = deque()
        self._queued: set[int] = set()
        sure = [each for each in store.constraints if not each.when]
        self._rules = [rule for each in sure if (rule := _as_rule(each)) is not None]
        for number, rule in enumerate(self._rules):
            for integer in rule.reads():
                self._watching[integer].append(number)
        self._queue.extend(range(len(self._rules)))
        self._queued.update(self._queue)
        self._distinct_sums = {
            rule for rule in self._rules if isinstance(rule, Total) and self._is_distinct_sum(rule)
        }
        units = {
            TRUE,
            *shown,
            *(each.literals[0] for each in sure if type(each) is Clause and len(each.literals) == 1),
        }
        for (integer, value), literal in store.equals.items():
            if literal in units:
                self._keep(integer, clipped(self.domains[integer], value, value))
            elif -literal in units:
                self._keep(integer, without(self.domains[integer], value))
        for integer, each in enumerate(store.integers):
            if each.literal is not None and (each.literal in units or -each.literal in units):
                self._keep(integer, domain_with([int(each.literal in units)]))
        for _ in budget.watching(range(_VISITS * len(self._rules))):
            if not self._queue:
                break
            self._queued.discard(number := self._queue.popleft())
            rule = self._rules[number]
            if isinstance(rule, Automaton):
                budget.check()
                self._automaton(number, rule)
            elif isinstance(rule, Distinct):
                self._distinct(rule)
            else:
                self._total(rule)

    def sets_of_values(self, total: Total) -> Sequence[frozenset[int]] | None:
        """For a sum of a few different digits, as in Kakuro: the sets of values that make it."""
        if total.when or total not in self._distinct_sums:
            return None
        options = [_values(self.domains[each]) for each in total.integers]
        sets = _sets_with_sum(frozenset().union(*options), len(options), total.low)
        return [each for each in sets if not any(map(each.isdisjoint, options))]

    def _is_distinct_sum(self, total: Total) -> bool:
        if (
            total.low is None
            or total.low != total.high
            or set(total.weights) != {1}
            or len(total.integers) < 2
        ):
            return False
        if any(size_of(self.domains[each]) > _MOST_DIGITS for each in total.integers):
            return False
        near = (self._rules[number] for number in self._watching[total.integers[0]])
        is_distinct = any(
            isinstance(rule, Distinct) and set(rule.integers) >= set(total.integers) for rule in near
        )
        return (
            is_distinct
            and len(frozenset().union(*(_values(self.domains[x]) for x in total.integers))) <= _MOST_DIGITS
        )

    def _keep(self, integer: int, domain: Domain) -> None:
        if domain and domain != self.domains[integer]:
            self.domains[integer] = domain
            for number in self._watching[integer]:
                if number not in self._queued:
                    self._queue.append(number)
                    self._queued.add(number)

    def _automaton(self, number: int, rule: Automaton) -> None:
        reader = self._readers[number] = self._readers.get(number) or Reader(rule)
        self._queued.add(number)  # it would find nothing more in its own result
        for place, domain in reader.narrowed([self.domains[each] for each in rule.integers]):
            self._keep(rule.integers[place], domain)
        self._queued.discard(number)

    def _distinct(self, rule: Distinct) -> None:
        domains = self.domains
        taken = frozenset(
            [domains[each][0][0] for each in rule.integers if domains[each][0][0] == domains[each][-1][1]]
        )
        for integer in rule.integers if 0 < len(taken) <= _MOST_HOLES else ():
            self._keep(integer, _all_but(domains[integer], taken))

    def _total(self, rule: Total) -> None:
        domains = self.domains
        if (sets := self.sets_of_values(rule)) is not None:
            usable = frozenset().union(*sets)
            for integer in rule.integers:
                self._keep(integer, _all_but(domains[integer], _values(domains[integer]) - usable))
        terms = [(weight, domains[each]) for weight, each in zip(rule.weights, rule.integers, strict=True)]
        least, most = range_of_sum(terms)
        # How far the sum may rise above its least, and fall below its most.
        rise = most - least if rule.high is None else rule.high - least
        fall = most - least if rule.low is None else most - rule.low
        for integer, (weight, domain) in zip(rule.integers, terms, strict=True):
            low, high = domain[0][0], domain[-1][1]
            if weight and abs(weight) * (high - low) > min(rise, fall):
                up, down = (rise, fall) if weight > 0 else (fall, rise)
                self._keep(
                    integer, clipped(domains[integer], high - down // abs(weight), low + up // abs(weight))
                )


def _as_rule(constraint: Stated) -> Total | Distinct | Automaton | None:
    constraint = restated(constraint)
    if isinstance(constraint, Total):
        return None if constraint.outside else constraint
    return constraint if isinstance(constraint, Distinct | Automaton) else None


@lru_cache(4096)
def _values(domain: Domain) -> frozenset[int]:
    return frozenset(values_in(domain))


@lru_cache(4096)
def _all_but(domain: Domain, values: frozenset[int]) -> Domain:
    for value in values:
        if contains(domain, value):
            domain = without(domain, value)
    return domain


@lru_cache(4096)
def _sets_with_sum(values: frozenset[int], size: int, total: int) -> list[frozenset[int]]:
    return [frozenset(each) for each in combinations(sorted(values), size) if sum(each) == total]
