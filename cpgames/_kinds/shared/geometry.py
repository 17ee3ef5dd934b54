"""Cells and the compass. North is towards row 0, and west towards column 0."""

from typing import Annotated, Literal

import msgspec

from cpgames._base.errors import InputError

Cell = tuple[int, int]
Side = Literal["N", "E", "S", "W"]
Positive = Annotated[int, msgspec.Meta(ge=1)]

SIDES: tuple[Side, ...] = ("N", "E", "S", "W")
OPPOSITE: dict[Side, Side] = {"N": "S", "E": "W", "S": "N", "W": "E"}
COMPASS_WORD: dict[Side, str] = {"N": "north", "E": "east", "S": "south", "W": "west"}
_OFFSET: dict[Side, Cell] = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def ahead(cell: Cell, side: Side) -> Cell:
    rows, cols = _OFFSET[side]
    return cell[0] + rows, cell[1] + cols


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, col = cell
    return (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)


def spell(cell: Cell) -> str:
    """A cell as a document writes it."""
    return f"[{cell[0]}, {cell[1]}]"


def check_on_board(cell: Cell, rows: int, cols: int, field: str) -> None:
    if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
        raise InputError(f"{field}: {spell(cell)} is off the board of {rows} rows and {cols} columns")
