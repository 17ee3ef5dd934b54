"""Where a box can go, judged by the doors alone."""

from collections.abc import Iterable

from cpgames._base.budget import Budget
from cpgames._kinds.shared.geometry import OPPOSITE, Side
from cpgames._kinds.shared.planning.distances import distances
from cpgames._kinds.shared.rooms import RoomMap


def pushes(rooms: RoomMap, room: int) -> dict[Side, tuple[int, int]]:
    """Each way that a box can leave a room, with the room behind it and the room beyond."""
    exits = rooms.exits[room]
    return {
        side: (exits[OPPOSITE[side]], beyond)
        for side, beyond in exits.items()
        if exits.get(OPPOSITE[side], beyond) != beyond
    }


def pushes_to(rooms: RoomMap, goals: Iterable[int], budget: Budget) -> dict[int, int]:
    """The fewest pushes that take a lone box to one of `goals`. A room that is left out is dead."""

    def origins(room: int) -> list[int]:
        doors = rooms.exits[room].items()
        return [other for side, other in doors if rooms.exits[other].get(side, room) != room]

    return distances(goals, origins, budget)
