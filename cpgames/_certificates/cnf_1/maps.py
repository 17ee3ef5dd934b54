"""Cells, the compass, and maps of rooms."""

from collections.abc import Callable, Iterable
from itertools import product

from cpgames._certificates.cnf_1.rules import Json

Cell = tuple[int, int]
Exits = dict[int, dict[str, int]]
"""For each room, the room behind the door on each side."""

SIDES = "NESW"
OPPOSITE = dict(zip(SIDES, "SWNE", strict=True))
_OFFSET = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def cell_of(spelt: list[int]) -> Cell:
    return spelt[0], spelt[1]


def cells_of(rows: int, cols: int, but: Iterable[list[int]]) -> set[Cell]:
    return set(product(range(rows), range(cols))).difference(map(cell_of, but))


def ahead(cell: Cell, side: str) -> Cell:
    return cell[0] + _OFFSET[side][0], cell[1] + _OFFSET[side][1]


def exits_of(document: Json) -> Exits:
    """Of a maze or a grid."""
    if "maze" in document:
        exits: Exits = {room: {} for room in range(document["maze"]["rooms"])}
        for a, side, b in document["maze"].get("doors", ()):
            exits[a][side] = b
            exits[b][OPPOSITE[side]] = a
        return exits
    grid = document["grid"]
    rows, cols = grid["rows"], grid["cols"]
    number = {cell: cell[0] * cols + cell[1] for cell in sorted(cells_of(rows, cols, grid.get("walls", ())))}
    exits = {room: {} for room in number.values()}
    for (cell, room), side in product(number.items(), SIDES):
        row, col = ahead(cell, side)
        beyond = (row % rows, col % cols) if grid.get("wrap") else (row, col)
        if beyond in number:
            exits[room][side] = number[beyond]
    return exits


def distances(sources: Iterable[int], near: Callable[[int], Iterable[int]]) -> dict[int, int]:
    found = dict.fromkeys(sources, 0)
    queue = list(found)
    for room in queue:
        for other in near(room):
            if other not in found:
                found[other] = found[room] + 1
                queue.append(other)
    return found
