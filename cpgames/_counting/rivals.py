"""The sweep and Ganak as counters that can take turns with a listing."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator
from contextlib import ExitStack
from typing import TYPE_CHECKING

from cpgames._base.errors import Declined, InputError
from cpgames._base.run import Run
from cpgames._counting.tally import Tally
from cpgames._counting.turns import Counter
from cpgames._encodings.compiler import compile_eagerly
from cpgames._model.problem import Problem

if TYPE_CHECKING:
    from cpgames._counting.ganak import Ganak
    from cpgames._counting.sweep import Graph

_MANY_SOLUTIONS = 1_000
_SOME_SOLUTIONS = 50
_DRAGGING_SECONDS = 2.0
_BRIEF_SECONDS = 2.0
_BRIEF_SHARE = 8  # a sweep that should end soon is not worth interrupting to load a solver


class SweepCounter(Counter):
    def __init__(self, graph: Callable[[Run], Graph], run: Run, memory_limit: int) -> None:
        super().__init__("sweep")
        self._is_brief = False
        self._made = time.monotonic()
        self._stages = self._sweep(graph, run, memory_limit)

    def work(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        try:
            for _ in self._stages:
                if time.monotonic() > until:
                    return
        except Declined as reason:
            self.refusal = None if self.tally.number else str(reason)
        except MemoryError:  # the machine has less than the limit; the bound still holds
            pass
        self.ended = True

    def share(self) -> float:
        if self._is_brief and time.monotonic() - self._made < _BRIEF_SECONDS:
            return _BRIEF_SHARE
        # The more solutions it has proven, the less hope there is of listing them.
        return 1 + min(self.tally.number, 10**12) / _MANY_SOLUTIONS

    def close(self) -> None:
        self._stages.close()

    def _sweep(self, ask: Callable[[Run], Graph], run: Run, memory_limit: int) -> Generator[None, None, None]:
        from cpgames._counting.sweep import Sweep

        with self.meter.timing("build_time"):
            run.budget.check()
            sweep = Sweep(ask(run), run.budget, memory_limit)
        self._is_brief = sweep.estimated_seconds < _BRIEF_SECONDS
        try:
            for _ in sweep.pauses():
                self.tally = Tally(sweep.count, False)
                yield
        finally:
            self.tally = Tally(sweep.count, sweep.exact)


class GanakCounter(Counter):
    """It proves no bound on the way. `listed` is how many solutions the listing beside it has found."""

    def __init__(self, problem: Problem, run: Run, memory_limit: int) -> None:
        super().__init__("ganak")
        self.listed = 0
        self._problem, self._run, self._memory_limit = problem, run, memory_limit
        self._made = time.monotonic()
        self._child: Ganak | None = None
        self._exits = ExitStack()

    def work(self, seconds: float) -> None:
        self._run.budget.check()
        try:
            self._child = self._child or self._start()
            self.ended = self._child.work(self._run.budget.share(seconds))
        except InputError:
            if not self.listed:
                raise
            self.ended = True  # not installed, or the whole formula is too large: the listing goes on
            return
        if self._child.count is not None:
            self.tally = Tally(self._child.count, True)

    def share(self) -> float:
        drags = self.listed >= _SOME_SOLUTIONS and time.monotonic() - self._made > _DRAGGING_SECONDS
        return 1 + min(self.listed / _MANY_SOLUTIONS / 4, 3) if drags or self.listed >= _MANY_SOLUTIONS else 0

    def close(self) -> None:
        self._exits.close()

    def _start(self) -> Ganak:
        from cpgames._counting import ganak

        run, meter = self._run, self.meter
        ganak.folder()  # fails before the formula is built, if Ganak is missing
        with meter.timing("build_time"):
            cnf = compile_eagerly(self._problem, run.encodings, run.budget)
        meter.solver = "ganak"
        meter.unknowable.add("conflicts")
        meter.encodings = {family: "+".join(names) for family, names in cnf._used.items()}
        meter.variables, meter.clauses = cnf.size, len(cnf.clauses)
        run.budget.report("counting with Ganak")
        return self._exits.enter_context(
            ganak.started(cnf.size, cnf.clauses, self._problem.answers, run.seed, self._memory_limit)
        )
