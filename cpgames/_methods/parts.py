"""The count of a model as the product of its independent parts, each counted by whichever method gets there."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress

from cpgames._backends.session import Session
from cpgames._base.errors import Declined
from cpgames._base.run import Run
from cpgames._methods.frontier.shapes import has_path
from cpgames._methods.propagation import propagated
from cpgames._methods.splitting import independent_parts
from cpgames._model.problem import Problem

Bounds = Generator[int, None, None]
"""Lower bounds on the count of one part, and last the count."""
Counting = Callable[[Problem], tuple[str, Bounds]]
"""Starts on a part, and says by which method."""

_FIRST_LOOK = 64  # solutions


class Parts:
    """Its iterators are a method's `count`: they yield bounds on the whole product."""

    def __init__(self, problem: Problem, run: Run) -> None:
        """A named backend, encoding or method gets the problem as it was stated."""
        parts, free = independent_parts(
            propagated(problem, run.budget) if run.automatic else problem, run.budget
        )
        self.with_paths = {part for part in parts if has_path(part.constraints)}
        self.listed, self.listing_since = 0, time.monotonic()
        """How the listing of its present part is going."""
        self._open = dict.fromkeys(parts)
        self._bounds = dict.fromkeys(parts, 0)
        self._methods, self._uses, self._meters = dict[Problem, str](), Counter[str](), {run.meter}
        self._without_bound, self._product = len(parts), 1 << free

    def count_all(self, run: Run, counting: Counting) -> Iterator[int]:
        """First a look at each part: one with no solution settles all, and there is no bound until each has one."""
        for part in list(self._open):
            if len(self._open) > 1:
                yield from self._work(part, run, counting, _FIRST_LOOK)
        for part in list(self._open):
            yield from self._work(part, run, counting)
        yield self._total()

    def count_some(self, run: Run, counting: Counting) -> Iterator[int]:
        """For an engine beside the listing. It passes over the parts that it declines."""
        for part in list(self._open):
            with suppress(Declined):
                yield from self._work(part, run, counting)
        if self._open:
            raise Declined("it has done what it can")
        yield self._total()

    def listing(self, part: Problem, run: Run) -> tuple[str, Bounds]:
        def bounds() -> Bounds:
            self.listed, self.listing_since = 0, time.monotonic()
            with Session(part, run) as session:
                for true in session.enumerate_with_pauses(_FIRST_LOOK):
                    self.listed += true is not None
                    if self.listed % 256 == 255:
                        run.budget.report(f"{self.listed:,} solutions so far")
                    yield self.listed

        return "model" if run.method == "model" else "enumerate", bounds()

    def _work(self, part: Problem, run: Run, counting: Counting, enough: int | None = None) -> Iterator[int]:
        """Until the part is counted, by this method or meanwhile by another, or has `enough` solutions."""
        if part not in self._open:
            return
        name, bounds = counting(part)
        with closing(bounds):
            for bound in bounds:
                if bound > (known := self._bounds[part]):
                    self._bounds[part], self._product = bound, self._product // (known or 1) * bound
                    self._without_bound -= not known
                    self._credit(part, name, run)
                yield self._total()
                if part not in self._open or (enough and bound >= enough):
                    return
        self._credit(part, name, run)
        self.listed = 0
        del self._open[part]
        if not self._bounds[part]:
            self._open.clear()
        yield self._total()

    def _total(self) -> int:
        return 0 if self._without_bound else self._product

    def _credit(self, part: Problem, name: str, run: Run) -> None:
        """The result names each method that the product rests on."""
        if part.answers and self._methods.get(part) != name:
            self._uses.subtract([self._methods[part]] if part in self._methods else [])
            self._uses[name] += 1
            self._methods[part] = name
            self._meters.add(run.meter)
            for meter in self._meters:
                meter.method = "+".join(sorted(+self._uses))
