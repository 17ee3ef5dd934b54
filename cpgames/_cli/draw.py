"""The command `draw`."""

from pathlib import Path
from typing import Any

import click

import cpgames
from cpgames._base.errors import InputError
from cpgames._cli.options import force_option, level_options, solver_options
from cpgames._cli.output import Exit, progress, say
from cpgames._cli.solution_flags import given_solution


@click.command()
@click.argument("file")
@click.option("--out", metavar="F.svg", help="Write the picture there.  [default: standard output]")
@click.option("--solved", is_flag=True, help="Draw a solution, not the challenge.")
@click.option("--solution", metavar="FILE", help="Draw this solution, in any format that check reads.")
@click.option("--labels", is_flag=True, help="Number the rows, columns and rooms, as a document does.")
@force_option
@level_options
@solver_options
def draw(
    file: str,
    out: str | None,
    solution: str | None,
    force: bool,
    level: str | None,
    moves: int | None,
    **options: Any,
) -> Exit:
    """Draw a challenge or its solution as SVG."""
    solution_of = given_solution(solution, [file])
    if out is not None and Path(out).suffix.lower() in (".png", ".pdf", ".jpg", ".jpeg"):
        raise InputError(f"--out: the picture is SVG, so name it {Path(out).with_suffix('.svg')}")
    puzzle = cpgames.load(file, level, moves=moves)
    given = solution_of(puzzle)
    out = None if out == "-" else out
    with progress("drawing"):
        picture = cpgames.draw(puzzle, given, out=out, overwrite=force, **options)
    if out is None:
        say(picture)
    return Exit.YES
