"""Taking out what a problem's clues settle before it is counted, as each listed solution costs its whole size."""

from collections.abc import Iterable

from cpgames._base.budget import Budget
from cpgames._methods.frontier.shapes import has_path
from cpgames._methods.splitting import renumbered
from cpgames._model.constraints import FALSE, TRUE, AnyConstraint, Clause, Linear
from cpgames._model.problem import Problem

_MOST_PASSES = 6  # what a longer chain settles is left to the solver


def propagated(problem: Problem, budget: Budget) -> Problem:
    """A problem with equally many answers, over fewer variables."""
    constraints = list(problem.constraints)
    has_unit = any(type(each) is Clause and len(each.literals) == 1 and not each.when for each in constraints)
    if not has_unit or has_path(constraints):  # the frontier sweep needs all of a path's constraints
        return problem
    known = Settled()
    for _ in range(_MOST_PASSES):
        before, left = len(known.true), []
        for number, constraint in enumerate(constraints):
            if number % 4096 == 0:
                budget.check()
            if (rest := known.reduce(constraint)) is not None:
                left.append(rest)
        constraints = left
        if not known.true.isdisjoint(known.false):
            return Problem(TRUE, [Clause((FALSE,))], [])
        if len(known.true) == before:
            break
    mentioned = {abs(literal) for each in constraints for literal in (*each.scope(), *each.when)}
    units = [Clause((literal,)) for literal in sorted(known.true - {TRUE}) if abs(literal) in mentioned]
    answers = [each for each in problem.answers if each not in known.true and each not in known.false]
    return renumbered(Problem(problem.size, [*units, *constraints], answers), budget)


class Settled:
    def __init__(self) -> None:
        self.true, self.false = {TRUE}, {FALSE}

    def reduce(self, constraint: AnyConstraint) -> AnyConstraint | None:
        """What is left to say, once whatever the constraint forces is known."""
        if constraint.when:
            if not self.false.isdisjoint(constraint.when):
                return None
            if not self.true.issuperset(constraint.when):
                return constraint
        if type(constraint) is Clause:
            if not self.true.isdisjoint(constraint.literals):
                return None
            literals = tuple([each for each in constraint.literals if each not in self.false])
            if len(literals) > 1:
                return Clause(literals)
            self._learn(literals or [FALSE])
            return None
        if type(constraint) is Linear and constraint.weights is None:
            return self._reduce_count(constraint)
        return constraint

    def _reduce_count(self, count: Linear) -> Linear | None:
        false, true = self.false, self.true
        possible = [each for each in count.literals if each not in false]
        literals = tuple([each for each in possible if each not in true])
        met = len(possible) - len(literals)
        low = 0 if count.low is None else max(0, count.low - met)
        high = len(literals) if count.high is None else min(len(literals), count.high - met)
        if low > high:
            self._learn([FALSE])
        elif high == 0:
            self._learn([-each for each in literals])
        elif low == len(literals):
            self._learn(literals)
        elif (low, high) != (0, len(literals)):
            return Linear(literals, low, high)
        return None

    def _learn(self, literals: Iterable[int]) -> None:
        for literal in literals:
            self.true.add(literal)
            self.false.add(-literal)
