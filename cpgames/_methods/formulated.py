"""Building a puzzle's model, once for all the methods of a query."""

from cpgames._base.budget import Budget
from cpgames._base.collector import collector_paused
from cpgames._base.errors import InputError
from cpgames._base.run import Run
from cpgames._encodings.registry import SUM_FAMILIES
from cpgames._interface.documents import Json
from cpgames._interface.puzzle import AnyPuzzle, Formulation
from cpgames._interface.solution import Solution, replayed
from cpgames._methods.parts import Parts
from cpgames._model.constraints import Assignment
from cpgames._model.expressions import Values
from cpgames._model.model import Model
from cpgames._model.problem import Problem


def formulate(puzzle: AnyPuzzle, run: Run) -> Formulation:
    """The puzzle's model, built under the run's deadline."""
    run.budget.check()
    run.budget.report("building the model")
    model = Model()
    model._store.budget = run.budget
    with run.meter.timing("build_time"), collector_paused():
        formulation = puzzle.formulate(model)
    store = formulation.model._store
    store.budget = Budget()
    for family, name in run.encodings.items():
        offered = family in SUM_FAMILIES or family in puzzle.encoding_families
        if not offered and all(each.family != family for each in store.constraints):
            raise InputError(
                f"encodings.{family}: {name!r} cannot serve this model, which has no {family} constraint"
            )
    return formulation


def answer_of(formulation: Formulation, solution: Json) -> list[int]:
    """Each answer variable's true literal in a canonical solution."""
    true = {variable._literal for variable in formulation.encode(solution)}
    return [each if each in true else -each for each in formulation.model._store.answer_literals()]


def decoded(puzzle: AnyPuzzle, formulation: Formulation, true: Assignment) -> Solution:
    return replayed(puzzle, formulation.decode(Values(true)), true)


class Formulated:
    """A puzzle, and what has been built of it. The method that first asks for a thing pays for it."""

    def __init__(self, puzzle: AnyPuzzle) -> None:
        self.puzzle = puzzle
        self.parts: Parts | None = None
        self._formulation: Formulation | None = None

    def formulation(self, run: Run) -> Formulation:
        self._formulation = self._formulation or formulate(self.puzzle, run)
        return self._formulation

    def problem(self, run: Run, *, with_clues: bool = True) -> Problem:
        return Problem.of(self.formulation(run).model._store, with_clues=with_clues)

    def split(self, run: Run) -> Parts:
        self.parts = self.parts or Parts(self.problem(run), run)
        return self.parts

    def prerequisites(self, run: Run) -> list[list[int]]:
        clues = self.formulation(run).model._store.clues
        number = {name: index for index, name in enumerate(clues)}
        return [[number[name] for name in clue.requires] for clue in clues.values()]
