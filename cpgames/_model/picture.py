"""What a model shows on a grid, as plain data that is saved with it."""

from typing import Literal

import msgspec

from cpgames._base.errors import InputError

Cell = tuple[int, int]
Layer = Literal[
    "digits", "marks", "down", "across", "regions",
    "shading", "discs", "rings", "blocked", "lines", "paths", "pieces", "blocks",
]  # fmt: skip

SWITCHES = frozenset(("shading", "discs", "rings", "blocked", "lines", "paths", "pieces", "blocks"))
"""The layers whose signs are either there or not."""
EDGES = ("lines", "paths")
GROUPS = ("pieces", "blocks")

_FARTHEST = 10**6
_LONGEST_TEXT = 40
_MOST_DIGITS = 18  # any reader of JSON or TOML with 64-bit integers takes these


class Sign(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that may be drawn. It has a `variable` or a fixed `value`; with neither, its cell is empty."""

    layer: Layer
    cells: tuple[Cell, ...]
    """For `lines`, corners: each has the row and column of the cell below it and to its right."""
    variable: str | None = None
    negated: bool = False
    value: int | str | None = None
    label: str = ""
    """A piece's name."""
    step: int | None = None
    """The one board that it is on, where there is a board for each step."""

    def __post_init__(self) -> None:
        if self.layer in EDGES:
            if len(self.cells) != 2 or self.cells[0] == self.cells[1]:
                raise InputError("an edge has two different ends")
        elif self.layer in GROUPS:
            if not self.cells:
                raise InputError("a group has one or more cells")
        elif len(self.cells) != 1:
            raise InputError(f"a sign among the {self.layer} has one cell")
        for row, col in self.cells:
            if abs(row) > _FARTHEST or abs(col) > _FARTHEST:
                raise InputError(f"a row or column is past {_FARTHEST:,}")
        if self.step is not None and abs(self.step) > _FARTHEST:
            raise InputError(f"a step is past {_FARTHEST:,}")
        if self.variable is None and self.negated:
            raise InputError("only a variable can be negated")
        if self.value is not None:
            if self.variable is not None:
                raise InputError("a sign has a variable or a value, not both")
            if isinstance(self.value, int) and abs(self.value) >= 10**_MOST_DIGITS:
                raise InputError(f"expected a number of at most {_MOST_DIGITS} digits")
            if self.layer in SWITCHES and self.value not in (0, 1):
                raise InputError(f"expected true, false or a Boolean variable, got {self.value!r}")
            _check_text(str(self.value))
        if self.label:
            _check_text(self.label)


class GridPicture(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It refers to variables by name."""

    signs: tuple[Sign, ...]

    def __post_init__(self) -> None:
        if not self.signs:
            raise InputError("there is nothing to show")


def _check_text(text: str) -> None:
    if len(text) > _LONGEST_TEXT or not text.isprintable():
        raise InputError(f"expected at most {_LONGEST_TEXT} printable characters, got {text[:60]!r}")
