"""Nurikabe, after Nikoli's puzzle, written with the public API alone."""

from collections.abc import Sequence

import cpgames


def nurikabe(rows: Sequence[str]) -> cpgames.Model:
    """Each row is a string of the numbers 1 to 9, with a dot for an empty cell."""
    model = cpgames.Model()
    sea = model.bools((len(rows), len(rows[0])), "sea", says="{at} is sea", denies="{at} is land")
    numbers = {(r, c): int(rows[r][c]) for (r, c), _ in sea.items() if rows[r][c] != "."}

    with model.rule("each island has one number, which counts its cells"):
        model.regions(sea, size=numbers, active=~sea, seeds=numbers)
    with model.rule("the sea is connected"):
        model.connected(sea)
    with model.rule("the sea has no pool of 2 x 2 cells"):
        for (r, c), pool in (sea[:-1, :-1] & sea[:-1, 1:] & sea[1:, :-1] & sea[1:, 1:]).items():
            model.require(~pool, says=f"no pool has its top left at [{r}, {c}]")

    model.show(shading=sea, marks=rows)
    return model
