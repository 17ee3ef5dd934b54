"""Minimum hitting sets by CP-SAT. Importing this module imports OR-Tools."""

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

from cpgames._backends.cpsat import new_solver, search
from cpgames._base.errors import Timeout
from cpgames._base.integers import members
from cpgames._base.run import Run


def smallest_hitting_set(cuts: Sequence[int], closure: Sequence[int], at_least: int, run: Run) -> int:
    """A smallest closed set of `at_least` clues or more that holds a clue of each cut."""
    model: Any = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in closure]
    for cut in sorted(set(cuts)):
        model.add_bool_or([chosen[clue] for clue in members(cut)])
    for clue, needs in enumerate(closure):
        for needed in members(needs & ~(1 << clue)):
            model.add_implication(chosen[clue], chosen[needed])
    model.add(sum(chosen) >= at_least)
    model.minimize(sum(chosen))
    solver = new_solver(run)
    solver.parameters.linearization_level = 2  # puts the clauses into the linear relaxation
    if search(solver, model, run) != cp_model.OPTIMAL:
        raise Timeout("the time ran out in a hitting set")
    return sum(1 << clue for clue, variable in enumerate(chosen) if solver.value(variable))
