"""The method `timetable`, for numbered rooms: a variable for each room and step, and none for moves.

Numbered rooms confine the others to a few steps each, so this formula is far smaller than the model's. Where
they do not, it knows too little of the map's shape, and hands over to the model.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property

from cpgames._backends.sat import CardinalityBackend
from cpgames._base.errors import Declined
from cpgames._base.run import Run
from cpgames._interface.documents import Json
from cpgames._interface.method import Method
from cpgames._kinds.shared.rooms import RoomMap, two_colours
from cpgames._kinds.tour.document import TourDocument

_MOST_VARIABLES = 100_000
# For one question. On a sparse map the model's forced moves beat anything that search can do here.
_SLICES_ON_A_GRID, _SLICES_ELSEWHERE = 6, 1


class Timetable(Method):
    name = "timetable"
    prerequisites = ()

    def __init__(self, document: TourDocument, rooms: RoomMap, run: Run) -> None:
        super().__init__(run)
        self._document, self._rooms = document, rooms
        self._table: _Table | None = None

    def solutions(self, limit: int | None) -> Iterator[Json]:
        table = self._table = _Table(self._document, self._rooms, self._numbered, self.run)
        while (walk := table.walk([])) is not None:
            yield {"rooms": walk}
            table.block(walk)

    def rival(self, target: Json, shown: Sequence[int], nearest: bool) -> list[int] | None:
        numbered = self._numbered
        if self._table is None:
            self._table = _Table(self._document, self._rooms, [], self.run)
            self._table.block(target["rooms"])
        self._table.prefer(target["rooms"])
        walk = self._table.walk([numbered[clue] for clue in shown])
        return walk and [clue for clue, (room, step) in enumerate(numbered) if walk[step] != room]

    def close(self) -> None:
        if self._table is not None:
            self._table.close()

    @cached_property
    def _numbered(self) -> list[tuple[int, int]]:
        """Each clue's room and step."""
        clues = self._document.clues
        numbered = [
            (clue.room, clue.step) for clue in clues if clue.room is not None and clue.step is not None
        ]
        if not 0 < len(numbered) == len(clues) or self._document.locks or len(self._rooms.rooms) < 3:
            raise Declined("it takes three or more rooms, some of them numbered, and no other clue or lock")
        return numbered


class _Table:
    def __init__(
        self, document: TourDocument, rooms: RoomMap, numbered: list[tuple[int, int]], run: Run
    ) -> None:
        self._cells = [
            (room, step)
            for step, some in enumerate(_candidates(document, rooms, numbered, run))
            for room in sorted(some)
        ]
        if run.seed:
            random.Random(run.seed).shuffle(self._cells)
        size = len(rooms.rooms)
        self._at: list[dict[int, int]] = [{} for _ in range(size)]
        visits: dict[int, list[int]] = {room: [] for room in rooms.rooms}
        for variable, (room, step) in enumerate(self._cells, 1):
            self._at[step][room] = variable
            visits[room].append(variable)

        self._slices = _SLICES_ON_A_GRID if document.grid else _SLICES_ELSEWHERE
        self._solver = CardinalityBackend(run)
        clauses = [*visits.values(), *(list(here.values()) for here in self._at)]
        self._solver.add_at_most(clauses, 1)
        for step in range(0 if document.closed else 1, size):
            run.budget.check()
            for here, there in ((self._at[step], self._at[step - 1]), (self._at[step - 1], self._at[step])):
                clauses += [
                    [-variable, *(there[other] for other in rooms.linked[room] if other in there)]
                    for room, variable in here.items()
                ]
        if document.is_loop:
            clauses += [
                [-x, *(y for last, y in self._at[-1].items() if last > room)]
                for room, x in self._at[1].items()
            ]
        self._solver.add(clauses)
        run.meter.variables, run.meter.clauses = len(self._cells), len(clauses) + 2 * size

    def walk(self, numbered: list[tuple[int, int]]) -> list[int] | None:
        """A tour that meets these rooms at these steps."""
        assumptions = [self._at[step][room] for room, step in numbered]
        for _ in range(self._slices):
            if (verdict := self._solver.solve_slice(assumptions)) is False:
                return None
            if verdict:
                met = {
                    step: room
                    for (room, step), value in zip(self._cells, self._solver.assignment(), strict=True)
                    if value > 0
                }
                return [met[step] for step in range(len(met))]
        raise Declined("the numbered rooms say too little")

    def prefer(self, walk: Sequence[int]) -> None:
        self._solver.prefer([self._at[step][room] for step, room in enumerate(walk)])

    def block(self, walk: Sequence[int]) -> None:
        self._solver.add([[-self._at[step][room] for step, room in enumerate(walk)]])

    def close(self) -> None:
        self._solver.close()


def _candidates(
    document: TourDocument, rooms: RoomMap, numbered: list[tuple[int, int]], run: Run
) -> list[set[int]]:
    """For each step, the rooms from which walks fit the nearest fixed room on either side."""
    size = len(rooms.rooms)
    start = rooms.rooms[0] if document.is_loop else document.start
    ends = [(room, step) for room, step in ((start, 0), (document.end, size - 1)) if room is not None]
    free = set(rooms.rooms) - {room for room, _ in (*numbered, *ends)}
    fixed: dict[int, set[int]] = {}
    for room, step in (*numbered, *ends):
        fixed[step] = fixed.get(step, {room}) & {room}
    candidates = [fixed.get(step, free) for step in range(size)]
    if colours := two_colours(rooms):
        fewer, more = sorted(colours, key=len)
        if len(more) - len(fewer) > (0 if document.closed else 1):
            return [set()] * size
        if len(more) > len(fewer):
            candidates[0] = candidates[0].intersection(more)
    if document.closed and start is not None:
        candidates[-1] = candidates[-1].intersection(rooms.linked[start])

    # Forwards from the first fixed step, then all the way back.
    pivot = min(fixed, default=0)
    pairs = [(step - 1, step) for step in range(pivot + 1, size)] + [
        (step + 1, step) for step in reversed(range(size - 1))
    ]
    work = 0
    for known, step in pairs:
        run.budget.check()
        candidates[step] = candidates[step] & {
            other for room in candidates[known] for other in rooms.linked[room]
        }
        work += len(candidates[step])
        if work > 2 * _MOST_VARIABLES:
            raise Declined("the numbered rooms say too little")
    return candidates
