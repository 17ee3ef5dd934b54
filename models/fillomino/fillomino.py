"""Fillomino, after Nikoli's puzzle, written with the public API alone."""

from collections.abc import Sequence

import cpgames


def fillomino(rows: Sequence[str], largest: int | None = None) -> cpgames.Model:
    """Each row is a string of digits, with a dot for an empty cell. No region has more than `largest` cells."""
    if largest is None:  # a region shows its size, or else has only empty cells
        largest = max(
            "".join(rows).count("."), *(int(mark) for row in rows for mark in row.replace(".", "0"))
        )
    model = cpgames.Model()
    size = model.ints(
        (len(rows), len(rows[0])), 1, largest, "size", says="{at} is {}", denies="{at} is not {}"
    )

    with model.rule("equal numbers side by side are in one region, and its number counts its cells"):
        model.regions(size, size=size)

    for (row, col), number in size.items():
        if rows[row][col] != ".":
            model.clue(number == int(rows[row][col]))
    model.show(size, regions=size)
    return model
