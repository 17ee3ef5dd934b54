"""The fields that the planning games share, and the input that they all refuse."""

from collections.abc import Sequence
from typing import Annotated, Protocol

import msgspec

from cpgames._base.errors import InputError
from cpgames._interface.documents import Document, Record
from cpgames._kinds.shared.geometry import Cell, Side
from cpgames._kinds.shared.rooms import Grid, Maze, RoomMap

Room = int | Cell
MoveLimit = Annotated[int, msgspec.Meta(ge=0)]


class Clue(Record, frozen=True):
    """Move number `move`, counted from 0, exists and goes through the door on the side `dir`."""

    move: int
    dir: Side


class PlanDocument(Document, frozen=True, kw_only=True):
    maze: Maze | None = None
    grid: Grid | None = None
    clues: tuple[Clue, ...] = ()


class AnyGame(Protocol):
    """What each game's checked document has."""

    @property
    def rooms(self) -> RoomMap: ...
    @property
    def start(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def clues(self) -> tuple[Clue, ...]: ...


class PlanSolution(Record, frozen=True):
    moves: str


def check_clues(clues: Sequence[Clue], moves: int) -> None:
    for number, clue in enumerate(clues):
        if not 0 <= clue.move < moves:
            allowed = f"0..{moves - 1}" if moves else "the plan, which has no moves"
            raise InputError(f"clues[{number}].move: {clue.move} is outside {allowed}")


def distinct_rooms(rooms: RoomMap, given: Sequence[Room], field: str) -> tuple[int, ...]:
    """The numbers of a list of rooms, none of which may come twice."""
    numbers: dict[int, None] = {}
    for place, value in enumerate(given):
        room = rooms.room(value, f"{field}[{place}]")
        if room in numbers:
            raise InputError(f"{field}[{place}]: {rooms.name(room)} is listed twice")
        numbers[room] = None
    return tuple(numbers)
