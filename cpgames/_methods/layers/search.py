"""Finding plans by best-first search, and listing them without entering a branch that holds none."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Generic

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.layers.plans import Move, Plans, State, Step

_GREED = 3  # a state's need weighs this much more than the moves made, since any plan will do


class Finder(Generic[State]):
    """Remembers from which states the goal can be reached in time, and from which it cannot.

    Once no move is forced, being in a state earlier is never worse, so one entry serves all later times.
    """

    def __init__(self, plans: Plans[State], budget: Budget, capacity: int | None = None) -> None:
        self.plans, self._budget = plans, budget
        self._capacity = min(capacity or plans.capacity, plans.capacity)
        self._enough: dict[tuple[int, State], int] = {}  # moves that are known to reach the goal
        self._too_late: dict[tuple[int, State], int] = {}  # the earliest time that is known to be hopeless

    def listing(self) -> Iterator[list[Move]]:
        """Every plan, once."""
        moves: list[Move] = []
        pending = [(0, step) for step in self.plans.first()]
        while pending:
            time, (move, state, need) = pending.pop()
            moves[time:] = [move]  # the start's own step comes first
            if not need:
                yield moves[1:]
            elif self.can_finish(time, state, need):
                # The step on a known way comes first, so that one search gives a whole plan.
                steps = self.onward(time, state)
                steps.sort(key=lambda step: self._known_length(time + 1, step[1], step[2]), reverse=True)
                pending += [(time + 1, step) for step in steps]

    def onward(self, time: int, state: State) -> list[Step[State]]:
        return self.plans.allowed(self.plans.space.steps(state), time)

    def can_finish(self, time: int, state: State, need: int) -> bool:
        horizon = self.plans.horizon
        if time + self._known_length(time, state, need) <= horizon:
            return True
        key = (min(time, self.plans.free_from), state)
        return time < self._too_late.get(key, horizon + 1) and self._search(time, key)

    def _known_length(self, time: int, state: State, need: int) -> int:
        return need and self._enough.get((min(time, self.plans.free_from), state), self.plans.horizon + 1)

    def _search(self, start_time: int, start: tuple[int, State]) -> bool:
        plans, enough, too_late = self.plans, self._enough, self._too_late
        horizon, free_from, steps_from = plans.horizon, plans.free_from, plans.space.steps
        earliest, parents = {start: start_time}, dict[tuple[int, State], tuple[int, State]]()
        queue, order, work = [(False, 0, 0, start_time, start)], 0, 0
        while queue:
            _, _, _, time, key = heappop(queue)
            if time > earliest[key]:
                continue
            if not work % 256:
                self._budget.check()
                if len(earliest) + len(enough) + len(too_late) > self._capacity:
                    raise Declined("its states do not fit in memory")
            work, then = work + 1, time + 1
            for _, state, need in plans.allowed(steps_from(key[1]), time):
                child = (min(then, free_from), state)
                length = need and enough.get(child, horizon)
                if then + length <= horizon:
                    self._learn(key, length + 1, parents)
                    return True
                before = earliest.get(child)
                if (before is None or then < before) and then < too_late.get(child, horizon):
                    earliest[child], parents[child], order = then, key, order - 1
                    # A state that is reached again, in fewer moves, goes last: else it is expanded many times.
                    again = before is not None
                    heappush(queue, (again, then + (1 if again else _GREED) * need, order, then, child))
        too_late.update(earliest)
        return False

    def _learn(
        self, last: tuple[int, State], length: int, parents: dict[tuple[int, State], tuple[int, State]]
    ) -> None:
        key: tuple[int, State] | None = last
        while key is not None:
            self._enough[key] = min(length, self._enough.get(key, length))
            key, length = parents.get(key), length + 1
