"""Sudoku, written with the public API alone."""

import math
from collections.abc import Sequence

import cpgames


def sudoku(rows: Sequence[str]) -> cpgames.Model:
    """Each row is a string of digits, with a dot for an empty cell."""
    size, side = len(rows), math.isqrt(len(rows))
    model = cpgames.Model()
    cell = model.ints((size, size), 1, size, "cell", says="{at} is {}", denies="{at} is not {}")
    boxes = cell.blocks(side, side)

    with model.rule("each row, each column and each box has each digit once"):
        for kind, groups in (("row", cell.rows), ("column", cell.cols), ("box", boxes)):
            for number, group in enumerate(groups):
                model.all_different(group, says=f"{kind} {number} has each digit once")

    for (row, col), digit in cell.items():
        if rows[row][col] != ".":
            model.clue(digit == int(rows[row][col]))
    model.show(cell, blocks=boxes)
    return model
