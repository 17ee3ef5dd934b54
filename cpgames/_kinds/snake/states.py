"""Snake's states, for the engine of layers."""

from functools import lru_cache

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._base.run import Run
from cpgames._kinds.shared.planning.distances import nearby, walking_distances
from cpgames._kinds.snake.document import Game
from cpgames._methods.layers.plans import Step

State = tuple[tuple[int, ...], int]
"""The body from head to tail, and the apples left as a bit set."""

_MOST_APPLES_ORDERED = 10  # the best order of n apples costs n^2 2^n steps to find
_REMEMBERED = 200_000
_ASTRONOMICAL = 10**18


class Snakes:
    """The need of a state is the shortest walk through the apples left, if there were no body."""

    states_recur = True

    def __init__(self, game: Game, run: Run) -> None:
        budget = run.budget
        if len(game.apples) * len(game.rooms.rooms) * 100 > run.memory_limit // 2:
            raise Declined("the distances from every apple would not fit in memory")
        self._exits, self._apples, self._budget = game.rooms.exits, game.apples, budget
        self._bit = {apple: 1 << number for number, apple in enumerate(game.apples)}
        self._distance = [walking_distances(game.rooms, apple, budget) for apple in game.apples]
        remembered = min(_REMEMBERED, run.memory_limit // 2000)
        self._need = lru_cache(max(remembered, 2**14))(self._walk_through)
        self._tree = lru_cache(remembered)(self._spanning_tree)
        self._ordered = len(game.apples) <= _MOST_APPLES_ORDERED
        self.state_bytes = 60 + 8 * (len(game.body) + len(game.apples))
        head, everything = game.body[0], (1 << len(game.apples)) - 1
        self.start = (game.body, everything)
        in_reach = all(head in distance for distance in self._distance)
        self.start_need = self._need(head, everything) if in_reach else None

    def steps(self, state: State) -> list[Step[State]]:
        body, left = state
        moved = body[:-1]
        solid = body if len(body) == 2 else moved
        steps: list[Step[State]] = []
        for side, room in self._exits[body[0]].items():
            if room not in solid:
                bit = self._bit.get(room, 0) & left
                rest = left ^ bit
                steps.append((side, ((room, *(body if bit else moved)), rest), self._need(room, rest)))
        return steps

    def _walk_through(self, head: int, left: int) -> int:
        if not left:
            return 0
        distance, apples = self._distance, self._apples
        numbers = [number for number in range(len(apples)) if left >> number & 1]
        if self._ordered:
            return min([distance[n][head] + self._need(apples[n], left ^ 1 << n) for n in numbers])
        return min([distance[n][head] for n in numbers]) + self._tree(left)

    def _spanning_tree(self, left: int) -> int:
        """The weight of a lightest tree on these apples, by Prim's algorithm. A walk through them is a tree."""
        first, *others = (number for number in range(len(self._apples)) if left >> number & 1)
        gaps = {number: self._distance[first][self._apples[number]] for number in others}
        weight = 0
        while gaps:
            self._budget.check()
            nearest = min(gaps, key=gaps.__getitem__)
            weight += gaps.pop(nearest)
            distance = self._distance[nearest]
            gaps = {number: min(gap, distance[self._apples[number]]) for number, gap in gaps.items()}
        return weight


def space_of(game: Game, moves: int | None, run: Run) -> Snakes:
    if moves is not None:
        game = game._replace(rooms=nearby(game.rooms, game.start, moves, game.apples, run.budget))
    return Snakes(game, run)


def enough_moves(game: Game, budget: Budget) -> int:
    """Between two apples, a shortest plan never lays the body the same way twice."""
    reach = walking_distances(game.rooms, game.body[0], budget)
    if any(apple not in reach for apple in game.apples):
        return 0
    most_neighbours = max(len(set(game.rooms.exits[room].values()) - {room}) for room in reach)
    bodies, total = len(reach), 0
    for length in range(1, len(game.body) + len(game.apples)):
        total += bodies if length >= len(game.body) else 0
        bodies = min(bodies * min(most_neighbours - (length > 1), len(reach) - length), _ASTRONOMICAL)
    return total
