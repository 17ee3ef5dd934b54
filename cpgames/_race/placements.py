"""The valid sets of candidate arrows. A track is valid column by column, so the sets are built that way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, product
from random import Random
from typing import Any

from cpgames._base.errors import InputError
from cpgames._base.run import whole_number
from cpgames._kinds.race.document import RaceDocument, column_fault
from cpgames._kinds.race.track import ARROWS, NO_LANE
from cpgames._race.results import Arrow

Arrows = tuple[Arrow, ...]
"""In the order of columns, and then lanes."""

_SYMBOLS = tuple(".>v^=F")


def every_arrow(rows: tuple[str, str]) -> list[Arrow]:
    """Each arrow that its lane takes, on each plain square."""
    return [
        (lane, column, symbol)
        for lane, row in enumerate(rows)
        for column, present in enumerate(row)
        if present == "."
        for symbol in (">", "v^"[lane])
    ]


def checked_candidates(candidates: Any, width: int) -> list[Arrow]:
    if not isinstance(candidates, Iterable) or isinstance(candidates, str):
        raise InputError(f"candidates: expected a list of [lane, column, symbol], got {candidates!r}")
    arrows = []
    for number, candidate in enumerate(candidates):
        field = f"candidates[{number}]"
        if not isinstance(candidate, list | tuple) or len(candidate) != 3:
            raise InputError(f"{field}: expected [lane, column, symbol], got {candidate!r}")
        lane, column = (whole_number(each, field) for each in candidate[:2])
        if lane not in (0, 1):
            raise InputError(f"{field}: the lane is 0 or 1, not {lane}")
        if not 0 <= column < width:
            raise InputError(f"{field}: column {column} is outside 0..{width - 1}")
        if candidate[2] not in _SYMBOLS:
            raise InputError(f"{field}: the symbol is one of {' '.join(_SYMBOLS)}, not {candidate[2]!r}")
        arrows.append((lane, column, candidate[2]))
    return list(dict.fromkeys(arrows))


class Placements:
    """Every set of at most so many candidates that leaves a valid track, on which the cars can still start."""

    def __init__(self, document: RaceDocument, candidates: list[Arrow], at_most: int) -> None:
        self._document = document
        self._at_most = min(at_most, len(candidates))
        by_column = defaultdict(list)
        for arrow in sorted(candidates, key=lambda arrow: (arrow[1], arrow)):
            by_column[arrow[1]].append(arrow)
        self._columns: list[list[Arrows]] = []
        """For each column that can change, the ways in which it can."""
        for arrows in by_column.values():
            pairs = [(upper, lower) for upper, lower in combinations(arrows, 2) if upper[0] != lower[0]]
            ways = [way for way in (*zip(arrows), *pairs) if len(way) <= at_most and self._is_valid(way)]
            self._columns += [ways] if ways else []

    def _is_valid(self, way: Arrows) -> bool:
        column = way[0][1]
        symbols = [row[column] for row in self.written(way)]
        for lane, progress in self._document.start:
            starts_here = progress and progress % len(self._document.track[0]) == column
            if starts_here and (symbols[lane] in ARROWS or (symbols[lane] == "=") != (lane == NO_LANE)):
                return False
        return column_fault(column, *symbols) is None

    def written(self, arrows: Arrows) -> tuple[str, str]:
        rows = list(self._document.track)
        for lane, column, symbol in arrows:
            rows[lane] = rows[lane][:column] + symbol + rows[lane][column + 1 :]
        return rows[0], rows[1]

    def count(self) -> int:
        by_size = [1]
        for ways in self._columns:
            grown = [*by_size, 0, 0]
            for way, (size, sets) in product(ways, enumerate(by_size)):
                grown[size + len(way)] += sets
            by_size = grown[: self._at_most + 1]
        return sum(by_size)

    def __iter__(self) -> Iterator[Arrows]:
        """Those that change the fewest columns first."""
        for changed in range(self._at_most + 1):
            for columns in combinations(self._columns, changed):
                for ways in product(*columns):
                    if sum(map(len, ways)) <= self._at_most:
                        yield tuple(chain.from_iterable(ways))

    def neighbour(self, arrows: Arrows, rng: Random) -> Arrows:
        """Rewrite or clear a random column, and clear others as needed to stay within the size."""
        ways: dict[int, Arrows] = defaultdict(tuple)
        for arrow in arrows:
            ways[arrow[1]] += (arrow,)
        new = () if ways and rng.random() < 0.1 else rng.choice(rng.choice(self._columns))
        ways.pop(new[0][1] if new else rng.choice(list(ways)), None)
        while len(new) + sum(map(len, ways.values())) > self._at_most:
            del ways[rng.choice(list(ways))]
        return tuple(sorted(chain(new, *ways.values()), key=lambda arrow: (arrow[1], arrow)))
