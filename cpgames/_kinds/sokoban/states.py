"""Sokoban's states, for the engine of layers."""

import math
from functools import lru_cache
from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._base.run import Run
from cpgames._kinds.shared.planning.distances import nearby, walking_distances
from cpgames._kinds.sokoban.document import Game
from cpgames._kinds.sokoban.pushes import pushes, pushes_to
from cpgames._methods.layers.plans import Step

State = tuple[int, tuple[int, ...]]
"""The player's room, and the boxes' rooms in order."""

_MOST_BOXES_MATCHED = 6  # the best pairing of n boxes with goals costs n 2^n steps to find
_REMEMBERED = 500_000  # boxes, over all the outlooks kept
_FAR = 10**9


class _Outlook(NamedTuple):
    """What a set of boxes needs, wherever the player is."""

    pushes: int
    walks: list[dict[int, int]]
    """The distances from each box that can still move."""
    chores: list[tuple[dict[int, int], int]]
    """For each box off its goal: the distances from it, and the fewest pushes that it takes."""


class Warehouse:
    """The need of a state is the pushes that pair boxes with goals, and the walk to the first of them."""

    states_recur = True

    def __init__(self, game: Game, run: Run) -> None:
        budget = run.budget
        rooms, table_bytes = game.rooms, 100 * len(game.rooms.rooms)
        if 3 * len(game.goals) * table_bytes > run.memory_limit // 2:
            raise Declined("the distances from every goal would not fit in memory")
        self._exits, self._budget = rooms.exits, budget
        self._to_each = [pushes_to(rooms, [goal], budget) for goal in game.goals]
        self._to_any = pushes_to(rooms, game.goals, budget)
        self._ways = {}
        for room in self._to_any:
            budget.check()
            ways = pushes(rooms, room).items()
            self._ways[room] = {side: ends for side, ends in ways if ends[1] in self._to_any}
        tables = max(1, run.memory_limit // 4 // table_bytes)
        self._walks = lru_cache(tables)(lambda room: walking_distances(rooms, room, budget))
        # An outlook keeps its tables alive, so on a map too large to hold them all it is not kept for long.
        kept = min(_REMEMBERED, run.memory_limit // 2000) if tables >= len(self._to_any) else tables
        kept //= max(1, len(game.boxes))
        self._outlook = lru_cache(kept)(self._assess)
        self.state_bytes = 30 + 4 * len(game.boxes)
        self.start = (game.start, game.boxes)
        live = all(box in self._to_any for box in game.boxes)
        self.start_need = self._need(game.start, game.boxes) if live else None

    def steps(self, state: State) -> list[Step[State]]:
        player, boxes = state
        steps: list[Step[State]] = []
        for side, room in self._exits[player].items():
            moved = boxes
            if room in boxes:
                way = self._ways[room].get(side)
                if way is None or way[1] in boxes:
                    continue
                moved = tuple(sorted([way[1] if box == room else box for box in boxes]))
            need = self._need(room, moved)
            if need is not None:
                steps.append((side, (room, moved), need))
        return steps

    def _need(self, player: int, boxes: tuple[int, ...]) -> int | None:
        outlook = self._outlook(boxes)
        if outlook is None:
            return None
        if not outlook.pushes:
            return 0
        need = _FAR
        for walk in outlook.walks:
            if (distance := walk.get(player, _FAR)) < need:
                need = distance
        need += outlook.pushes
        for walk, own_pushes in outlook.chores:
            if (chore := walk.get(player, _FAR) + own_pushes) > need:
                need = chore
        return need - 1 if need < _FAR else None  # the step into a box's room is its first push

    def _assess(self, boxes: tuple[int, ...]) -> _Outlook | None:
        self._budget.check()
        frozen = self._frozen(boxes)
        if any(self._to_any[box] for box in frozen) or (total := self._fewest_pushes(boxes)) >= _FAR:
            return None
        return _Outlook(
            total,
            [self._walks(box) for box in boxes if box not in frozen],
            [(self._walks(box), self._to_any[box]) for box in boxes if self._to_any[box]],
        )

    def _frozen(self, boxes: tuple[int, ...]) -> set[int]:
        """The boxes that can never move to a live room, since each waits for another of them."""
        frozen = set(boxes)
        while loose := [box for box in frozen if any(map(frozen.isdisjoint, self._ways[box].values()))]:
            frozen.difference_update(loose)
        return frozen

    def _fewest_pushes(self, boxes: tuple[int, ...]) -> int:
        costs = [[distance.get(box, _FAR) for box in boxes] for distance in self._to_each]
        if len(boxes) > _MOST_BOXES_MATCHED:
            return max(sum(map(min, costs)), sum(self._to_any[box] for box in boxes))
        best = {0: 0}  # by the set of boxes that the goals so far have taken
        for row in costs:
            extended: dict[int, int] = {}
            for number, cost in enumerate(row):
                bit = 1 << number
                for taken, total in best.items() if cost < _FAR else ():
                    if not taken & bit and total + cost < extended.get(taken | bit, _FAR):
                        extended[taken | bit] = total + cost
            best = extended
        return min(best.values(), default=_FAR)


def space_of(game: Game, moves: int | None, run: Run) -> Warehouse:
    if moves is not None:  # the last push may land a box one room further than the player goes
        game = game._replace(
            rooms=nearby(game.rooms, game.start, moves + 1, game.boxes + game.goals, run.budget)
        )
    return Warehouse(game, run)


def enough_moves(game: Game, budget: Budget) -> int:
    """A shortest plan never meets the same state twice, and puts no box in a dead room."""
    reach = walking_distances(game.rooms, game.start, budget)
    live = pushes_to(game.rooms, game.goals, budget)
    if any(box not in live for box in game.boxes):
        return 0
    boxes = sum(box in reach for box in game.boxes)
    return (len(reach) - boxes) * math.comb(sum(room in reach for room in live), boxes)
