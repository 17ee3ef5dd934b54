"""CP-SAT cannot pause. These give way to another solver all the same. Importing this module imports OR-Tools."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

from cpgames._backends.cpsat import CpSatBackend
from cpgames._backends.protocol import Batch
from cpgames._base.budget import Budget
from cpgames._base.errors import Timeout
from cpgames._base.run import Run

_FIRST_TURN_SECONDS, _GROWTH = 1.0, 3
_LOOK_SECONDS = 0.002


class CpSatInTurns(CpSatBackend):
    """A search that outlasts its turn begins again in the next, which is longer."""

    _seconds = _FIRST_TURN_SECONDS

    def several(self, answers: Sequence[int], most: int) -> Batch:
        whole = self.run.budget
        self.run.budget = whole.share(self._seconds)
        try:
            return super().several(answers, most)
        except Timeout:
            whole.check()
            self._seconds *= _GROWTH
            return Batch([], False)
        finally:
            self.run.budget = whole


class CpSatInBackground(CpSatBackend):
    """It searches in another thread, and a turn only looks whether that has finished."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._whole, self._closed = run.budget, threading.Event()
        run.budget = Budget(run.budget.remaining, self._closed)
        self._thread = ThreadPoolExecutor(1, "cpgames-cpsat")
        self._search: Future[Batch] | None = None

    def several(self, answers: Sequence[int], most: int) -> Batch:
        self._whole.check()
        self._search = search = self._search or self._thread.submit(super().several, answers, most)
        if not wait([search], _LOOK_SECONDS).done:
            return Batch([], False)
        self._search = None
        return search.result()

    def close(self) -> None:
        self._closed.set()
        self._thread.shutdown()
