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
from cpgames._model.constraints import Circuit, Connected, Defined, Linear, Order
from cpgames._model.domains import range_of_sum
from cpgames._model.integers import Compared, Computed, Total
from cpgames._model.store import Store

_WIDE = 1_000  # values of one sum


class Prospect(NamedTuple):
    wait: float
    """The seconds that SAT has alone. Most models need less, and less than it takes to import OR-Tools."""
    share: float


_SAT, _UNCLEAR, _CPSAT = Prospect(math.inf, 0), Prospect(2, 0.5), Prospect(0.2, 4)
_TOGETHER = Prospect(0.2, 0.02)


def prospect_of(store: Store) -> Prospect:
    """CP-SAT is the faster on wide sums. SAT is on clauses, small counts, and graphs, which it refines lazily."""
    widest, has_graph = 0, False
    for each in store.constraints:
        body = each.body if isinstance(each, Defined | Compared) else each
        if isinstance(body, Computed) and body.operator in ("sum", "quotient"):
            body = body.as_total()
        if isinstance(body, Total):
            domains = (store.integers[integer].domain for integer in body.integers)
            least, most = range_of_sum(zip(body.weights, domains, strict=True))
            widest = max(widest, most - least)
        elif isinstance(body, Linear):
            widest = max(
                widest, sum(map(abs, body.weights)) if body.weights else min(len(body.literals), _WIDE)
            )
        has_graph |= isinstance(body, Circuit | Connected | Order)
    return _CPSAT if widest > _WIDE else _SAT if has_graph or not (widest or store.integers) else _UNCLEAR


class SecondBackend(Method):
    """It looks for solutions only. With more than one worker, it runs while the SAT solver does."""

    name = "model"

    def __init__(self, model: Formulated, run: Run, first: ModelOnBackend) -> None:
        super().__init__(run)
        self._model, self._first, self._is_together = model, first, run.workers > 1
        self.run.backend, self.run.workers = "cpsat", max(1, run.workers - 1)
        self._is_searching = False

    @cached_property
    def _prospect(self) -> Prospect:
        return _TOGETHER if self._is_together else prospect_of(self._model.formulation(self.run).model._store)

    def share(self) -> float:
        quiet = time.perf_counter() - self._first.searching_since
        if quiet < _CPSAT.wait or quiet < self._prospect.wait:
            return 0
        return math.inf if self._is_together and not self._is_searching else self._prospect.share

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
