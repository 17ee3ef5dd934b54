"""Finding solutions: one, some, all, or enough to tell whether there is exactly one."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import Literal, Unpack

from cpgames._backends.session import Session
from cpgames._base.errors import Declined, Timeout, WrongAnswer
from cpgames._base.keywords import checked_keywords
from cpgames._base.run import Options, Run, whole_number
from cpgames._interface.documents import Json
from cpgames._interface.puzzle import AnyPuzzle
from cpgames._interface.solution import Solution
from cpgames._model.problem import Problem
from cpgames._queries.common import Subject, begin, decoded, formulate, replayed, special_methods
from cpgames._queries.results import SolveResult, Stats, UniqueResult


@checked_keywords
def solve(puzzle: Subject, **options: Unpack[Options]) -> SolveResult:
    """Find one solution, or prove that there is none."""
    return solve_within(*begin(puzzle, options))


@checked_keywords
def solutions(
    puzzle: Subject, limit: int | None = None, **options: Unpack[Options]
) -> Generator[Solution, None, None]:
    """Each solution once, up to `limit`. It raises `Timeout` rather than end early; closing it frees the solver."""
    return each_solution(*begin(puzzle, options), None if limit is None else whole_number(limit, "limit", 0))


@checked_keywords
def unique(puzzle: Subject, **options: Unpack[Options]) -> UniqueResult:
    """Prove that there is exactly one solution, or show two."""
    return unique_within(*begin(puzzle, options))


def solve_within(puzzle: AnyPuzzle, run: Run) -> SolveResult:
    try:
        found = list(each_solution(puzzle, run, 1))
    except Timeout:
        return SolveResult("unknown", None, stats=Stats.of(run.meter))
    return SolveResult("solved" if found else "none", found[0] if found else None, stats=Stats.of(run.meter))


def unique_within(puzzle: AnyPuzzle, run: Run) -> UniqueResult:
    found: list[Solution] = []
    status: Literal["unique", "multiple", "none", "unknown"]
    try:
        found.extend(each_solution(puzzle, run, 2))
        status = ("none", "unique", "multiple")[len(found)]
    except Timeout:
        status = "unknown"
    return UniqueResult(status, tuple(found), stats=Stats.of(run.meter))


def each_solution(puzzle: AnyPuzzle, run: Run, limit: int | None) -> Generator[Solution, None, None]:
    with closing(_by_any_method(puzzle, run, limit)) as found:
        yield from islice(found, limit)


def _by_any_method(puzzle: AnyPuzzle, run: Run, limit: int | None) -> Generator[Solution, None, None]:
    run.budget.check()
    given: set[bytes] = set()  # so that a method which declines part-way causes no repeat
    for method in special_methods(puzzle, run):
        run.meter.method = method.name
        try:
            if limit == 1 and method.solve is not None:
                with run.meter.timing("solve_time"):
                    content = method.solve(run)
                yield from [] if content is None else [replayed(puzzle, content)]
                return
            if method.solutions is not None:
                listed = (replayed(puzzle, content) for content in timed(method.solutions(run), run))
                yield from _new_ones(listed, given)
                return
        except Declined:
            continue
    run.meter.method = "model"
    formulation = formulate(puzzle, run)
    with Session(Problem.of(formulation.model._store), run) as session:
        assignments = session.enumerate(expected=16 if limit is None else min(limit, 64) if limit > 2 else 1)
        yield from _new_ones((decoded(puzzle, formulation, true) for true in assignments), given)


def timed(listing: Iterator[Json], run: Run) -> Iterator[Json]:
    """The same items, with the time spent making them counted, and the deadline seen between them."""
    while True:
        with run.meter.timing("solve_time"):
            content = next(listing, None)
        if content is None:
            return
        yield content
        run.budget.check()


def _new_ones(found: Iterator[Solution], given: set[bytes]) -> Iterator[Solution]:
    earlier = frozenset(given)
    for solution in found:
        if (digest := solution._digest()) in earlier:
            continue
        if digest in given:
            raise WrongAnswer("one solution was found twice: the answer variables do not match the solutions")
        given.add(digest)
        yield solution
