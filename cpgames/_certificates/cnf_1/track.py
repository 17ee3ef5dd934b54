"""Where one roll of the race can end."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cpgames._certificates.cnf_1.rules import Json

Position = tuple[int, int]
"""Lane and progress."""
Square = tuple[int, int]
"""Lane and column: a position, whatever its lap."""
Stops = tuple[Position, ...]

NO_LANE = -1
DICE = (1, 2, 3, 4, 5, 6)
SPECIAL_DICE = (1, 6)
_ARROWS = ">v^"
_STANDARD = ("F..>...v....>...v..=...>....v...>...", "F...>....^...>.....=.^..>.....^..>..")


def in_order(positions: Iterable[Position]) -> Stops:
    return tuple(sorted(set(positions), key=lambda position: position[::-1]))


class Case(NamedTuple):
    """With one of the `dice`, and the other car where this case has it, the car ends on one of the `stops`."""

    dice: tuple[int, ...]
    stops: Stops
    taken: Square | None
    """The other car's square. None: any that is not among `blockers`."""
    blockers: tuple[Square, ...] = ()


class Track:
    def __init__(self, document: Json) -> None:
        self._rows: list[str] = document.get("track", _STANDARD)
        self.width = len(self._rows[0])
        self.goal: int = self.width * document.get("laps", 1)

    def positions_at(self, progress: int) -> list[Position]:
        """Where a car can rest with this progress."""
        return [(NO_LANE, progress)] if progress in (0, self.goal) else self._resting(progress)

    def cases(self, position: Position, extra_roll: bool) -> list[Case]:
        """One for each die on a clear road, then the exceptions. `extra_roll`: of a roll that earns another."""

        def stops(taken: Square | None, die: int) -> Stops:
            plans = self._plans(position, taken, die)
            return in_order(
                at for at, straight in plans if not extra_roll or (straight and at[1] < self.goal)
            )

        dice = SPECIAL_DICE if extra_roll else DICE
        usual = {die: stops(None, die) for die in dice}
        furthest = {die: max(at[1] for at, _ in self._plans(position, None, die)) for die in DICE}
        reach = range(position[1], max(furthest.values()) + 1)
        near = dict.fromkeys((lane, at % self.width) for at in reach for lane, _ in self._resting(at))
        blockers, exceptions = defaultdict(list), defaultdict(list)
        for square in near:
            for die in dice:
                in_reach = (square[1] - position[1]) % self.width <= furthest[die] - position[1]
                if in_reach and (instead := stops(square, die)) != usual[die]:
                    blockers[die].append(square)
                    exceptions[square, instead].append(die)
        return [
            *(Case((die,), usual[die], None, tuple(blockers[die])) for die in dice),
            *(Case(tuple(faces), instead, square) for (square, instead), faces in exceptions.items()),
        ]

    def _symbol(self, lane: int, progress: int) -> str:
        return self._rows[lane][progress % self.width]

    def _resting(self, progress: int) -> list[Position]:
        if self._symbol(0, progress) == "=":
            return [(NO_LANE, progress)]
        return [(lane, progress) for lane in (0, 1) if self._symbol(lane, progress) not in _ARROWS]

    def _plans(self, position: Position, taken: Square | None, die: int) -> Iterator[tuple[Position, bool]]:
        """Where each allowed plan ends, and whether it has no sideways step."""
        for lane in (0, 1) if position[0] == NO_LANE else (position[0],):
            straight = self._forward(lane, position[1], die, taken)
            yield self._settle(straight, taken) or position, True
            for used in range(min(die, len(straight) + 1)) if die in SPECIAL_DICE else ():
                here = position[1] + used
                two_lanes = 0 < here < self.goal and self._symbol(lane, here) != "="
                if two_lanes and not self._is_taken(1 - lane, here, taken):
                    onward = self._forward(1 - lane, here, die - used - 1, taken)
                    yield (
                        self._settle([*straight[:used], (1 - lane, here), *onward], taken) or position,
                        False,
                    )

    def _forward(self, lane: int, progress: int, steps: int, taken: Square | None) -> list[Position]:
        driven = []
        for ahead in range(progress + 1, min(progress + steps, self.goal) + 1):
            if self._is_taken(lane, ahead, taken):
                break
            driven.append((lane, ahead))
        return driven

    def _settle(self, steps: list[Position], taken: Square | None) -> Position | None:
        """The last square acts. While its chain of arrows meets the other car, a step is taken back."""
        for lane, progress in reversed(steps):
            while not self._is_taken(lane, progress, taken):
                symbol = self._symbol(lane, progress)
                if symbol not in _ARROWS:
                    return NO_LANE if symbol == "=" or progress == self.goal else lane, progress
                lane, progress = (lane, progress + 1) if symbol == ">" else (1 - lane, progress)
        return None

    def _is_taken(self, lane: int, progress: int, taken: Square | None) -> bool:
        return taken is not None and taken[1] == progress % self.width and taken[0] in (lane, NO_LANE)
