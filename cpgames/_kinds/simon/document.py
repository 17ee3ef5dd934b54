"""Simon's document, and the input that it refuses."""

from typing import NamedTuple

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._kinds.shared.planning.document import Clue, PlanDocument, Room
from cpgames._kinds.shared.rooms import Grid, RoomMap


class SimonDocument(PlanDocument, frozen=True, kw_only=True):
    colours: str
    sequence: str
    start: Room
    revisit: bool = True


class Game(NamedTuple):
    """A checked document, with rooms as numbers and no white space."""

    rooms: RoomMap
    colours: str
    sequence: str
    start: int
    revisit: bool
    clues: tuple[Clue, ...]

    @property
    def moves(self) -> int:
        return len(self.sequence)


def checked(document: SimonDocument) -> Game:
    rooms = RoomMap(maze=document.maze, grid=document.grid)
    colours, sequence = "".join(document.colours.split()), "".join(document.sequence.split())
    check_limit("moves", len(sequence), "sequence")
    _check_colours(rooms, colours)
    for colour in sequence:
        _check_colour(colour, "sequence")
    return Game(
        rooms, colours, sequence, rooms.room(document.start, "start"), document.revisit, document.clues
    )


def _check_colours(rooms: RoomMap, colours: str) -> None:
    layout = rooms.layout
    size, noun = (
        (layout.rows * layout.cols, "cell") if isinstance(layout, Grid) else (len(rooms.rooms), "room")
    )
    if len(colours) != size:
        raise InputError(
            f"colours: expected one character for each {noun}, {size} in all, got {len(colours)}"
        )
    for room, colour in enumerate(colours):
        if room not in rooms.exits:
            if colour != "#":
                raise InputError(f"colours: {rooms.name(room)} is a wall, so it takes '#', not {colour!r}")
        elif colour == "#":
            raise InputError(f"colours: '#' marks a wall, but {rooms.name(room)} is not one")
        else:
            _check_colour(colour, "colours")


def _check_colour(colour: str, field: str) -> None:
    if not (colour.isascii() and colour.isalnum()):
        raise InputError(f"{field}: {colour!r} is not a colour; use ASCII letters and digits")
