"""The counts of `instances/paths.py` by Graphillion, with the order of edges that `graphillion_tour.py` explains."""

import os
import time

os.environ.setdefault("OMP_NUM_THREADS", "1")  # one core, as the other side has

from graphillion import GraphSet, Universe


def count(document, time_limit):
    """The number of solutions, or None if it came too late. Graphillion cannot be stopped from inside."""
    started, size = time.monotonic(), document["size"]
    last = size * size
    across = [(node, node + 1) for node in range(1, last) if node % size]
    down = [(node, node + size) for node in range(1, last - size + 1)]
    Universe.set_universe(sorted(across + down), traversal="as-is")
    found = (GraphSet.cycles() if document["shape"] == "loop" else GraphSet.paths(1, last)).len()
    return found if time_limit is None or time.monotonic() - started <= time_limit else None
