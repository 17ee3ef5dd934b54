"""Walking a tour, to see which rules it breaks."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from cpgames._kinds.shared.rooms import RoomMap
from cpgames._kinds.tour.document import TourDocument
from cpgames._kinds.tour.wording import joining


def moves_of(tour: list[int], closed: bool) -> list[tuple[int, int]]:
    return list(pairwise(tour + tour[:1] if closed else tour))


def violations(document: TourDocument, rooms: RoomMap, tour: list[int]) -> list[str]:
    if broken := list(_each_room_once(rooms, tour)):
        return broken
    moves = moves_of(tour, document.closed)
    broken = [f"no door leads from room {a} to room {b}" for a, b in moves if b not in rooms.onward[a]]
    return [
        *broken,
        *_ends(document, tour),
        *_locks(document, rooms, tour, moves),
        *_clues(document, rooms, tour, moves),
    ]


def _each_room_once(rooms: RoomMap, tour: list[int]) -> Iterator[str]:
    visits = Counter(tour)
    for room, times in visits.items():
        if room not in rooms.exits:
            yield f"{room} is not a room"
        elif times > 1:
            yield f"room {room} is visited {times} times, but every room is visited once"
    for room in rooms.rooms:
        if room not in visits:
            yield f"room {room} is never visited, but every room is visited once"


def _ends(document: TourDocument, tour: list[int]) -> Iterator[str]:
    if document.start not in (None, tour[0]):
        yield f"the tour must start in room {document.start}, not {tour[0]}"
    if document.end not in (None, tour[-1]):
        yield f"the tour must end in room {document.end}, not {tour[-1]}"
    if document.is_undirected_loop and (tour[0] != min(tour) or (len(tour) > 2 and tour[1] > tour[-1])):
        yield "a loop is written from its lowest room, towards the lower of that room's two neighbours"
    elif document.is_loop and tour[0] != min(tour):
        yield "a directed loop is written from its lowest room"


def _locks(
    document: TourDocument, rooms: RoomMap, tour: list[int], moves: list[tuple[int, int]]
) -> Iterator[str]:
    step_of = {room: step for step, room in enumerate(tour)}
    for lock in document.locks:
        for here, there in {lock.link} if rooms.directed else {lock.link, lock.link[::-1]}:
            step = step_of[here]
            if moves[step : step + 1] == [(here, there)] and step_of[lock.key] > step:
                yield f"the door from room {here} to room {there} is locked until room {lock.key} is visited"


def _clues(
    document: TourDocument, rooms: RoomMap, tour: list[int], moves: list[tuple[int, int]]
) -> Iterator[str]:
    walked = {rooms.link(*move) for move in moves}
    for clue in document.clues:
        if clue.link is not None:
            wanted = clue.used is not False
            if (rooms.link(*clue.link) in walked) != wanted:
                yield f"a clue says that the link {joining(rooms, clue.link)} is {'used' if wanted else 'not used'}"
        elif clue.step is not None and tour[clue.step] != clue.room:
            yield f"a clue says that step {clue.step} is room {clue.room}, not room {tour[clue.step]}"
