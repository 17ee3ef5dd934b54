"""A problem as plain counts and definitions, once all that its clues force is taken out."""

from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.propagation import Settled
from cpgames._model.constraints import AnyConstraint, Clause, Defined, Linear
from cpgames._model.problem import Problem

_MOST_PASSES = 200


class Count(NamedTuple):
    """From `low` to `high` of the literals are true."""

    literals: tuple[int, ...]
    low: int
    high: int
    capped: bool
    """Whether it was stated as a count with an upper bound, which is the mark of a cover."""


def settled(problem: Problem, budget: Budget) -> tuple[set[int], list[Count], list[Defined]] | None:
    """The literals that must be true, and what is left to say. None if they contradict one another."""
    if not all(isinstance(each, Clause | Linear | Defined) for each in problem.constraints):
        raise Declined("the model has constraints other than counts and clauses")
    known, constraints = Settled(), list(map(_unweighted, budget.watching(problem.constraints)))
    for _ in range(_MOST_PASSES):
        before = len(known.true)
        reduced = (_reduced(each, known) for each in budget.watching(constraints))
        constraints = [each for each in reduced if each is not None]
        if not known.true.isdisjoint(known.false):
            return None
        if len(known.true) == before:
            definitions = [each for each in constraints if isinstance(each, Defined) and not each.when]
            counts = [_count(each) for each in constraints if not isinstance(each, Defined) or each.when]
            return known.true, counts, definitions
    raise Declined("its clues force too long a chain")


def _unweighted(each: AnyConstraint) -> AnyConstraint:
    """A sum whose weights differ only in sign is a count, in which -x is (not x) - 1."""
    if not isinstance(each, Linear) or each.weights is None:
        return each
    terms = [(weight, literal) for weight, literal in each.terms() if weight]
    unit = abs(terms[0][0]) if terms else 1
    if any(abs(weight) != unit for weight, _ in terms):
        return each
    shift = sum(weight < 0 for weight, _ in terms)
    return Linear(
        tuple([literal if weight > 0 else -literal for weight, literal in terms]),
        None if each.low is None else shift - (-each.low // unit),
        None if each.high is None else shift + each.high // unit,
        when=each.when,
    )


def _reduced(each: AnyConstraint, known: Settled) -> AnyConstraint | None:
    if isinstance(each, Clause) and (each.when or len(set(each.literals)) < len(each.literals)):
        each = Clause(tuple(dict.fromkeys([*each.literals, *(-literal for literal in each.when)])))
    if not isinstance(each, Defined) or each.when or each.body.when:
        return known.reduce(each)
    helper, body = each.literal, each.body
    if helper in known.true:
        return _reduced(_unweighted(body), known)
    if isinstance(body, Linear):
        if helper in known.false:
            raise Declined("a count is required not to hold")
        return each
    if helper in known.false:
        return known.reduce(Linear(body.literals, 0, 0))
    if not known.true.isdisjoint(body.literals):
        return known.reduce(Clause((helper,)))
    literals = tuple([literal for literal in body.literals if literal not in known.false])
    return Defined(helper, Clause(literals)) if literals else known.reduce(Clause((-helper,)))


def _count(each: AnyConstraint) -> Count:
    if each.when or not isinstance(each, Clause | Linear):
        raise Declined("a count binds only under a condition")
    literals, size = each.literals, len(each.literals)
    if isinstance(each, Clause):
        low, high = 1, size
    elif each.weights is None:
        low, high = each.low or 0, size if each.high is None else each.high
    else:
        raise Declined("a sum has weights")
    if size - low < high and 2 * sum(literal < 0 for literal in literals) > size:
        literals, low, high = tuple([-literal for literal in literals]), size - high, size - low
    return Count(literals, low, high, isinstance(each, Linear) and high < size)
