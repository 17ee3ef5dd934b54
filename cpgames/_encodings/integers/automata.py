"""The values that an automaton can read at each place, found with sets of states as bits."""

from collections import defaultdict
from collections.abc import Sequence

from cpgames._model.domains import Domain, contains, domain_with
from cpgames._model.integers import Automaton

Shifts = list[tuple[int, int]]
"""Moves that go equally far: the set of states that they leave, and that distance, counted from `back`."""


class Reader:
    def __init__(self, automaton: Automaton) -> None:
        following, order, place = automaton.following(), [0], {0: 0}
        self._leaving: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for here, state in enumerate(order):  # in this order, a chain of states has few distances
            for value, after in following.get(state, ()):
                if after not in place:
                    place[after] = len(order)
                    order.append(after)
                self._leaving[value][place[after] - here] |= 1 << here
        self._back = -min((distance for each in self._leaving.values() for distance in each), default=0)
        self._back = max(0, self._back)
        self._accepting = sum({1 << place[state] for state in automaton.accepting if state in place})
        self._known: dict[Domain, list[tuple[int, Shifts]]] = {}

    def narrowed(self, domains: Sequence[Domain]) -> list[tuple[int, Domain]]:
        """The places that lose a value, each with what is left. A place may be left with nothing."""
        known, back, states, passed = self._known, self._back, 1, []
        for domain in domains:
            readable = known.get(domain) or self._readable(domain)
            passed.append((states, readable))
            reached = 0
            for _, shifts in readable:
                for leaving, distance in shifts:
                    reached |= (states & leaving) << distance
            states = reached >> back
        alive, lost = states & self._accepting, []
        for place in range(len(domains) - 1, -1, -1):
            (states, readable), alive, before, values = passed[place], alive << back, 0, []
            for value, shifts in readable:
                useful = 0
                for leaving, distance in shifts:
                    useful |= alive >> distance & leaving
                if useful := useful & states:
                    before |= useful
                    values.append(value)
            if len(values) < len(readable):
                lost.append((place, ((values[0], values[0]),) if len(values) == 1 else domain_with(values)))
            alive = before
        return lost

    def _readable(self, domain: Domain) -> list[tuple[int, Shifts]]:
        self._known[domain] = [
            (value, [(leaving, distance + self._back) for distance, leaving in moves.items()])
            for value, moves in self._leaving.items()
            if contains(domain, value)
        ]
        return self._known[domain]
