"""An automaton over literals."""

from collections.abc import Mapping, Sequence

from cpgames._base.budget import Budget
from cpgames._model.constraints import Arc, Clause, Transitions
from cpgames._model.integers import Automaton


def unrolled(
    automaton: Automaton, columns: Sequence[Mapping[int, int]], budget: Budget
) -> Transitions | Clause:
    """`columns` have each symbol's literal for each of its values. An empty clause, if nothing is accepted."""
    following, states = automaton.following(), {0: 0}
    layers: list[list[Arc]] = []
    for column in columns:
        budget.check()
        reached: dict[int, int] = {}
        layers.append(
            [
                (number, reached.setdefault(after, len(reached)), column[value])
                for state, number in states.items()
                for value, after in following.get(state, ())
                if value in column
            ]
        )
        states = reached
    alive = {states[state] for state in automaton.accepting if state in states}
    for layer in reversed(layers):
        layer[:] = [arc for arc in layer if arc[1] in alive]
        alive = {tail for tail, _, _ in layer}
    if not alive:
        return Clause(())
    return Transitions(tuple(tuple(column.values()) for column in columns), tuple(map(tuple, layers)))
