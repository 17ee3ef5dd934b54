"""A layer is every state at one point of the sweep, each with the number of ways to reach it."""

import heapq
from typing import Protocol

from cpgames._base.budget import Budget
from cpgames._methods.frontier.checks import Check
from cpgames._methods.frontier.steps import Layout, Stage, Step

_BYTES_A_STATE = 500  # in a dictionary, with its successors


class Layer(Protocol):
    whole: bool  # no state was dropped on the way here

    def __len__(self) -> int: ...

    def ways(self, state: int) -> int:
        """The number of ways to reach `state`."""

    def after(self, stage: Stage, budget: Budget) -> "Layer":
        """The next layer, less any states that memory cannot hold. This one is used up."""


class SmallLayer:
    """A layer in a dictionary, for sweeps that end sooner than numpy would load."""

    def __init__(self, layout: Layout, memory_limit: int) -> None:
        self.layout = layout
        self.memory_limit = memory_limit
        self.states = {0: 1}
        self.whole = True
        self._tables: dict[Step | Check, dict[int, list[int]]] = {}

    def __len__(self) -> int:
        return len(self.states)

    def ways(self, state: int) -> int:
        return self.states.get(state, 0)

    def after(self, stage: Stage, budget: Budget) -> "SmallLayer":
        for step in stage.steps:
            self.states = self._step(step)
        if len(self) > (most := self.memory_limit // _BYTES_A_STATE):
            likeliest = heapq.nlargest(most, self.states, key=self.states.__getitem__)
            self.states, self.whole = {state: self.states[state] for state in likeliest}, False
        return self

    def _step(self, step: Step | Check) -> dict[int, int]:
        if len(self._tables) > 256:
            self._tables.clear()
        table = self._tables.setdefault(step, {})
        read = sum((1 << bits) - 1 << shift for shift, bits in self.layout.reads(step))
        after: dict[int, int] = {}
        for state, ways in self.states.items():
            try:
                changes = table[state & read]
            except KeyError:
                changes = table[state & read] = self.layout.changes(step, state & read)
            for change in changes:
                successor = state ^ change
                if successor in after:
                    after[successor] += ways
                else:
                    after[successor] = ways
        return after
