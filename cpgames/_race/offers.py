"""The rules of a roll as arrays: what each die offers, for many states at once."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpgames._base.budget import Budget
from cpgames._base.limits import check_limit
from cpgames._kinds.race.track import DICE, Track

Array = NDArray[Any]


class Offers(NamedTuple):
    """Outcomes, in one group for each state and die, the best of a group first."""

    starts: Array
    """Where each group begins. State `s` has the groups `6 * s` to `6 * s + 5`."""
    group: Array
    stop: Array
    again: Array
    straight: Array
    blocked: Array


class OfferTable:
    """Positions go by their number in `positions`."""

    def __init__(self, track: Track, least_progress: int, budget: Budget) -> None:
        self.track = track
        self.positions = [
            each for at in range(least_progress, track.goal + 1) for each in track.positions_at(at)
        ]
        size = len(self.positions)
        check_limit("race_states", 2 * size * size, "track x laps")
        self.lane, self.progress = np.array(self.positions, np.int32).T.copy()
        on_square = defaultdict(list)
        for number, position in enumerate(self.positions):
            on_square[track.square(position)].append(number)

        # A situation is a position, what is in its way, and whether it may catch up: one group for each die.
        self._situation = np.zeros((size, size), np.int32)
        sizes: list[int] = []
        rows: list[tuple[int, bool, bool, bool]] = []
        numbers = {position: number for number, position in enumerate(self.positions)}
        for number, position in enumerate(self.positions[:-1]):
            clear = [track.choices(position, None, die)[0].progress for die in DICE]
            for taken in (None, *track.near(position)):
                budget.check()
                self._situation[number, slice(None) if taken is None else on_square[taken]] = len(sizes) // 6
                for catching_up in (False, True)[: 1 + track.catch_up]:
                    for die, furthest in zip(DICE, clear, strict=True):
                        outcomes = track.choices(position, taken, die, catching_up)
                        blocked = outcomes[0].progress < furthest
                        sizes.append(len(outcomes))
                        rows += [(numbers[each[:2]], each.again, each.straight, blocked) for each in outcomes]
        if track.catch_up:
            self._situation += self.progress[:, None] < self.progress
        self._sizes = np.array(sizes, np.int32)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._stop, *flags = np.array(rows, np.int32).T.copy()
        self._flags = [flag.astype(bool) for flag in flags]

    def offers(self, position: Array, other: Array) -> Offers:
        groups = (6 * self._situation[position, other][:, None] + np.arange(6)).ravel()
        sizes = self._sizes[groups]
        starts = np.cumsum(sizes) - sizes
        group = np.repeat(np.arange(len(groups)), sizes)
        rows = (self._starts[groups] - starts)[group] + np.arange(len(group))
        return Offers(starts, group, self._stop[rows], *(flag[rows] for flag in self._flags))
