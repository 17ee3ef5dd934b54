"""`shortest`: the fewest moves of any plan."""

from dataclasses import dataclass
from typing import Literal, Unpack

from cpgames._backends.session import Session
from cpgames._base.errors import Declined, InputError, Timeout
from cpgames._base.keywords import checked_keywords
from cpgames._base.limits import limit
from cpgames._base.run import Options, Run
from cpgames._interface.open_ended import OpenEnded, Progress
from cpgames._interface.puzzle import AnyPuzzle
from cpgames._interface.solution import Solution
from cpgames._model.problem import Problem
from cpgames._queries.common import begin, decoded, formulate, replayed
from cpgames._queries.results import MeasuredResult, Stats


@dataclass(frozen=True)
class ShortestResult(MeasuredResult):
    status: Literal["minimum", "feasible", "none", "unknown"]
    moves: int | None
    """The length of `solution`. None where there is none: no plan exists, or none was found in time."""
    solution: Solution | None
    lower_bound: int | None
    """No plan has fewer moves. None if there is no plan."""


@checked_keywords
def shortest(puzzle: AnyPuzzle, **options: Unpack[Options]) -> ShortestResult:
    """Find a plan with the fewest moves, or prove that there is none of any length.

    It serves `snake` and `sokoban`, and ignores the puzzle's own `moves` and `clues`. If the time runs out,
    the status is `feasible` with the best plan so far, or else `unknown`.

    >>> import cpgames
    >>> result = cpgames.shortest(cpgames.from_dict({"puzzle": "sokoban", "level": "@ $ .", "moves": 0}))
    >>> result.status, result.moves, result.solution["moves"]
    ('minimum', 3, 'EEE')
    """
    game, run = begin(puzzle, options)
    if not isinstance(game, OpenEnded):
        raise InputError(
            f"puzzle: shortest serves snake and sokoban, whose plans differ in length, and not {game.kind}"
        )
    progress = Progress()
    try:
        run.budget.check()
        proven = (run.automatic and _by_search(game, progress, run)) or _by_model(game, progress, run)
    except Timeout:
        proven = False
    stats = Stats.of(run.meter)
    if progress.best is None:
        if proven:
            return ShortestResult("none", None, None, None, stats=stats)
        return ShortestResult("unknown", None, None, progress.lower_bound, stats=stats)
    moves = game.length(progress.best)
    solution = replayed(game.within(moves), progress.best)
    if proven or progress.lower_bound >= moves:
        return ShortestResult("minimum", moves, solution, moves, stats=stats)
    return ShortestResult("feasible", moves, solution, progress.lower_bound, stats=stats)


def _by_search(game: OpenEnded, progress: Progress, run: Run) -> bool:
    run.meter.method = "search"
    try:
        with run.meter.timing("solve_time"):
            game.search_shortest(progress, run)
    except Declined:
        return False
    return True


def _by_model(game: OpenEnded, progress: Progress, run: Run) -> bool:
    """Raises the limit on moves until there is a plan, then halves the gap. False if moves ran out."""
    run.meter.method = "model"
    enough = game.enough_moves(run.budget)
    while progress.best is None or progress.lower_bound < game.length(progress.best):
        if progress.best is not None:
            moves = (progress.lower_bound + game.length(progress.best) - 1) // 2
        elif progress.lower_bound > min(enough, limit("moves")):
            return progress.lower_bound > enough
        else:
            moves = min(progress.lower_bound * 5 // 4 + 3, enough, limit("moves"))
        puzzle = game.within(moves)
        formulation = formulate(puzzle, run)
        with Session(Problem.of(formulation.model._store), run) as session:
            run.budget.report(f"at least {progress.lower_bound} moves are needed; trying {moves}")
            true = session.solve()
        if true is None:
            progress.lower_bound = moves + 1
        else:
            progress.best = decoded(puzzle, formulation, true).to_dict()
    return True
