"""Masyu, after Nikoli's puzzle, written with the public API alone."""

from collections.abc import Sequence
from itertools import pairwise, product

import cpgames


def masyu(rows: Sequence[str]) -> cpgames.Model:
    """Each row is a string with `o` for a white pearl, `*` for a black one, and a dot for an empty cell."""
    height, width = len(rows), len(rows[0])
    model = cpgames.Model()
    line = model.edges((height, width), "line", says="the loop runs between the cells {at}")
    white, black = ([[mark == pearl for mark in row] for row in rows] for pearl in "o*")
    model.show(paths=line, rings=white, discs=black)
    with model.rule(
        "one loop goes straight through white pearls and turns next to them, and the reverse at black"
    ):
        model.loop(line)

    def runs(r: int, c: int, down: int, right: int, length: int) -> cpgames.Bool:
        """The loop goes straight from the cell for this many steps."""
        cells = [(r + step * down, c + step * right) for step in range(length + 1)]
        return model.all_of(line.get((min(pair), max(pair)), False) for pair in pairwise(cells))

    for r, c in product(range(height), range(width)):
        if rows[r][c] == ".":
            continue
        ways = [(-1, 0), (1, 0), (0, -1), (0, 1)]
        north, south, west, east = (runs(r, c, *way, 1) for way in ways)
        far_north, far_south, far_west, far_east = (runs(r, c, *way, 2) for way in ways)
        if rows[r][c] == "o":
            pearl = (north & south & ~(far_north & far_south)) | (west & east & ~(far_west & far_east))
            model.clue(pearl, says=f"the loop goes straight through [{r}, {c}], and turns next to it")
        else:
            pearl = (far_north | far_south) & (far_west | far_east)
            model.clue(pearl, says=f"the loop turns at [{r}, {c}], and goes straight through the next cells")
    return model
