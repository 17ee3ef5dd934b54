"""Simon's states, for the engine of layers. The first member of each is the number of moves left."""

from cpgames._base.errors import Declined
from cpgames._base.run import Run
from cpgames._kinds.simon.document import Game
from cpgames._methods.layers.plans import Step

Place = tuple[int, int]
Trail = tuple[int, int, int]


class FreeWalks:
    """With revisits, only the present room matters."""

    state_bytes, states_recur = 0, False

    def __init__(self, game: Game) -> None:
        self._game = game
        self.start = (len(game.sequence), game.start)
        self.start_need: int | None = len(game.sequence)

    def steps(self, state: Place) -> list[Step[Place]]:
        left, room = state
        colours, wanted = self._game.colours, self._game.sequence[-left]
        doors = self._game.rooms.exits[room].items()
        return [(side, (left - 1, other), left - 1) for side, other in doors if colours[other] == wanted]


class SelfAvoidingWalks:
    """A state also holds the unvisited rooms that the rest of the sequence could use, as a bit set.

    Forgetting all other rooms is what lets different walks meet in one state.
    """

    states_recur = False

    def __init__(self, game: Game, run: Run) -> None:
        exits, length = game.rooms.exits, len(game.sequence)
        layers, number, entries = [[game.start]], {game.start: 0}, 0
        for colour in game.sequence:
            run.budget.check()
            near = (other for room in layers[-1] for other in exits[room].values())
            layers.append([other for other in dict.fromkeys(near) if game.colours[other] == colour])
            for room in layers[-1]:
                number.setdefault(room, len(number))
            entries += len(layers[-1])
            if entries * (100 + len(number) // 7) > run.memory_limit // 2:
                raise Declined("its table of rooms and steps would not fit in memory")
        self.state_bytes = len(number) // 7
        self._doors = [
            [
                (side, number[other])
                for side, other in exits[room].items()
                if other in number and other != room
            ]
            for room in number
        ]
        self._near = [sum({1 << other for _, other in doors}) for doors in self._doors]
        # With so many moves left: the rooms from which the sequence can be finished, and all that that may use.
        self._ahead = [{number[room]: 0 for room in layers[-1]}]
        for layer in reversed(layers[:-1]):
            run.budget.check()
            later, ahead = self._ahead[-1], {}
            for room in map(number.__getitem__, layer):
                usable = 0
                for _, other in self._doors[room]:
                    if other in later:
                        usable |= later[other] | 1 << other
                if usable:
                    ahead[room] = usable & ~(1 << room)
            self._ahead.append(ahead)
        self.start = (length, 0, self._ahead[length].get(0, 0))
        self.start_need = length if 0 in self._ahead[length] else None

    def steps(self, state: Trail) -> list[Step[Trail]]:
        left, room, free = state
        left -= 1
        ahead = self._ahead[left]
        steps: list[Step[Trail]] = []
        for side, other in self._doors[room]:
            if other in ahead and free >> other & 1:
                rest = free & ahead[other]
                if rest.bit_count() < left + left // 4:  # with few rooms to spare, a flood fill pays
                    rest, longest = self._flood(other, rest)
                    if longest < left:
                        continue
                steps.append((side, (left, other, rest), left))
        return steps

    def _flood(self, room: int, free: int) -> tuple[int, int]:
        """The free rooms in reach, and a bound on the longest walk: it can use only one dead end."""
        near, passable = self._near, free | 1 << room
        reached = pending = near[room] & free
        dead_ends = 0
        while pending:
            last = pending.bit_length() - 1
            ways = near[last] & passable
            dead_ends += not ways & (ways - 1)
            fresh = ways & free & ~reached
            reached |= fresh
            pending ^= fresh | 1 << last
        return reached, reached.bit_count() - max(0, dead_ends - 1)


def space_of(game: Game, moves: int | None, run: Run) -> FreeWalks | SelfAvoidingWalks:
    return FreeWalks(game) if game.revisit else SelfAvoidingWalks(game, run)
