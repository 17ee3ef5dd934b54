"""Several methods on one core. No one can tell beforehand which will finish first, so they take turns."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined, Timeout
from cpgames._base.run import Meter, Run
from cpgames._counting.tally import Tally

_TURN_SECONDS = 0.1
_HEAD_START_SECONDS = 0.25
_TOO_MANY_TO_LIST = 1_000_000


class Counter(ABC):
    """A method that can be paused. Its work raises `Timeout`, and `tally` holds at every moment."""

    def __init__(self, name: str) -> None:
        self.meter = Meter(name)
        self.tally = Tally(0, False)
        self.ended = False
        self.refusal: str | None = None  # why it does not suit the problem, if so

    @abstractmethod
    def work(self, seconds: float) -> None:
        """Go on for about this long, or to the end."""

    @abstractmethod
    def share(self) -> float:
        """The seconds that it deserves for each second of listing; with 0 it waits."""

    def close(self) -> None:  # noqa: B027
        """Free what it holds."""


def alone(counter: Counter, run: Run, enough: int | None = None) -> Tally:
    """Run one counter to its end, or to a bound of `enough`. Raises `Declined` if it refuses the problem."""
    started = time.perf_counter()
    try:
        with suppress(Timeout):
            while not counter.ended and not _has(counter, enough):
                counter.work(_TURN_SECONDS)
    finally:
        counter.close()
    if counter.refusal:
        raise Declined(counter.refusal)
    _adopt(counter.meter, run, started)
    return counter.tally


def in_turns(
    listing: Callable[[Run], Tally], rivals: Sequence[Counter], run: Run, enough: int | None = None
) -> Tally:
    """The first exact count, else the best bound. `run.meter` gets the figures of the method that gave it.

    A listing cannot be paused, so the rivals work whenever it looks at its deadline.
    """
    started = time.perf_counter()
    turns = _Turns(run.budget, rivals, enough)
    own = copy(run)
    own.budget, own.meter = turns, Meter("enumerate")
    listed = Tally(0, False)
    try:
        with suppress(Timeout):
            turns.give(_HEAD_START_SECONDS)
            turns.check()
            listed = listing(own)
    finally:
        for rival in rivals:
            rival.close()
    results = [(listed, own.meter), *((rival.tally, rival.meter) for rival in rivals if not rival.refusal)]
    tally, meter = max(results, key=lambda result: (result[0].exact, result[0].number))
    _adopt(meter, run, started)
    return tally


def _has(counter: Counter, enough: int | None) -> bool:
    return enough is not None and counter.tally.number >= enough


def _adopt(meter: Meter, run: Run, started: float) -> None:
    """Add a method's figures to the run's. All the time that it did not spend building counts as solving."""
    total = run.meter
    total.method = meter.method
    total.backend, total.solver = meter.backend or total.backend, meter.solver or total.solver
    total.encodings.update(meter.encodings)
    total.absorb(meter)
    total.build_time += meter.build_time
    total.solve_time += max(0.0, time.perf_counter() - started - meter.build_time)


class _Turns(Budget):
    """A budget that lends time to the rivals, and ends as soon as they leave the listing nothing to add."""

    def __init__(self, whole: Budget, rivals: Sequence[Counter], enough: int | None) -> None:
        super().__init__(cancel=whole.cancel)
        self.deadline = whole.deadline
        self._whole = whole
        self._rivals = rivals
        self._enough = enough
        self._is_over = False
        self._since = time.monotonic()

    def check(self) -> None:
        self._whole.check()
        if (listed := time.monotonic() - self._since) > _TURN_SECONDS:
            self.give(listed)
        if self._is_over:
            raise Timeout("another method has ended the count")

    def give(self, listed: float) -> None:
        for rival in self._rivals:
            spent = 0.0
            while not (rival.ended or self._is_over) and (owed := listed * rival.share() - spent) > 0:
                before = time.monotonic()
                rival.work(min(owed, _TURN_SECONDS))
                spent += time.monotonic() - before
                self._is_over = _has(rival, self._enough)
            self._is_over |= rival.tally.exact or (rival.ended and rival.tally.number > _TOO_MANY_TO_LIST)
        self._since = time.monotonic()
