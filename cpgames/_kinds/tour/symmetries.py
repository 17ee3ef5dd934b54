"""A tour with its rooms renumbered. Only links matter, so this covers every symmetry of a grid or maze."""

from collections.abc import Iterator
from typing import Any

from cpgames._kinds.shared.rooms import RoomMap
from cpgames._kinds.shared.symmetry import renumbered
from cpgames._kinds.tour.document import TourDocument


def images(document: TourDocument, rooms: RoomMap) -> Iterator[Any]:
    marks: dict[int, set[str]] = {room: set() for room in rooms.rooms}
    # Edges both ways are not one link: a clue or a lock names only one of them, and a loop has a direction.
    door, beyond = ("edge", "shuts off") if rooms.directed else ("link", "shuts")
    arcs = [(a, door, b) for a, others in rooms.onward.items() for b in others]
    for mark, room in (("start", document.start), ("end", document.end)):
        if room is not None:
            marks[room].add(mark)
    locks = sorted({(*rooms.link(*lock.link), lock.key) for lock in document.locks})
    for node, (a, b, key) in enumerate(locks, rooms.rooms[-1] + 1):
        marks[node] = {"lock"}
        arcs += [(node, "shuts", a), (node, beyond, b), (node, "key", key)]
    home = rooms.rooms[0]
    for clue in document.clues:
        if clue.link is not None:
            arcs += [(a, f"used {clue.used is not False}", b) for a, b in rooms.moves_along(clue.link)]
        elif clue.room is not None:
            marks[clue.room].add(f"step {clue.step}")
            if document.is_loop:  # steps count along a spelling that the numbering decides
                marks[home].add("lowest")
            if document.is_undirected_loop:
                arcs += [(home, f"neighbour {rank}", room) for rank, room in enumerate(rooms.linked[home])]
    yield document.closed, renumbered({node: " ".join(sorted(each)) for node, each in marks.items()}, arcs)
