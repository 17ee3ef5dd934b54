"""How a state is packed into an integer, and what deciding an edge does to it.

Each frontier vertex has a slot, and each slot a field of bits: 0 while the vertex has no edge, 1 + its own
slot once it has two, and otherwise 1 + the slot of the other end of its strand. So the effect of an edge
depends on two fields alone, and is an exclusive or that can be worked out once for each pair of values.
"""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.frontier.graph import CycleCount

WIDEST = 127
_EDGES_IN_A_STEP = 3
_EDGES_IN_A_STAGE = 4  # bounds how many successors a state has before they are merged


class End(NamedTuple):
    """One end of an edge, just after the edge is decided."""

    slot: int
    fewest: int  # the vertex must still lack at least this many edges (its forced ones),
    most: int  # and at most this many; with 0 it leaves the frontier
    new: bool  # this is its first edge


class Decision(NamedTuple):
    a: End
    b: End
    forced: bool


class Step(NamedTuple):
    """A few edges that read no more than two fields. A lattice's rows repeat the same steps."""

    slots: tuple[int, ...]
    decisions: tuple[Decision, ...]


class Stage(NamedTuple):
    """Steps after which equal states are merged."""

    steps: tuple[Step, ...]
    position: int  # of its vertex in the order
    closing: int | None  # the state that the first edge turns into a whole cycle


class Layout:
    """Where the fields lie. None straddles two 64-bit words."""

    def __init__(self, width: int) -> None:
        self.bits = width.bit_length()
        self.field = (1 << self.bits) - 1
        in_word = 64 // self.bits
        self.shifts = [64 * (slot // in_word) + self.bits * (slot % in_word) for slot in range(width)]
        self.words = self.shifts[-1] // 64 + 1

    def changes(self, step: Step, pattern: int) -> list[int]:
        """What to xor into a state to get each of its successors, given only the fields that `step` reads."""
        states = [pattern]
        for decision in step.decisions:
            states = [after for state in states for after in self._decide(decision, state)]
        return [state ^ pattern for state in states]

    def _decide(self, decision: Decision, state: int) -> list[int]:
        (a, a_fewest, a_most, a_new), (b, b_fewest, b_most, b_new), forced = decision
        shifts = self.shifts
        at_a = 0 if a_new else state >> shifts[a] & self.field
        at_b = 0 if b_new else state >> shifts[b] & self.field
        a_lacks = 2 if not at_a else at_a != a + 1
        b_lacks = 2 if not at_b else at_b != b + 1
        cleared = state ^ at_a << shifts[a] ^ at_b << shifts[b]
        after = []
        if not forced and a_fewest <= a_lacks <= a_most and b_fewest <= b_lacks <= b_most:
            after.append(
                cleared ^ (at_a if a_most else 0) << shifts[a] ^ (at_b if b_most else 0) << shifts[b]
            )
        if a_fewest < a_lacks <= a_most + 1 and b_fewest < b_lacks <= b_most + 1 and at_a != b + 1:
            # The two far ends of the joined strand now name each other.
            far_a, far_b = at_a - 1 if at_a else a, at_b - 1 if at_b else b
            joined = cleared ^ (far_b + 1) << shifts[far_a] ^ (far_a + 1) << shifts[far_b]
            if at_a:
                joined ^= (a + 1) << shifts[far_a] ^ (a + 1 if a_most else 0) << shifts[a]
            if at_b:
                joined ^= (b + 1) << shifts[far_b] ^ (b + 1 if b_most else 0) << shifts[b]
            after.append(joined)
        return after


class Plan(NamedTuple):
    layout: Layout
    stages: Sequence[Stage]


def plan(graph: CycleCount, order: Sequence[int], budget: Budget) -> Plan:
    """Decide each vertex's remaining edges in turn. Raises `Declined` if the frontier is too wide."""
    turns = _turns(graph, [*order, *graph.hubs], budget)
    layout = Layout(1 + max(end.slot for turn in turns for a, b, _ in turn for end in (a, b)))
    unseen = len(graph.links)
    full = 0  # the state in which every frontier vertex has both its edges
    stages = []
    for position, turn in enumerate(turns):
        budget.check()
        steps: list[Step] = []
        closing = None
        for decision in turn:
            a, b, _ = decision
            # Once every vertex has been seen, any edge may be the last, so it must begin a stage.
            may_close = not unseen and not a.fewest and not b.fewest
            edges = sum(len(step.decisions) for step in steps)
            if steps and (may_close or edges == _EDGES_IN_A_STAGE or (len(steps) > 1 and not b.new)):
                stages.append(Stage(tuple(steps), position, closing))
                steps, closing = [], None
            if may_close:
                swap = (a.slot + 1) ^ (b.slot + 1)
                closing = full ^ swap << layout.shifts[a.slot] ^ swap << layout.shifts[b.slot]
            if steps and b.new and len(steps[-1].decisions) < _EDGES_IN_A_STEP:
                steps[-1] = Step(steps[-1].slots, (*steps[-1].decisions, decision))
            else:
                steps.append(Step(tuple(end.slot for end in (a, b) if not end.new), (decision,)))
            for end in (a, b):
                unseen -= end.new
                if end.new or not end.most:
                    full ^= (end.slot + 1) << layout.shifts[end.slot]
        if steps:
            stages.append(Stage(tuple(steps), position, closing))
    return Plan(layout, stages)


def _turns(graph: CycleCount, order: Sequence[int], budget: Budget) -> list[list[Decision]]:
    """For each vertex, its edges to later ones."""
    position = {v: place for place, v in enumerate(order)}
    left = {v: len(near) for v, near in graph.links.items()}
    forced_left = {v: sum(near.values()) for v, near in graph.links.items()}
    slots: dict[int, int] = {}
    free = list(range(WIDEST))

    def end(v: int, forced: bool, vacated: int | None = None) -> End:
        new = v not in slots
        if new and vacated is None and not free:
            raise Declined(f"the narrowest frontier found has more than {WIDEST} vertices")
        if new:
            slots[v] = heapq.heappop(free) if vacated is None else vacated
        left[v] -= 1
        forced_left[v] -= forced
        return End(slots[v], forced_left[v], min(2, left[v]), new)

    turns = []
    for v in order:
        budget.check()
        later = [u for u in graph.links[v] if position[u] > position[v]]
        later.sort(key=lambda u: (u not in slots, u not in graph.hubs, position[u]))
        turn = []
        for u in later:
            forced = graph.links[v][u]
            a = end(v, forced)
            # A new vertex takes over the slot of one that leaves, so a lattice's rows all use the same slots.
            b = end(u, forced, None if a.most else a.slot)
            turn.append(Decision(a, b, forced))
            if not a.most and not b.new:
                heapq.heappush(free, a.slot)
            if not b.most:
                heapq.heappush(free, b.slot)
        turns.append(turn)
    return turns
