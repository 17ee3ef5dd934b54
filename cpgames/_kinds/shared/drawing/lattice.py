"""Putting a maze's rooms on a lattice, so that as many doors as may be lead straight to their neighbour."""

import math
import random
from collections.abc import Iterator, Mapping

from cpgames._kinds.shared.drawing.parts import UNIT
from cpgames._kinds.shared.geometry import Side

Spot = tuple[int, int]
"""A column and a row."""
Exits = Mapping[int, Mapping[Side, int]]

_MOST_ANNEALED = 80
_TRIALS_A_ROOM = 900
_NEARBY = sorted(((x, y) for x in range(-3, 4) for y in range(-3, 4)), key=lambda spot: math.hypot(*spot))


def arrange(exits: Exits) -> dict[int, Spot]:
    """A spot for each room, the same on every run. A maze that fits in a plane is drawn as it lies."""
    spots = _unfolded(exits)
    if len(exits) <= _MOST_ANNEALED and any(_strain(exits, spots, room) for room in exits):
        spots = _annealed(exits)
    columns, rows = (
        {old: new for new, old in enumerate(sorted(set(axis)))} for axis in zip(*spots.values(), strict=True)
    )
    return {room: (columns[spots[room][0]], rows[spots[room][1]]) for room in exits}


def _unfolded(exits: Exits) -> dict[int, Spot]:
    """Each room goes where the door to it points, or near there, or else to the next free spot of a square."""
    spots: dict[int, Spot] = {}
    taken: set[Spot] = set()
    spare = _squares()

    def put(room: int, near: Iterator[Spot]) -> None:
        spot = next((each for each in near if each not in taken), None)
        spots[room] = spot or next(each for each in spare if each not in taken)
        taken.add(spots[room])

    for root in exits:
        if root in spots:
            continue
        put(root, iter(()))
        queue = [root]
        for room in queue:
            for side, other in exits[room].items():
                if other not in spots:
                    x, y = spots[room][0] + UNIT[side][0], spots[room][1] + UNIT[side][1]
                    put(other, iter([(x + across, y + down) for across, down in _NEARBY]))
                    queue.append(other)
    return spots


def _squares() -> Iterator[Spot]:
    size = 0
    while True:
        yield from ((size, y) for y in range(size))
        yield from ((x, size) for x in range(size + 1))
        size += 1


def _strain(exits: Exits, spots: Mapping[int, Spot], room: int) -> float:
    """Roughly the length and the bends of the corridors from a room, beyond those of a straight door."""
    x, y = spots[room]
    total = 0.0
    for side, other in exits[room].items():
        if other != room:
            (across, down), (to_x, to_y) = UNIT[side], spots[other]
            ahead = (to_x - x) * across + (to_y - y) * down
            aside = abs((to_x - x) * down + (to_y - y) * across)
            if (ahead, aside) != (1, 0):
                total += 1 + aside + (ahead - 1 if ahead > 0 else 1.5 - ahead + (aside == 0))
    return total


def _annealed(exits: Exits) -> dict[int, Spot]:
    rng, rooms = random.Random(0), list(exits)
    columns = math.ceil(math.sqrt(1.3 * len(rooms)))
    places = [(x, y) for y in range(math.ceil(1.25 * len(rooms) / columns)) for x in range(columns)]
    spots = dict(zip(rooms, places, strict=False))
    holder: dict[Spot, int | None] = {spot: room for room, spot in spots.items()}
    trials = _TRIALS_A_ROOM * len(rooms)
    for trial in range(trials):
        # Only `random()` is promised to give the same numbers in every Python.
        room, there = rooms[int(rng.random() * len(rooms))], places[int(rng.random() * len(places))]
        here, other = spots[room], holder.get(there)
        before = {room: here} if other is None else {room: here, other: there}
        change = -sum(_strain(exits, spots, each) for each in before)
        spots |= {room: there} if other is None else {room: there, other: here}
        change += sum(_strain(exits, spots, each) for each in before)
        if change <= 0 or rng.random() < math.exp(-change / (2.5 * 0.08 ** (trial / trials))):
            holder[there], holder[here] = room, other
        else:
            spots |= before
    return spots
