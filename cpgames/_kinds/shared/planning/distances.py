"""Fewest steps between rooms, and the rooms that a plan can reach."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.limits import check_limit
from cpgames._kinds.shared.planning.document import AnyGame
from cpgames._kinds.shared.planning.wording import moves_text
from cpgames._kinds.shared.rooms import RoomMap

_CLAUSES_FOR_DOORS = 16  # for each room and step


def distances(
    sources: Iterable[int], near: Callable[[int], Iterable[int]], budget: Budget, most: int | None = None
) -> dict[int, int]:
    """Each room within `most` steps of a source, nearest first, with its distance."""
    found = dict.fromkeys(sources, 0)
    layer, distance = list(found), 0
    while layer and distance != most:
        budget.check()
        distance += 1
        layer = list(dict.fromkeys(other for room in layer for other in near(room) if other not in found))
        found.update(dict.fromkeys(layer, distance))
    return found


def walking_distances(rooms: RoomMap, source: int, budget: Budget, most: int | None = None) -> dict[int, int]:
    exits = rooms.exits
    return distances([source], lambda room: exits[room].values(), budget, most)


def nearby(rooms: RoomMap, source: int, most: int, kept: Iterable[int], budget: Budget) -> RoomMap:
    """The map with only the `exits` between rooms at most `most` steps from `source`. `kept` stay, shut off."""
    near = walking_distances(rooms, source, budget, most)
    if len(near) == len(rooms.rooms):
        return rooms
    part = copy(rooms)
    part.exits = {room: {} for room in kept}
    for room in near:
        part.exits[room] = {side: other for side, other in rooms.exits[room].items() if other in near}
    part.rooms = list(part.exits)
    return part


class Size(NamedTuple):
    """About how many clauses a game's model has, so that one too large is refused before it is built."""

    field: str
    """The field of the document that sets the number of moves."""
    each_room_and_step: int
    each_step: int = 0


def rooms_in_reach(game: AnyGame, size: Size, budget: Budget) -> list[list[int]]:
    """The rooms that 1, 2, ... doors lead to from the start."""
    layers, clauses = [[game.start]], game.moves * size.each_step
    for _ in range(game.moves):
        budget.check()
        layers.append(sorted({other for room in layers[-1] for other in game.rooms.exits[room].values()}))
        clauses += len(layers[-1]) * (_CLAUSES_FOR_DOORS + size.each_room_and_step)
        check_limit(
            "clauses", clauses, f"{size.field} (the formula for {moves_text(game.moves)} on this map)"
        )
    return layers[1:]
