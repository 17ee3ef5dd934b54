"""What the analysis of a race returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from cpgames._interface.puzzle import AnyPuzzle
from cpgames._queries.results import Result

Value = TypeVar("Value", covariant=True)
Landings = tuple[tuple[float, ...], ...]
Arrow = tuple[int, int, str]
"""Lane, column and symbol."""


class Named(Mapping[str, Value]):
    """A read-only mapping that, unlike `MappingProxyType`, can be hashed and pickled."""

    def __init__(self, content: Mapping[str, Value] | None = None) -> None:
        self._content = dict(content or {})

    def __getitem__(self, name: str) -> Value:
        return self._content[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._content)

    def __len__(self) -> int:
        return len(self._content)

    def __hash__(self) -> int:
        return hash(frozenset(self._content.items()))

    def __repr__(self) -> str:
        return repr(self._content)


@dataclass(frozen=True)
class AnalyseResult(Result):
    """Chances, and expected numbers in one game. All are None if the time ran out."""

    status: Literal["exact", "unknown"]
    policies: tuple[str, str]
    first_wins: float | None = None
    second_wins: float | None = None
    jam: float | None = None
    """The chance that the cars block each other for good, so that nobody wins."""
    comeback: float | None = None
    turns: float | None = None
    lead_changes: float | None = None
    blocks: float | None = None
    overtakes: float | None = None
    events: Mapping[str, float] = field(default_factory=Named)
    distributions: Mapping[str, tuple[float, ...]] = field(default_factory=Named, repr=False)
    """If asked for: the chance of 0, 1, 2, ... `turns`, and of so many `lead_changes`."""
    landings: Landings = field(default=(), repr=False)
    """By lane and column, the moves that end there. A single-lane square has its number in both lanes."""
    states: int = 0


@dataclass(frozen=True)
class Estimate(Result):
    """A sample's mean, and its 95% confidence interval. One game gives a count no interval."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class SimulateResult(Result):
    """The figures of `AnalyseResult`, as estimates. All are None if no game was finished."""

    status: Literal["complete", "partial"]
    games: int
    """How many were played: fewer than asked for, if the time ran out."""
    seed: int
    policies: tuple[str, str]
    first_wins: Estimate | None = None
    second_wins: Estimate | None = None
    jam: Estimate | None = None
    comeback: Estimate | None = None
    turns: Estimate | None = None
    lead_changes: Estimate | None = None
    blocks: Estimate | None = None
    overtakes: Estimate | None = None
    events: Mapping[str, Estimate] = field(default_factory=Named)
    distributions: Mapping[str, tuple[float, ...]] = field(default_factory=Named, repr=False)
    """For each count and event, the share of games that had 0, 1, 2, ... of it."""
    landings: Landings = field(default=(), repr=False)
    story: tuple[str, ...] = field(default=(), repr=False)
    """The first game, roll by roll."""


@dataclass(frozen=True)
class Variant(Result):
    label: str
    puzzle: AnyPuzzle
    analysis: AnalyseResult


@dataclass(frozen=True)
class DesignResult(Result):
    status: Literal["best", "feasible", "unknown"]
    """Best: every choice was tried. Feasible: the best of those tried. Unknown: none was tried in time."""
    method: Literal["exhaustive", "local search"]
    arrows: tuple[Arrow, ...]
    statistic: str
    value: float | None
    choices: int
    """How many valid sets there are, the empty one included."""
    tried: int
    puzzle: AnyPuzzle | None
    """The game with the arrows written in."""
