"""The published pencil puzzles and their plain CP-SAT models, from the folder `shared` beside this checkout."""

import json
import sys
from importlib import import_module
from pathlib import Path

SHARED = Path(__file__).absolute().parents[3] / "shared"
sys.path.append(str(SHARED))

_LINES = (SHARED / "outside/genres.jsonl").read_text(encoding="utf-8").splitlines()
RECORDS = {record["name"]: record for record in map(json.loads, _LINES)}
BASELINES = {
    record["genre"]: import_module(f"baselines.genres.{record['genre']}") for record in RECORDS.values()
}
grids = import_module("baselines.genres.common")


def parsed(name):
    """A record's genre, and its puzzle as that genre's baseline reads it."""
    record = RECORDS[name]
    return record["genre"], BASELINES[record["genre"]].parse(record["problem"])
