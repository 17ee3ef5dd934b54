"""A game's states, and the plans that are wanted in it."""

from collections.abc import Hashable, Iterable
from typing import Any, Generic, Protocol, TypeVar

State = TypeVar("State", bound=Hashable)
Move = Any
"""Whatever a kind uses to spell one move."""
Step = tuple[Move, State, int]
"""A move, the state that it leads to, and that state's need."""

BYTES_A_STATE = 400  # its tuple, and its entries in a dict and a heap


class Space(Protocol[State]):
    """A one-player game. The need of a state is a lower bound on its moves to the goal, and 0 only at it."""

    start: State
    start_need: int | None
    """None if the goal is plainly out of reach."""
    state_bytes: int
    """What a state takes beyond a small tuple."""
    states_recur: bool
    """False if a state's need is exactly the moves left to the horizon, so that it belongs to one time."""

    def steps(self, state: State) -> list[Step[State]]:
        """The legal moves from a state short of the goal. Hopeless ones may be left out."""


class Plans(Generic[State]):
    """The ways to the goal in at most `horizon` moves that make each `forced` move at its time."""

    def __init__(
        self, space: Space[State], horizon: int, memory_limit: int, forced: Iterable[tuple[int, Move]] = ()
    ) -> None:
        self.space, self.horizon = space, horizon
        self._forced: dict[int, set[Move]] = {}
        for time, move in forced:
            self._forced.setdefault(time, set()).add(move)
        self.free_from = max(self._forced, default=-1) + 1
        """From this time on no move is forced, and a plan may end."""
        self.capacity = max(1, memory_limit // 2 // (BYTES_A_STATE + space.state_bytes))
        """How many states fit in memory. The other half is for the space's own tables."""

    def first(self) -> list[Step[State]]:
        """The start, as a step that spells nothing; or nothing, if it is hopeless."""
        need = self.space.start_need
        return [] if need is None else self.allowed([("", self.space.start, need)], -1)

    def allowed(self, steps: list[Step[State]], time: int) -> list[Step[State]]:
        """Those of `steps` that can be made after `time` moves."""
        left = self.horizon - time
        if time >= self.free_from:
            return [step for step in steps if step[2] < left] if self.space.states_recur else steps
        least, forced = time + 1 < self.free_from, self._forced.get(time)
        return [step for step in steps if least <= step[2] < left and forced in (None, {step[0]})]
