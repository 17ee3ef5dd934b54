"""Building a puzzle's model, once for all the methods of a query."""

from cpgames._backends.choice import choose_backend
from cpgames._base.budget import Budget
from cpgames._base.collector import collector_paused
from cpgames._base.errors import InputError
from cpgames._base.run import Run
from cpgames._encodings.integers.lowering import Lowered, Purpose
from cpgames._encodings.registry import SUM_FAMILIES
from cpgames._interface.documents import Json
from cpgames._interface.puzzle import AnyPuzzle, Formulation
from cpgames._interface.solution import Solution, replayed
from cpgames._methods.parts import Parts
from cpgames._model.constraints import Assignment
from cpgames._model.model import Model
from cpgames._model.problem import Problem
from cpgames._model.store import Store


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
        if family not in (*SUM_FAMILIES, *puzzle.encoding_families) and family not in stated_families(store):
            what = "integer" if family == "integer" else f"{family} constraint"
            raise InputError(f"encodings.{family}: {name!r} cannot serve this model, which has no {what}")
    return formulation


def stated_families(store: Store) -> set[str]:
    """The families of encodings that a model calls on, but for those of sums."""
    families = {each.family for each in store.constraints if each.family}
    return families | {"integer" for each in store.integers if each.literal is None}


class Built:
    """A puzzle's model as a problem, with the way between its assignments and the solutions."""

    def __init__(self, puzzle: AnyPuzzle, formulation: Formulation, problem: Lowered) -> None:
        self.puzzle, self.formulation, self.problem = puzzle, formulation, problem

    def answer_of(self, solution: Json) -> list[int]:
        """Each answer variable's true literal in a canonical solution."""
        return self.problem.answer(self.formulation.encode(solution))

    def decoded(self, true: Assignment) -> Solution:
        values = self.problem.values(true)
        return replayed(self.puzzle, self.formulation.decode(values), values)


class Formulated:
    """A puzzle, and what has been built of it. The method that first asks for a thing pays for it."""

    def __init__(self, puzzle: AnyPuzzle) -> None:
        self.puzzle = puzzle
        self.parts: Parts | None = None
        self.for_sat: Built | None = None
        """The whole problem, which the SAT solver and the engines share."""
        self._formulation: Formulation | None = None

    def formulation(self, run: Run) -> Formulation:
        self._formulation = self._formulation or formulate(self.puzzle, run)
        return self._formulation

    def built(self, run: Run, *, with_clues: bool = True, purpose: Purpose = "solve") -> Built:
        formulation, is_cpsat = self.formulation(run), purpose == "solve" and choose_backend(run) == "cpsat"
        is_shared = with_clues and purpose == "solve" and not is_cpsat
        if is_shared and self.for_sat is not None:
            return self.for_sat
        store = formulation.model._store
        built = Built(
            self.puzzle,
            formulation,
            Lowered(store, run, with_clues=with_clues, is_cpsat=is_cpsat, purpose=purpose),
        )
        self.for_sat = built if is_shared else self.for_sat
        return built

    def problem(self, run: Run) -> Problem:
        return self.built(run).problem

    def split(self, run: Run) -> Parts:
        self.parts = self.parts or Parts(self.problem(run), run)
        return self.parts

    def prerequisites(self, run: Run) -> list[list[int]]:
        clues = self.formulation(run).model._store.clues
        number = {name: index for index, name in enumerate(clues)}
        return [[number[name] for name in clue.requires] for clue in clues.values()]
