"""The Markov chain of a race between two policies, and what each of its rolls counts as."""

import numpy as np

from cpgames._base.budget import Budget
from cpgames._kinds.race.document import RaceDocument
from cpgames._kinds.race.track import NO_LANE, Track
from cpgames._race.graph import NOBODY, explore
from cpgames._race.inputs import Events, Policies, RaceRoll
from cpgames._race.offers import Array, OfferTable
from cpgames._race.optimal import best_rolls
from cpgames._race.results import Landings

_ROLLS_AT_ONCE = 10_000


class Chain:
    """A state that is `over`, by a win or a jam, has no rolls."""

    def __init__(self, document: RaceDocument, policies: Policies, budget: Budget) -> None:
        self.track = Track(document.track, document.laps, document.catch_up)
        self._table = table = OfferTable(self.track, min(at for _, at in document.start), budget)
        graph = explore(table, document.start, policies, budget)
        self.states, self.level, self.start, self.rolls = graph
        self.size = len(self.level)
        first, second = table.progress[self.states.first], table.progress[self.states.second]
        self.won = [first == self.track.goal, second == self.track.goal]
        self._lead = first - second
        deficit = min(document.deficit, self.track.goal + 1)
        self.far_behind = [self._lead <= -deficit, self._lead >= deficit]
        """For each player, the states from which a win is a comeback."""
        if "optimal" in policies:
            self.rolls = best_rolls(graph, self.won[0], [policy == "optimal" for policy in policies], budget)
        del graph
        budget.check()
        self.jammed = self._jams()
        self.over = self.won[0] | self.won[1] | self.jammed
        if self.jammed.any():
            self.rolls = self.rolls.only(~self.jammed[self.rolls.source], budget)

    def _jams(self) -> Array:
        source, target = self.rolls.source, self.rolls.target
        still = self.level[source] == self.level[target]
        free: Array = self.won[0] | self.won[1]
        free[source[~still]] = True
        source, target = source[still], target[still]
        while (freed := source[free[target] & ~free[source]]).size:
            free[freed] = True
        return ~free

    def counted(self, name: str) -> Array:
        """The rolls that add one to a count."""
        rolls = self.rolls
        flags: Array
        if name == "turns":
            flags = ~rolls.again | self.over[rolls.target]
        elif name == "lead_changes":
            before = self.states.leader[rolls.source]
            flags = (before != NOBODY) & (before != self.states.leader[rolls.target])
        elif name == "overtakes":
            side = np.sign(self._lead).astype(np.int8)
            flags = side[rolls.source] * side[rolls.target] < 0
        else:
            assert name == "blocks"
            flags = rolls.blocked
        return flags

    def happenings(self, events: Events, budget: Budget) -> dict[str, Array]:
        """The rolls that are each of a user's events. A function is asked about each roll, not each game."""
        found = {name: np.zeros(len(self.rolls.die), bool) for name in events}
        for first in range(0, len(self.rolls.die) if events else 0, _ROLLS_AT_ONCE):
            budget.report(f"events: {first:,} of {len(self.rolls.die):,} rolls")
            for number, roll in enumerate(self.described(slice(first, first + _ROLLS_AT_ONCE)), first):
                budget.check()
                for name, event in events.items():
                    found[name][number] = bool(event(roll))
        return found

    def described(self, which: Array | slice) -> list[RaceRoll]:
        rolls, places = self.rolls, self._table.positions
        source = rolls.source[which]
        mover = self.states.mover[source]
        columns = (
            *(
                mover,
                rolls.die[which],
                self._car(source, mover),
                rolls.stop[which],
                self._car(source, 1 - mover),
            ),
            *(rolls.again[which], rolls.blocked[which]),
        )
        return [
            RaceRoll(player, die, places[before], places[after], places[other], again, blocked)
            for player, die, before, after, other, again, blocked in zip(
                *(c.tolist() for c in columns), strict=True
            )
        ]

    def _car(self, states: Array, player: Array) -> Array:
        return np.where(player, self.states.second[states], self.states.first[states])

    def landed_on(self) -> Array:
        """For each roll, the position that it moves the car to. A car that stays gets the goal's number."""
        source, stop = self.rolls.source, self.rolls.stop
        return np.where(
            stop == self._car(source, self.states.mover[source]), len(self._table.positions) - 1, stop
        )

    def landings(self, by_position: Array) -> Landings:
        """Numbers by position as numbers by lane and column, leaving out the goal."""
        squares = np.zeros((2, self.track.width))
        for (lane, progress), number in zip(self._table.positions[:-1], by_position.tolist(), strict=False):
            squares[slice(None) if lane == NO_LANE else lane, progress % self.track.width] += number
        return tuple(map(tuple, squares.tolist()))
