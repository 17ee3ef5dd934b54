"""Sokoban's document, and the input that it refuses."""

from typing import NamedTuple

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._interface.documents import Verbatim
from cpgames._kinds.shared.geometry import Cell, spell
from cpgames._kinds.shared.planning.document import Clue, MoveLimit, PlanDocument, Room, distinct_rooms
from cpgames._kinds.shared.rooms import Grid, RoomMap

LEVEL_SIGNS = "#@+$*. -_"


class SokobanDocument(PlanDocument, frozen=True, kw_only=True):
    level: Verbatim | None = None
    player: Room | None = None
    boxes: tuple[Room, ...] | None = None
    goals: tuple[Room, ...] | None = None
    moves: MoveLimit


class Game(NamedTuple):
    """A checked document, with rooms as numbers. The boxes and the goals are sorted."""

    rooms: RoomMap
    start: int
    """The player's room."""
    boxes: tuple[int, ...]
    goals: tuple[int, ...]
    moves: int
    clues: tuple[Clue, ...] = ()


def checked(document: SokobanDocument) -> Game:
    check_limit("moves", document.moves, "moves")
    if document.level is not None:
        for field in ("maze", "grid", "player", "boxes", "goals"):
            if getattr(document, field) is not None:
                raise InputError(f"level: it gives the map, player, boxes and goals, so leave out `{field}`")
        return _from_level(document.level, document.moves)._replace(clues=document.clues)
    if document.maze is None and document.grid is None:
        raise InputError("maze, grid, level: no map is given; give exactly one")
    rooms = RoomMap(maze=document.maze, grid=document.grid)
    if document.player is None or document.boxes is None or document.goals is None:
        missing = next(field for field in ("player", "boxes", "goals") if getattr(document, field) is None)
        raise InputError(f"{missing}: this field is required, unless `level` is given")
    player = rooms.room(document.player, "player")
    boxes, goals = (
        distinct_rooms(rooms, document.boxes, "boxes"),
        distinct_rooms(rooms, document.goals, "goals"),
    )
    if len(boxes) != len(goals):
        raise InputError(f"boxes, goals: there must be equally many, got {len(boxes)} and {len(goals)}")
    if player in boxes:
        raise InputError(f"player: {rooms.name(player)} holds a box")
    return Game(rooms, player, tuple(sorted(boxes)), tuple(sorted(goals)), document.moves, document.clues)


def _from_level(level: str, moves: int) -> Game:
    lines = level.replace("\r\n", "\n").strip("\n").split("\n")
    cols = max(map(len, lines))
    check_limit("rooms", len(lines) * cols, "level")
    signs: dict[Cell, str] = {
        (row, col): sign for row, line in enumerate(lines) for col, sign in enumerate(line.ljust(cols, "#"))
    }
    for cell, sign in signs.items():
        if sign not in LEVEL_SIGNS:
            raise InputError(f"level: {sign!r} at {spell(cell)} is none of # @ + $ * . - _ and space")

    def numbers(wanted: str) -> tuple[int, ...]:
        return tuple(row * cols + col for (row, col), sign in signs.items() if sign in wanted)

    players, boxes, goals = numbers("@+"), numbers("$*"), numbers(".*+")
    if len(players) != 1:
        raise InputError(f"level: there must be exactly one player (@ or +), got {len(players)}")
    if len(boxes) != len(goals):
        raise InputError(
            f"level: there must be equally many boxes and goals, got {len(boxes)} and {len(goals)}"
        )
    walls = tuple(cell for cell, sign in signs.items() if sign == "#")
    return Game(RoomMap(level=Grid(len(lines), cols, walls)), players[0], boxes, goals, moves)
