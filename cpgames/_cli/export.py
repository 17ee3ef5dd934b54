"""`cpgames export`."""

from typing import Any

import click

import cpgames
from cpgames._cli.options import encoding_option, force_option, json_option, level_options, time_limit_option
from cpgames._cli.output import progress, say, say_json


@click.command()
@click.argument("file")
@click.option("--out", metavar="FILE", required=True, help="F.cnf for DIMACS; F.pb or F.pbtxt for CP-SAT.")
@click.option("--format", metavar="dimacs|cpsat", help="For a name of --out that implies no format.")
@level_options
@encoding_option
@time_limit_option
@force_option
@json_option
def export(
    file: str, out: str, level: str | None, moves: int | None, force: bool, as_json: bool, **options: Any
) -> None:
    """Write the model for another solver or counter."""
    puzzle = cpgames.load(file, level, moves=moves)
    with progress("exporting"):
        result = cpgames.export(puzzle, out, overwrite=force, **options)
    noun = "clauses" if result.format == "dimacs" else "constraints"
    summary = f"wrote {out}: {result.variables} variables, {result.clauses} {noun}"
    say_json(result.to_dict()) if as_json else say(summary)
