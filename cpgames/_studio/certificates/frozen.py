"""The formula "another solution exists", in the frozen encoding.

Stored certificates verify only while this gives the very same clauses, so nothing here follows the defaults
or uses another library's encoders, and `tests/samples` holds the formulas of every kind and constraint. A
change to a kind's model, or to an encoding named here, must keep the old one for this name.
"""

from collections.abc import Sequence
from typing import Any

from cpgames._backends.dimacs import dimacs_text
from cpgames._base.budget import Budget
from cpgames._base.run import Run
from cpgames._encodings.cnf import Cnf
from cpgames._encodings.compiler import compile_problem
from cpgames._encodings.registry import Encoding
from cpgames._interface.documents import Json
from cpgames._interface.puzzle import AnyPuzzle
from cpgames._model.constraints import FALSE, TRUE
from cpgames._model.model import Model
from cpgames._model.problem import Problem
from cpgames._queries.common import answer_of

ENCODING = "cpgames-cnf-1"

_BY_FAMILY = {
    "at_most_one": "hybrid(pairwise_up_to=12)",
    "connected": "tree",
    "table": "support",
    "transitions": "support",
}
_MOST_NODES_ELIMINATED = 400
_MOST_UNARY_POSITIONS = 100_000


def _frozen_choice(family: str, subject: Any, guarded: bool) -> str:
    if family in ("path", "order"):
        return "elimination" if subject.size <= _MOST_NODES_ELIMINATED else "binary"
    if family == "position":
        steps = max((step for _, step, _ in subject.marks), default=0)
        return "unary" if len(subject.circuit.arcs) * steps <= _MOST_UNARY_POSITIONS else "binary"
    return _BY_FAMILY[family]


def _weighted_diagram(cnf: Cnf, literals: Sequence[int], weights: Sequence[int], bound: int) -> None:
    """A variable for each place and each room left there, which says "the rest fits in that room"."""
    rest, layer = sum(weights), {bound: TRUE}
    for literal, weight in zip(literals, weights, strict=True):
        rest -= weight
        following: dict[int, int] = {}
        for room, fits in layer.items():
            for left, taken in ((room, []), (room - weight, [-literal])):
                if left < 0:
                    cnf.add([-fits, *taken])
                elif left < rest:
                    if left not in following:
                        following[left] = cnf.new()
                    cnf.add([-fits, *taken, following[left]])
        layer = following


def _counting_diagram(cnf: Cnf, literals: Sequence[int], bound: int) -> None:
    _weighted_diagram(cnf, literals, [1] * len(literals), bound)


SUMS = {
    "cardinality": Encoding("cardinality", "diagram", _counting_diagram, False),
    "pseudo_boolean": Encoding("pseudo_boolean", "diagram", _weighted_diagram, False),
}


class Formula:
    """The rules and clues, and a last clause that rules out `solution`, which must be valid and canonical."""

    def __init__(self, puzzle: AnyPuzzle, solution: Json, run: Run) -> None:
        model = Model()
        model._store.budget, model._store.repeats = run.budget, True
        formulation = puzzle.formulate(model)
        formulation.model._store.budget = Budget()
        problem = Problem.of(formulation.model._store)
        cnf = compile_problem(problem, SUMS, _frozen_choice, run.budget, eager=True)
        self.answer = answer_of(formulation, solution)
        self.size = cnf.size
        clauses = [*cnf.clauses, [-literal for literal in self.answer]]
        # Proof checkers and solvers differ over repeated literals and tautologies, so there are none.
        distinct = (dict.fromkeys(clause) for clause in clauses)
        self.clauses = [
            list(each) or [FALSE] for each in distinct if not any(-literal in each for literal in each)
        ]

    def text(self) -> str:
        return dimacs_text(
            self.size, self.clauses, [f"{ENCODING}: satisfiable exactly if another solution exists"]
        )
