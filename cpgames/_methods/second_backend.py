"""CP-SAT beside the SAT solver, as far as the model's constraints suggest that it will be the faster."""

import math
import time
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cpgames._backends.session import Session
from cpgames._base.errors import Declined
from cpgames._base.run import Run
from cpgames._interface.method import Method
from cpgames._interface.solution import Solution
from cpgames._methods.formulated import Formulated
from cpgames._methods.model import ModelOnBackend, expected_solutions
from cpgames._methods.prospects import likely_winner


class Turns(NamedTuple):
    wait: float
    """The seconds that SAT has alone. Most models need less, and less than it takes to import OR-Tools."""
    share: float


_TURNS = {"sat": Turns(math.inf, 0), "unclear": Turns(3, 0.33), "cpsat": Turns(0.2, 4)}
_TOGETHER = Turns(0.2, 0.02)


class SecondBackend(Method):
    """It looks for solutions only. With more than one worker, it runs while the SAT solver does."""

    name = "model"

    def __init__(self, model: Formulated, run: Run, first: ModelOnBackend) -> None:
        super().__init__(run)
        self._model, self._first, self._is_together = model, first, run.workers > 1
        self.run.backend, self.run.workers = "cpsat", max(1, run.workers - 1)
        self._is_searching = False

    @cached_property
    def _turns(self) -> Turns:
        store = self._model.formulation(self.run).model._store
        return _TOGETHER if self._is_together else _TURNS[likely_winner(store)]

    def share(self) -> float:
        quiet = time.perf_counter() - self._first.searching_since
        if quiet < _TOGETHER.wait or quiet < self._turns.wait:
            return 0
        return math.inf if self._is_together and not self._is_searching else self._turns.share

    def solutions(self, limit: int | None) -> Iterator[Solution | None]:
        from cpgames._backends.cpsat_turns import CpSatInBackground, CpSatInTurns

        built = self._model.built(self.run)
        with Session(
            built.problem, self.run, CpSatInBackground if self._is_together else CpSatInTurns
        ) as session:
            for true in session.enumerate_with_pauses(expected_solutions(limit)):
                self._is_searching = true is None
                yield None if true is None else built.decoded(true)

    def count(self) -> Iterator[int]:
        raise Declined("the engines count beside the SAT solver")
