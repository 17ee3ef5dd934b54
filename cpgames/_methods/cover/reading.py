"""Finding the cover in a problem, however its counts were spelt."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.cover.items import Cover, Item
from cpgames._methods.cover.settling import Count, settled
from cpgames._model.constraints import Clause, Defined
from cpgames._model.problem import Problem

MOST_OPTIONS = 50_000  # a set of options takes a bit for each
MOST_ITEMS = 20_000


class Reading(NamedTuple):
    """The cover's solutions and the problem's answers match one to one."""

    cover: Cover
    literals: list[int]
    """Each is true exactly when its option is chosen."""
    known: set[int]
    """The literals that are true in every solution."""
    definitions: list[Defined]
    """Of the helpers that follow from the options, each after those that it reads."""


def read_cover(problem: Problem, budget: Budget) -> Reading | None:
    """None if the problem plainly has no solution. Raises `Declined` if it is no cover."""
    if (rest := settled(problem, budget)) is None:
        return None
    known, stated, definitions = rest
    helpers = _Helpers(definitions, stated, set(problem.answers), budget)
    counts = [each._replace(literals=helpers.spelt_out(each)) for each in budget.watching(stated)]
    counts += [Count((*literals, -helper), 1, 1, True) for helper, literals in helpers.denied.items()]

    options = dict.fromkeys(literal for each in counts for literal in each.literals)
    variables = set(map(abs, options))
    if variables - {abs(literal) for each in counts if each.capped for literal in each.literals}:
        raise Declined("a variable lies in no exactly or at-most constraint")
    counts += [Count((each, -each), 1, 1, True) for each in options if each > 0 and -each in options]
    decided = variables.union(map(abs, known))
    free = [each for each in problem.answers if each not in decided]
    counts += [Count((each,), 0, 1, True) for each in free]

    number = {literal: option for option, literal in enumerate([*options, *free])}
    bounds: dict[tuple[int, ...], tuple[int, int]] = {}
    for literals, low, high, _ in budget.watching(counts):
        key = tuple(sorted([number[literal] for literal in literals]))
        least, most = bounds.get(key, (0, len(key)))
        bounds[key] = max(low, least), min(high, most)
    if any(low > high for low, high in bounds.values()):
        return None
    if len(number) > MOST_OPTIONS or len(bounds) > MOST_ITEMS:
        raise Declined("the cover is too large")
    cover = Cover(len(number), [Item(key, *each) for key, each in bounds.items()])
    _refuse_hidden_choices(cover, list(number), set(problem.answers))
    return Reading(cover, list(number), known, definitions)


class _Helpers:
    """An `any_of` of literals that exclude one another is their sum, so they can stand in its place."""

    def __init__(
        self, definitions: Sequence[Defined], counts: Iterable[Count], answers: set[int], budget: Budget
    ) -> None:
        self.denied: dict[int, tuple[int, ...]] = {}
        """The sums whose negation is an option, which is chosen when none of their literals is."""
        self._all = {each.literal for each in definitions}
        self._sums: dict[int, tuple[int, ...]] = {}
        self._groups: dict[int, list[frozenset[int]]] = defaultdict(list)
        for count in budget.watching(counts if definitions else ()):
            if count.high == 1:
                group = frozenset(count.literals)
                for literal in group:
                    self._groups[literal].append(group)

        later = set(self._all)
        for each in budget.watching(definitions):
            helper, body = each.literal, each.body.literals
            if helper not in later or helper < 0 or helper in answers or later.intersection(map(abs, body)):
                raise Declined("a helper is not defined by what comes before it")
            later.remove(helper)
            if isinstance(each.body, Clause) and all(
                literal in self._sums or abs(literal) not in self._all for literal in body
            ):
                flat = tuple([inner for literal in body for inner in self._sums.get(literal, (literal,))])
                if self._exclusive(body) or self._exclusive(flat):
                    self._sums[helper] = flat

    def _exclusive(self, literals: Collection[int]) -> bool:
        if len(literals) < 2:
            return True
        groups = self._groups[next(iter(literals))]
        return len(set(literals)) == len(literals) and any(group.issuperset(literals) for group in groups)

    def spelt_out(self, count: Count) -> tuple[int, ...]:
        literals: list[int] = []
        for literal in count.literals:
            if (helper := abs(literal)) in self._all:
                if helper not in self._sums:
                    raise Declined("a condition is not a choice among options that exclude one another")
                if literal < 0:
                    self.denied[helper] = self._distinct(self._sums[helper])
            literals += self._sums.get(literal, (literal,))
        return self._distinct(literals)

    @staticmethod
    def _distinct(literals: Sequence[int]) -> tuple[int, ...]:
        if len(set(literals)) < len(literals):
            raise Declined("a constraint counts one variable twice")
        return tuple(literals)


def _refuse_hidden_choices(cover: Cover, literals: Sequence[int], answers: set[int]) -> None:
    """An option outside the answer must follow from it, as the last unknown in an exact item."""
    hidden = {literal: option for option, literal in enumerate(literals) if abs(literal) not in answers}
    if not hidden:
        return
    items_of = cover.items_by_option()
    unknown = [{literals[option] for option in item.options} & hidden.keys() for item in cover.items]
    pending = list(range(len(cover.items)))
    for number in pending:
        if len(unknown[number]) == 1 and cover.items[number].low == cover.items[number].high:
            (found,) = unknown[number]
            for literal in hidden.keys() & (found, -found):
                for other in items_of[hidden.pop(literal)]:
                    unknown[other].remove(literal)
                    pending.append(other)
    if hidden:
        raise Declined("the answer variables may not decide the others")
