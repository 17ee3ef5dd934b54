"""Snake's document, and the input that it refuses."""

from itertools import pairwise
from typing import NamedTuple

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._kinds.shared.planning.document import Clue, MoveLimit, PlanDocument, Room, distinct_rooms
from cpgames._kinds.shared.rooms import RoomMap


class SnakeDocument(PlanDocument, frozen=True, kw_only=True):
    body: tuple[Room, ...]
    apples: tuple[Room, ...]
    moves: MoveLimit


class Game(NamedTuple):
    """A checked document, with rooms as numbers. The body runs from head to tail; the apples are sorted."""

    rooms: RoomMap
    body: tuple[int, ...]
    apples: tuple[int, ...]
    moves: int
    clues: tuple[Clue, ...] = ()

    @property
    def start(self) -> int:
        return self.body[0]


def checked(document: SnakeDocument) -> Game:
    check_limit("moves", document.moves, "moves")
    rooms = RoomMap(maze=document.maze, grid=document.grid)
    body = distinct_rooms(rooms, document.body, "body")
    if not body:
        raise InputError("body: it is empty, but a snake has at least a head")
    for place, (room, behind) in enumerate(pairwise(body), 1):
        if behind not in rooms.exits[room].values():
            raise InputError(
                f"body[{place}]: {rooms.name(behind)} shares no door with {rooms.name(room)} before it"
            )
    apples, covered = distinct_rooms(rooms, document.apples, "apples"), set(body)
    for place, apple in enumerate(apples):
        if apple in covered:
            raise InputError(f"apples[{place}]: {rooms.name(apple)} is under the snake's body")
    return Game(rooms, body, tuple(sorted(apples)), document.moves, document.clues)
