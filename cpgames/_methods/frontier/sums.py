"""One form for all the constraints that stand beside a path, and what plainly follows from them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._model.constraints import FALSE, TRUE, AnyConstraint, Clause, Defined, Linear, Table


class Sum(NamedTuple):
    """While all of `when` hold, `literal` says whether the true variables weigh `low` to `high`."""

    weights: dict[int, int]
    low: int
    high: int
    when: tuple[int, ...] = ()
    literal: int = TRUE

    @property
    def variables(self) -> tuple[int, ...]:
        return tuple({*self.weights, *map(abs, self.when), abs(self.literal)} - {TRUE})

    def given(self, literal: int) -> Hashable:
        """What is left to say once the literal is true, in a form to compare. None if nothing is."""
        learnt: set[int] = set()
        rest = _reduced(self, {TRUE, literal}, learnt)
        if rest is None:
            return frozenset(learnt) or None
        return frozenset(rest.weights.items()), rest.low, rest.high, frozenset(rest.when), rest.literal

    def decides(self, variable: int, known: Container[int]) -> bool:
        """Whether the values of the other `known` variables plainly leave this one no choice."""
        if self.when or any(each != variable and each not in known for each in self.variables):
            return False
        if abs(self.literal) == variable:
            return variable not in self.weights
        return self.literal == TRUE and self.high - self.low < abs(self.weights[variable])


def sum_of(body: Clause | Linear, literal: int = TRUE, when: tuple[int, ...] = ()) -> Sum:
    linear = Linear(body.literals, 1) if isinstance(body, Clause) else body
    weights: dict[int, int] = {}
    constant = 0
    for weight, each in linear.terms():
        weights[abs(each)] = weights.get(abs(each), 0) + (weight if each > 0 else -weight)
        constant += weight * (each < 0)
    beyond = sum(map(abs, weights.values()))
    low = -beyond if linear.low is None else linear.low - constant
    return Sum(weights, low, beyond if linear.high is None else linear.high - constant, when, literal)


def as_sums(constraints: Iterable[AnyConstraint], fresh: Iterator[int]) -> Iterator[Sum]:
    for each in constraints:
        if isinstance(each, Clause | Linear):
            yield sum_of(each, when=each.when)
        elif isinstance(each, Defined) and not each.when:
            yield sum_of(each.body, each.literal)
        elif isinstance(each, Table):
            rows = {next(fresh): row for row in each.rows}
            yield from (sum_of(Linear(row, len(row)), helper) for helper, row in rows.items())
            yield sum_of(Clause(tuple(rows)), when=each.when)
        else:
            raise Declined("a path shares its variables with constraints other than clauses, sums and tables")


def without_idle_definitions(sums: Sequence[Sum], needed: Collection[int]) -> list[Sum]:
    """A definition of a helper that nothing else reads forbids nothing."""
    uses = Counter(
        abs(literal) for each in sums for literal in (*each.weights, *each.when, each.literal, TRUE)
    )
    kept = []
    for each in reversed(sums):
        if uses[abs(each.literal)] == 1 and abs(each.literal) not in needed:
            uses.subtract(each.weights.keys())
        else:
            kept.append(each)
    return kept[::-1]


def settled(sums: Sequence[Sum], true: set[int], budget: Budget) -> list[Sum]:
    """Add to `true` what the sums plainly force (`FALSE` if they clash), and return what is left of them."""
    left = dict(enumerate(sums))
    readers = defaultdict(list)
    for number, each in budget.watching(left.items()):
        for variable in each.variables:
            readers[variable].append(number)
    waiting = set(left)
    if any(-literal in true for literal in true):
        true.add(FALSE)
    while waiting and FALSE not in true:
        learnt: set[int] = set()
        for number in budget.watching(waiting):
            if (rest := _reduced(left.pop(number), true, learnt)) is not None:
                left[number] = rest
        true |= learnt
        if any(-literal in true for literal in learnt):
            true.add(FALSE)
        waiting = {number for literal in learnt for number in readers[abs(literal)] if number in left}
    return [left[number] for number in sorted(left)]


def _reduced(each: Sum, true: set[int], learnt: set[int]) -> Sum | None:
    if any(-guard in true for guard in each.when):
        return None
    when = tuple([guard for guard in each.when if guard not in true])
    weights, met, least, most = {}, 0, 0, 0
    for variable, weight in each.weights.items():
        if variable in true:
            met += weight
        elif weight and -variable not in true:
            weights[variable] = weight
            least, most = least + min(weight, 0), most + max(weight, 0)
    low, high = max(each.low - met, least), min(each.high - met, most)
    literal = TRUE if each.literal in true else FALSE if -each.literal in true else each.literal

    if low > high or (low, high) == (least, most):
        needed = -literal if low > high else literal
        if needed == FALSE and not when:
            learnt.add(FALSE)
        elif needed != TRUE:
            return _reduced(sum_of(Clause((needed, *(-guard for guard in when)))), true, learnt)
        return None
    if literal == FALSE and (low == least or high == most):
        low, high, literal = (high + 1, most, TRUE) if low == least else (least, low - 1, TRUE)
    if literal == TRUE and not when:
        for variable, weight in weights.items():
            heavier = variable if weight > 0 else -variable
            if abs(weight) > high - least:
                learnt.add(-heavier)
            if abs(weight) > most - low:
                learnt.add(heavier)
    return Sum(weights, low, high, when, literal)
