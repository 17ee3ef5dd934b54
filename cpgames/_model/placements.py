"""The ways to lay a shape on a set of cells."""

from collections.abc import Iterable
from typing import Any

from cpgames._base.budget import Budget
from cpgames._base.errors import InputError
from cpgames._base.run import whole_number
from cpgames._model.store import listed

Cell = tuple[int, int]
Cells = tuple[Cell, ...]


def shape_cells(shape: Iterable[Any]) -> set[Cell]:
    """From cells, or from rows of text in which a dot or a space is no part of the shape."""
    rows = list(listed(shape, "shape"))
    if all(isinstance(row, str) for row in rows):
        rows = [
            (row, col) for row, text in enumerate(rows) for col, mark in enumerate(text) if mark not in ". "
        ]
    if not rows:
        raise InputError("shape: it has no cells")
    return checked_cells(rows, "shape")


def checked_cells(cells: Iterable[Any], field: str) -> set[Cell]:
    found = set()
    for cell in listed(cells, field):
        try:
            row, col = cell
        except (TypeError, ValueError):
            raise InputError(f"{field}: expected (row, col), got {cell!r}") from None
        found.add((whole_number(row, field), whole_number(col, field)))
    return found


def placements_on(
    board: set[Cell], shape: set[Cell], turns: bool, flips: bool, budget: Budget
) -> list[Cells]:
    """Each placement once, with its cells sorted, in order."""
    forms = [shape, {(row, -col) for row, col in shape}] if flips else [shape]
    for form in forms[:] if turns else ():
        for _ in range(3):
            forms.append(form := {(col, -row) for row, col in form})
    found = set()
    for offsets in map(sorted, forms):
        top, left = offsets[0]
        for row, col in budget.watching(board):
            cells = tuple([(row + down - top, col + across - left) for down, across in offsets])
            if board.issuperset(cells):
                found.add(cells)
    return sorted(found)
