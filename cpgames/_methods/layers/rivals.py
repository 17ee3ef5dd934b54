"""For `minimise`: the other plan that the fewest clues rule out. Sets of clues are bit masks."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import accumulate, count
from operator import or_
from typing import Generic

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.layers.plans import Move, Plans, State
from cpgames._methods.layers.search import Finder

Clue = tuple[int, Callable[[Move], bool]]
"""A time, and whether the move made then agrees with the clue. A plan that has ended sooner does not."""


class NearestRivals(Generic[State]):
    """`plans` are those with no clue. `target` is one of them, and agrees with all the `clues`."""

    def __init__(
        self, plans: Plans[State], target: Sequence[Move], clues: Sequence[Clue], budget: Budget
    ) -> None:
        self._finder, self._budget = Finder(plans, budget), budget
        self._clues_at: list[dict[int, Callable[[Move], bool]]] = [{} for _ in range(len(target) + 1)]
        for number, (time, agrees) in enumerate(clues):
            self._clues_at[time][1 << number] = agrees
        self._clues_from = list(accumulate(map(sum, reversed(self._clues_at)), or_))[::-1]
        self._broken_by: dict[tuple[int, Move], int] = {}
        self._steps: dict[tuple[int, State], list[tuple[int, State, int]]] = {}
        # No plan is the beginning of another, so each rival leaves the target's way by one of these steps.
        self._detours: list[tuple[int, int, State, int]] = []
        self._way = [plans.space.start]
        for time, own in enumerate(target):
            for move, after, need in self._finder.onward(time, self._way[time]):
                if move == own:
                    self._way.append(after)
                else:
                    self._detours.append((self._broken(time, move), time + 1, after, need))

    def cut(self, shown: int) -> int | None:
        """The clues that rule out the nearest rival that `shown` allows, by Dijkstra's algorithm."""
        queue: list[tuple[int, int, int, State, int, int]] = []
        seen: set[tuple[int, State]] = set()
        order = count()

        def offer(cut: int, time: int, state: State, need: int) -> None:
            if not need:
                cut |= self._clues_from[time]
            if not cut & shown and (time, state) not in seen:
                heappush(queue, (cut.bit_count(), -time, next(order), state, need, cut))

        for detour in self._detours:
            if not detour[0] & shown:
                offer(*detour)
        while queue:
            _, negated, _, state, need, cut = heappop(queue)
            time = -negated
            if (time, state) in seen:
                continue
            seen.add((time, state))
            if state == self._way[time]:  # from here it can follow the target
                return cut
            if not need or not self._clues_from[time]:
                if self._finder.can_finish(time, state, need):
                    return cut
                continue
            if not len(seen) % 1024:
                self._budget.check()
            for broken, after, its_need in self._onward(time, state, need):
                if not broken & shown:
                    offer(cut | broken, time + 1, after, its_need)
        return None

    def _broken(self, time: int, move: Move) -> int:
        if (broken := self._broken_by.get((time, move))) is None:
            broken = sum(clue for clue, agrees in self._clues_at[time].items() if not agrees(move))
            self._broken_by[time, move] = broken
        return broken

    def _onward(self, time: int, state: State, need: int) -> list[tuple[int, State, int]]:
        """Each step with the clues that it breaks. No steps, if no plan passes here."""
        steps = self._steps.get((time, state))
        if steps is None:
            finder = self._finder
            if 4 * len(self._steps) > finder.plans.capacity:
                raise Declined("its states do not fit in memory")
            onward = finder.onward(time, state) if finder.can_finish(time, state, need) else []
            steps = self._steps[time, state] = [
                (self._broken(time, move), to, left) for move, to, left in onward
            ]
        return steps
