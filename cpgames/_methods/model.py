"""The method that answers every question of every puzzle: its model on a backend."""

import math
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack

from cpgames._backends.protocol import Backend
from cpgames._backends.sat import EasyQuestionsBackend
from cpgames._backends.session import Session
from cpgames._base.errors import Declined, Timeout, WrongAnswer
from cpgames._base.limits import limit
from cpgames._base.run import Run
from cpgames._interface.documents import Json
from cpgames._interface.method import Method, Progress
from cpgames._interface.puzzle import OpenEnded
from cpgames._interface.solution import Solution
from cpgames._methods.formulated import Formulated
from cpgames._methods.prospects import is_too_large_for_sat
from cpgames._model.constraints import FALSE, Assignment
from cpgames._model.problem import Problem

_MOST_EASY_CONSTRAINTS = 5_000


class _ModelRivals(Method):
    """Rivals from one live solver, on which the clues are assumptions."""

    name = "model"

    def __init__(self, model: Formulated, run: Run) -> None:
        super().__init__(run)
        self._model, self._exits = model, ExitStack()
        self._session: Session | None = None
        self._clues: list[int] = []

    def rival(self, target: Json, shown: Sequence[int], nearest: bool) -> Collection[int] | None:
        session = self._session = self._session or self._without(target)
        rival = session.solve([self._clues[clue] for clue in shown])
        if rival is None:
            return None
        while nearest and (nearer := self._nearer(session, rival)) is not None:
            rival = nearer
        return [clue for clue, literal in enumerate(self._clues) if literal not in rival]

    def core(self, shown: Sequence[int]) -> Collection[int]:
        assert self._session is not None
        core = set(self._session.core())
        return [clue for clue in shown if self._clues[clue] in core]

    def close(self) -> None:
        self._exits.close()

    def _backend_for(self, problem: Problem) -> type[Backend] | None:
        return None

    def _without(self, target: Json) -> Session:
        """A solver for the rules, on which the target is ruled out."""
        built = self._model.built(self.run, with_clues=False)
        puzzle, problem = built.puzzle, built.problem
        backend = self._backend_for(problem)
        self._clues = [clue.literal for clue in problem.store.clues.values()]
        if len(self._clues) != len(puzzle.clues):
            raise WrongAnswer(f"the model of a {puzzle.kind} puzzle must have one clue for each of its own")
        session = self._exits.enter_context(Session(problem, self.run, backend))
        answer = built.answer_of(target)
        if session.solve([*answer, *self._clues]) is None:
            raise WrongAnswer(f"the model of this {puzzle.kind} puzzle refuses a valid solution")
        session.add(problem.blocking(set(answer)) or [FALSE])
        session.prefer(self._clues)  # so that rivals come out close to the target
        return session

    def _nearer(self, session: Session, rival: Assignment) -> Assignment | None:
        """A rival that agrees with the same clues and at least one more."""
        missed = [literal for literal in self._clues if literal not in rival]
        if len(missed) < 2:
            return None
        selector = session.new()
        session.add([-selector, *missed])
        nearer = session.solve([selector, *(literal for literal in self._clues if literal in rival)])
        session.add([-selector])
        return nearer


class EasyRivals(_ModelRivals):
    """The same on a solver that loads faster, for as long as the questions are easy."""

    def _backend_for(self, problem: Problem) -> type[Backend]:
        if len(problem.constraints) > _MOST_EASY_CONSTRAINTS or any(
            each.family for each in problem.constraints
        ):
            raise Declined("the model is not a small one of clauses and sums")
        return EasyQuestionsBackend


def expected_solutions(limit: int | None) -> int:
    return 16 if limit is None else min(limit, 64) if limit > 2 else 1


class ModelOnBackend(_ModelRivals):
    searching_since = math.inf
    """When SAT, chosen by `auto`, began to look for solutions, or for the next of a long list."""

    def solutions(self, limit: int | None) -> Iterator[Solution | None]:
        run = self.run
        if run.automatic and is_too_large_for_sat(self._model.formulation(run).model._store):
            run.backend = "cpsat"
        built, expected = self._model.built(run), expected_solutions(limit)
        with Session(built.problem, run) as session:
            if run.automatic:
                self.searching_since = time.perf_counter()
            for true in session.enumerate_with_pauses(expected):
                yield None if true is None else built.decoded(true)
                if true is not None and expected > 1 and run.automatic:
                    self.searching_since = time.perf_counter()

    def count(self) -> Iterator[int]:
        self.run.meter.method = "model" if self.run.method == "model" else "enumerate"
        parts = self._model.split(self.run)
        yield 0  # an engine may now begin, before a solver is loaded
        yield from parts.count_all(self.run, lambda part: parts.listing(part, self.run))

    def shortest(self, progress: Progress) -> None:
        """Raises the limit on moves until there is a plan, then halves the gap."""
        game, run = self._model.puzzle, self.run
        assert isinstance(game, OpenEnded)
        enough = game.enough_moves(run.budget)
        most = limit("moves") if enough is None else min(enough, limit("moves"))
        while progress.best is None or progress.lower_bound < game.length(progress.best):
            if progress.best is not None:
                moves = (progress.lower_bound + game.length(progress.best) - 1) // 2
            elif enough is not None and progress.lower_bound > enough:
                return
            elif progress.lower_bound > most:
                raise Timeout("the limit on moves was reached")
            else:
                moves = min(progress.lower_bound * 5 // 4 + 3, most)
            built = Formulated(game.within(moves)).built(run)
            with Session(built.problem, run) as session:
                run.budget.report(f"at least {progress.lower_bound} moves are needed; trying {moves}")
                true = session.solve()
            if true is None:
                progress.lower_bound = moves + 1
            else:
                progress.best = built.decoded(true).to_dict()
