"""Counting plans in layers: plans that meet in one state after equally many moves merge."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import nsmallest
from typing import Generic

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.layers.plans import BYTES_A_STATE, Plans, State, Step
from cpgames._methods.layers.search import Finder

_FIRST_PAUSE = 8192  # states expanded
_MOST_STEPS_KEPT = 50_000
_WIDE, _NARROW = 400, 100  # states in a layer


class LayerSweep(Generic[State]):
    """A layer maps each state to the number of ways to be in it at one time.

    Where the next layer would not fit, `may_split` lets the rest of this one wait, which merges less but
    stays exact. Without it the sweep may have to end at a bound, and so finds one early.
    """

    def __init__(self, plans: Plans[State], budget: Budget, may_split: bool) -> None:
        self._plans, self._budget, self._may_split = plans, budget, may_split
        self._found = self._work = 0
        self._has_bound = False
        self._known: dict[State, list[Step[State]]] = {}
        # A number of ways grows by up to two bits a move.
        self._capacity = plans.capacity * BYTES_A_STATE // (BYTES_A_STATE + plans.horizon // 4)

    def bounds(self) -> Iterator[int]:
        """Each time the work has grown fourfold, a little goes to a better bound for a time-out."""
        first, horizon, pause = self._plans.first(), self._plans.horizon, _FIRST_PAUSE
        self._found = sum(not need for _, _, need in first)
        waiting = [(0, {state: 1 for _, state, need in first if need})]
        while waiting:
            time, layer = waiting[-1]
            self._budget.report(f"move {time + 1} of {horizon}: {len(layer):,} states")
            free = self._capacity - sum(len(each) for _, each in waiting)
            most = max(free // 2, self._capacity // (4 * time + 4), 1) if self._may_split else self._capacity
            following: dict[State, int] = {}
            while layer and len(following) < most:
                self._advance(time, layer, following, most)
                yield self._found
                if self._work >= pause:
                    pause *= 4
                    listed, is_all = self._list(min(self._work // 8, self._capacity // 4) + 1)
                    yield listed
                    if is_all:
                        return
                    yield from self._beam(min(self._work // (16 * horizon), self._capacity // 16) + 1)
            if not layer:
                waiting.pop()
            elif not self._may_split:
                yield from self._beam(self._capacity // 2 + 1)
                raise MemoryError("the states do not fit")
            if not (self._may_split or self._has_bound) and len(following) > _WIDE:
                self._has_bound = True
                yield from self._beam(_NARROW)
            if following:
                waiting.append((time + 1, following))
        yield self._found

    def _advance(self, time: int, layer: dict[State, int], following: dict[State, int], most: int) -> None:
        """Takes some states out of `layer`, or fewer if `following` reaches `most`."""
        known, steps_from, allowed = self._known, self._plans.space.steps, self._plans.allowed
        most_known = min(_MOST_STEPS_KEPT, self._capacity // 8) * self._plans.space.states_recur
        ways_to, before = following.get, len(layer)
        for _ in range(min(before, 256)):
            state, ways = layer.popitem()
            steps = known.get(state)
            if steps is None:
                steps = steps_from(state)
                if len(known) < most_known:
                    known[state] = steps
            for _, after, need in allowed(steps, time):
                if need:
                    following[after] = ways_to(after, 0) + ways
                else:
                    self._found += ways
            if len(following) >= most:
                break
        self._work += before - len(layer)

    def _list(self, states: int) -> tuple[int, bool]:
        """The plans that a search of so many states lists, and whether those are all.

        Where there is no plan, a search sees each state about once, and a sweep sees it again in every layer.
        """
        found = 0
        with suppress(Declined):
            for found, _ in enumerate(Finder(self._plans, self._budget, states).listing(), 1):
                if 8 * found > states:
                    return found, False
            return found, True
        return found, False

    def _beam(self, width: int) -> Iterator[int]:
        """Counts the plans that keep to each layer's most promising states."""
        plans, found = self._plans, 0
        beam = [((need, state), 1) for _, state, need in plans.first()]
        for time in range(plans.horizon):
            following: dict[tuple[int, State], int] = {}
            for (_, state), ways in self._budget.watching(beam):
                for _, after, need in plans.allowed(plans.space.steps(state), time):
                    if need:
                        following[need, after] = following.get((need, after), 0) + ways
                    else:
                        found += ways
            yield found
            beam = nsmallest(width, following.items(), key=lambda entry: (entry[0][0], -entry[1]))
