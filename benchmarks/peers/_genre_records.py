"""The records that our own models read, for the peers."""

import runpy
from pathlib import Path

_records = runpy.run_path(str(Path(__file__).absolute().parents[1] / "instances/genre_records.py"))
BASELINES, grids, parsed = _records["BASELINES"], _records["grids"], _records["parsed"]
