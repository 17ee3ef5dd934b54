"""The command `shortest`."""

from typing import Any

import click

import cpgames
from cpgames._cli.batch import Answer, ask, batch_options
from cpgames._cli.options import solver_options
from cpgames._cli.output import EXIT_OF_STATUS, Exit, wants_colour
from cpgames._cli.reports import counted
from cpgames._cli.solution_flags import out_options, solution_writer
from cpgames._interface.open_ended import OpenEnded
from cpgames._interface.puzzle import AnyPuzzle
from cpgames._queries.shortest import ShortestResult


@click.command()
@batch_options
@out_options
@solver_options
def shortest(out: str | None, force: bool, **options: Any) -> Exit:
    """Find the fewest moves for Snake or Sokoban, whatever the puzzle's own limit and clues."""

    def question(puzzle: AnyPuzzle, stem: str | None) -> Answer:
        write = solution_writer(out, force, puzzle, stem)
        result = cpgames.shortest(puzzle, **options)
        write(result.solution)
        assert isinstance(puzzle, OpenEnded)
        summary = result.status + ("" if result.moves is None else f": {counted(result.moves, 'move')}")
        return Answer(EXIT_OF_STATUS[result.status], result.to_dict(), summary, _report(puzzle, result))

    return ask("searching", question, options)


def _report(game: OpenEnded, result: ShortestResult) -> str:
    if result.status == "none":
        return "none: there is no plan of any length"
    bound = f"the lower bound is {result.lower_bound}"
    if result.solution is None or result.moves is None:
        return f"unknown: no plan was found within the limits; {bound}"
    moves = counted(result.moves, "move")
    verdict = "and no fewer will do" if result.status == "minimum" else f"not proven fewest; {bound}"
    drawn = game.within(result.moves).text(result.solution.to_dict(), wants_colour())
    return f"{result.status}: {moves}, {verdict}\n{drawn}"
