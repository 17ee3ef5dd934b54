"""City Maze's document and solution, as they are written."""

from typing import Literal

from cpgames._interface.documents import Capitals, Document, Record
from cpgames._kinds.shared.geometry import COMPASS_WORD, Cell, Positive, Side, spell

Colour = Literal["red", "blue"]


class Curve(Record, frozen=True):
    at: Cell
    joins: tuple[Capitals, ...]


class Board(Record, frozen=True):
    rows: Positive
    cols: Positive
    curves: tuple[Curve, ...] = ()
    blocked: tuple[Cell, ...] = ()


class Route(Record, frozen=True):
    start: Cell
    heading: Side
    destinations: tuple[Cell, ...]


class Sides(Record, frozen=True):
    red: Capitals | None = None
    blue: Capitals | None = None


class Arrow(Record, frozen=True):
    colour: Colour
    face: Capitals
    at: Cell
    heading: Side

    def __str__(self) -> str:
        return f"{self.colour} {self.face} at {spell(self.at)} heading {COMPASS_WORD[self.heading]}"


STANDARD_BOARD = Board(6, 6, (Curve((0, 0), ("ES",)), Curve((2, 3), ("NW", "ES"))))
STANDARD_PIECES = ("RF", "RF", "RRF", "RRF", "LLF", "LRF")


class CityMazeDocument(Document, frozen=True):
    red: Route | None = None
    blue: Route | None = None
    board: Board | None = None
    pieces: tuple[Capitals | Sides, ...] | None = None
    clues: tuple[Arrow, ...] = ()


class CityMazeSolution(Record, frozen=True):
    arrows: list[Arrow]
