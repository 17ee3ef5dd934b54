"""Routing a maze's doors along the tracks between its rooms.

Two corridors never share a stretch or a corner: where they meet, they cross at right angles.
"""

import heapq
from collections.abc import Collection, Mapping, Sequence

from cpgames._kinds.shared.drawing.lattice import Spot
from cpgames._kinds.shared.drawing.parts import UNIT
from cpgames._kinds.shared.geometry import OPPOSITE, Side

Door = tuple[int, Side, int]

PITCH = 6
"""Tracks from one room's centre to the next. A room covers three, and its doors open onto the next ones."""

_BEND, _CROSSING, _BY_A_WALL = 3, 5, 0.4
_DEAREST = 17 * PITCH  # past this, a reader loses the thread, and a labelled stub serves better
_MOST_ROOMS = 80


def route(
    spots: Mapping[int, Spot], doors: Sequence[Door], marked: Collection[frozenset[int]]
) -> dict[Door, list[Spot]]:
    """The track points of each door that finds a way. A straight door of a `marked` link is never crossed."""
    tracks = _Tracks(spots, doors)
    routes = {}
    for door in sorted(doors, key=lambda door: _distance(*tracks.ends(door))):
        start, end = tracks.ends(door)
        across, down = UNIT[door[1]]
        if end == (start[0] + 2 * across, start[1] + 2 * down):
            found = [start, (start[0] + across, start[1] + down), end]
            if frozenset((door[0], door[2])) in marked:
                tracks.closed.update(found)
        else:
            found = tracks.search(start, end, (across, down)) if len(spots) <= _MOST_ROOMS else []
        if found:
            routes[door] = found
            tracks.lay(found)
    return routes


def _distance(a: Spot, b: Spot) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class _Tracks:
    def __init__(self, spots: Mapping[int, Spot], doors: Sequence[Door]) -> None:
        self.spots, self.rooms = spots, set(spots.values())
        self.width, self.height = (PITCH * max(axis) for axis in zip(*spots.values(), strict=True))
        self.closed = {end for door in doors for end in self.ends(door)}
        self.crossable: dict[Spot, bool] = {}
        """The points on a straight stretch, and whether it is level there."""

    def ends(self, door: Door) -> tuple[Spot, Spot]:
        return self._threshold(door[0], door[1]), self._threshold(door[2], OPPOSITE[door[1]])

    def lay(self, points: Sequence[Spot]) -> None:
        for before, here, after in zip(points, points[1:], points[2:], strict=False):
            if here in self.crossable or (before[0] != after[0] and before[1] != after[1]):
                self.closed.add(here)
            self.crossable[here] = before[1] == after[1]

    def search(self, start: Spot, end: Spot, way: Spot) -> list[Spot]:
        """The cheapest corridor, by A*. It leaves one room and enters the other heading the same `way`."""
        queue: list[tuple[float, float, Spot, Spot, tuple[Spot, ...]]] = [(0, 0, start, way, ())]
        settled = set()
        while queue:
            estimate, cost, here, heading, behind = heapq.heappop(queue)
            if here == end or estimate > _DEAREST:
                return [*behind, here] if here == end else []
            if (here, heading) in settled:
                continue
            settled.add((here, heading))
            turns = [] if here in self.crossable else [(heading[1], heading[0]), (-heading[1], -heading[0])]
            for step in (heading, *turns):
                there = here[0] + step[0], here[1] + step[1]
                toll = _BEND * (step != way) if there == end else self._toll(there, step)
                if toll is not None:
                    total = cost + 1 + toll + _BEND * (step != heading)
                    heapq.heappush(
                        queue, (total + _distance(there, end), total, there, step, (*behind, here))
                    )
        return []

    def _threshold(self, room: int, side: Side) -> Spot:
        (x, y), (across, down) = self.spots[room], UNIT[side]
        return PITCH * x + 2 * across, PITCH * y + 2 * down

    def _toll(self, point: Spot, step: Spot) -> float | None:
        """The extra cost of entering a point, or None where a corridor may not."""
        x, y = point
        if point in self.closed or not (-5 <= x <= self.width + 5 and -5 <= y <= self.height + 5):
            return None
        column, row = (x + PITCH // 2) // PITCH, (y + PITCH // 2) // PITCH
        clearance = (
            max(abs(x - PITCH * column), abs(y - PITCH * row)) if (column, row) in self.rooms else PITCH
        )
        if clearance < 2 or self.crossable.get(point) == (step[1] == 0):
            return None
        return _CROSSING * (point in self.crossable) + _BY_A_WALL * (clearance == 2)
