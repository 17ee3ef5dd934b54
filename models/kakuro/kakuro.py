"""Kakuro, written with the public API alone."""

from collections.abc import Sequence
from itertools import count, takewhile

import cpgames


def kakuro(rows: Sequence[str]) -> cpgames.Model:
    """Each row is words: a dot for a white cell, and `down/across` for a black one, where either may be missing."""
    words = {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row.split())}
    sums = {at: [int(n) if n else None for n in word.split("/")] for at, word in words.items() if word != "."}
    model = cpgames.Model()
    cell = {at: model.int(1, 9, f"cell{list(at)}") for at in words if at not in sums}

    for (r, c), totals in sums.items():
        for total, way, (y, x) in zip(totals, ("down", "across"), ((1, 0), (0, 1)), strict=True):
            run = [
                cell[at] for at in takewhile(cell.__contains__, ((r + k * y, c + k * x) for k in count(1)))
            ]
            with model.rule("no digit repeats in a run"):
                model.all_different(run, says=f"no digit repeats {way} from [{r}, {c}]")
            if total is not None:
                with model.rule("each run adds up to its number"):
                    model.require(sum(run) == total, says=f"the run {way} from [{r}, {c}] adds up to {total}")

    model.show(cell, sums=sums)
    return model
