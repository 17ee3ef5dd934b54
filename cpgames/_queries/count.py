"""Counting solutions exactly."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Unpack

from cpgames._base.errors import Declined, InputError, Timeout, suggestion
from cpgames._base.keywords import checked_keywords
from cpgames._base.run import DEFAULT_MEMORY, Options, Run, whole_number
from cpgames._counting.models import Choice, count_by_parts
from cpgames._counting.rivals import GanakCounter, SweepCounter
from cpgames._counting.tally import Tally
from cpgames._counting.turns import alone, in_turns
from cpgames._interface.puzzle import AnyPuzzle, Method
from cpgames._model.problem import Problem
from cpgames._queries.common import Subject, begin, formulate, special_methods
from cpgames._queries.results import CountResult, Stats
from cpgames._queries.solve import timed

_LEAST_MEMORY = 2**20


@checked_keywords
def count(
    puzzle: Subject,
    *,
    method: str = "auto",
    memory_limit: int | str | None = None,
    **options: Unpack[Options],
) -> CountResult:
    """Count the solutions. If time or memory runs out, the count is a proven lower bound and not `exact`.

    `method` forces `"enumerate"`, `"sweep"`, `"ganak"` or a kind's own method; the result says which one ran.
    `memory_limit` bounds the sweeps and Ganak. It is a number of bytes or text such as `"512M"`; 2 GiB if left
    out.

    >>> import cpgames
    >>> loops = cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 8, "cols": 8}, "closed": True})
    >>> result = cpgames.count(loops)
    >>> result.count, result.exact, result.method
    (4638576, True, 'sweep')
    """
    return count_within(*begin(puzzle, options), method, _bytes(memory_limit))


def count_within(
    puzzle: AnyPuzzle, run: Run, method: str = "auto", memory_limit: int = DEFAULT_MEMORY
) -> CountResult:
    tally, run.memory_limit = Tally(0, False), memory_limit
    with suppress(Timeout):
        if method == "auto":
            tally = _automatic(puzzle, special_methods(puzzle, run), run, memory_limit)
        else:
            try:
                tally = _forced(puzzle, method, run, memory_limit)
            except Declined as reason:
                raise InputError(f"method: {method!r} cannot serve this puzzle: {reason}") from None
    return CountResult(tally.number, tally.exact, stats=Stats.of(run.meter))


def _automatic(puzzle: AnyPuzzle, methods: Sequence[Method], run: Run, memory_limit: int) -> Tally:
    sweeps = [SweepCounter(each.graph, run, memory_limit) for each in methods if each.graph]

    def otherwise(own: Run) -> Tally:
        for each in methods:
            if not each.graph and (each.count or each.solutions):
                with suppress(Declined):
                    return _by_special_method(each, own)
        own.meter.method = "enumerate"
        # Where the kind's own sweep is at work, neither a second one nor Ganak would do better.
        is_plain = not run.automatic or any(not sweep.ended for sweep in sweeps)
        return _by_model(puzzle, own, "enumerate" if is_plain else "auto", memory_limit)

    return in_turns(otherwise, sweeps, run)


def _forced(puzzle: AnyPuzzle, name: str, run: Run, memory_limit: int) -> Tally:
    special = {each.name: each for each in puzzle._methods() if each.graph or each.count or each.solutions}
    names = list(dict.fromkeys(["auto", "enumerate", "sweep", "ganak", *special]))
    if name not in names:
        raise InputError(f"method: unknown method {name!r}; {suggestion(name, names)}")
    run.meter.method = name
    if name == "enumerate":
        return _by_model(puzzle, run, "enumerate", memory_limit)
    if run.backend != "auto" or run.solver is not None:
        raise InputError(f"method: {name!r} uses no backend or solver, so name neither with it")
    if name == "ganak":
        return alone(GanakCounter(_problem(puzzle, run), run, memory_limit), run)
    if run.encodings:
        raise InputError(f"method: {name!r} uses no encoding, so name none with it")
    if name not in special:
        return _by_model(puzzle, run, "sweep", memory_limit)
    if (graph := special[name].graph) is not None:
        return alone(SweepCounter(graph, run, memory_limit), run)
    return _by_special_method(special[name], run)


def _problem(puzzle: AnyPuzzle, run: Run) -> Problem:
    return Problem.of(formulate(puzzle, run).model._store)


def _by_model(puzzle: AnyPuzzle, run: Run, choice: Choice, memory_limit: int) -> Tally:
    return count_by_parts(_problem(puzzle, run), run, choice, memory_limit)


def _by_special_method(method: Method, run: Run) -> Tally:
    run.meter.method = method.name
    run.budget.check()
    if method.count is not None:
        with run.meter.timing("solve_time"):
            return method.count(run)
    assert method.solutions is not None
    found = 0
    try:
        for _ in timed(method.solutions(run), run):
            found += 1
    except Timeout:
        return Tally(found, False)
    return Tally(found, True)


def _bytes(memory_limit: int | str | None) -> int:
    if memory_limit is None:
        return DEFAULT_MEMORY
    if isinstance(memory_limit, str):
        match = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]+)?) ?(?:([KMGT])I?)?B?", memory_limit.strip().upper())
        if match is None:
            raise InputError(f"memory_limit: expected a size such as 512M or 4G, got {memory_limit!r}")
        size = int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))
    else:
        size = whole_number(memory_limit, "memory_limit")
    if size < _LEAST_MEMORY:
        raise InputError(f"memory_limit: {size} bytes is below the least, 1M; give a unit, as in 512M or 4G")
    return size
