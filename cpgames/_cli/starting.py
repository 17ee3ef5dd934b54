"""The commands for getting started: examples, starter files and the documents' schema."""

import json

import click

import cpgames
from cpgames._base.files import naming
from cpgames._cli.options import force_option, json_option
from cpgames._cli.output import say, say_json
from cpgames._formats.examples import PREFIX, example_paths
from cpgames._formats.files import read_bytes


@click.command()
@click.argument("name", required=False)
def examples(name: str | None) -> None:
    """List the example challenges, or print one.

    Every command takes an example's name in place of a file.
    """
    if name is None:
        say("\n".join(example_paths()))
        return
    with naming(name):
        say(read_bytes(PREFIX + name.removeprefix(PREFIX)).decode().rstrip())


@click.command()
@click.argument("kind")
@click.option("--out", metavar="FILE", help='Where to write it; "-" prints it.  [default: KIND.toml]')
@force_option
@json_option
def new(kind: str, out: str | None, force: bool, as_json: bool) -> None:
    """Write a commented starter file for a kind of puzzle."""
    if out == "-":
        say(cpgames.new(kind).rstrip())
        return
    path = out or f"{kind.strip().lower()}.toml"
    cpgames.new(kind, path, overwrite=force)
    say_json({"file": path}) if as_json else say(f"wrote {path}")


@click.command()
@click.argument("kind", required=False)
def schema(kind: str | None) -> None:
    """Print the JSON Schema of the documents, or of one kind's."""
    say(json.dumps(cpgames.schema(kind), indent=2))
