"""The number of solutions of every City Maze set-up on a board.

A route does not depend on where it is meant to end, so the routes from each start are listed once and then
grouped by the destinations that they would serve. Two colours meet only in their cells and pieces.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._kinds.citymaze.search_network import CRASH, Network

FAMILIES = ("one-destination", "two-destinations", "two-colours")
TOTALS = ("setups", "solvable", "unique", "solutions")

MOST_CELLS = 144
MOST_CELLS_FOR_TWO_COLOURS = 100
MOST_NODES = 40_000_000
MOST_PAIRS = 40_000_000_000
_PAIRS_AT_ONCE = 1 << 18

Counts = NDArray[np.int64]
Masks = NDArray[np.uint64]  # sets of cells, each a row of machine words


@dataclass(frozen=True)
class Batch:
    """The set-ups that share their first route's colour and start."""

    colour: str
    start: int
    setups: int
    # The solutions of each set-up, indexed by [destination], by [lower, higher destination], or by
    # [red destination, place of the blue start in `Census.starts`, blue destination].
    counts: Counts

    def totals(self) -> dict[str, int]:
        found = self.counts[self.counts > 0]
        return dict(
            zip(TOTALS, (self.setups, len(found), int((found == 1).sum()), int(found.sum())), strict=True)
        )


@dataclass(frozen=True)
class _Routes:
    """The ways from one start to one destination. Each array has an entry for each."""

    end: NDArray[np.intp]
    covered: Masks  # by the start, the arrows and the destination
    passed: Masks  # the cells on the way where another destination could stand
    laid: NDArray[np.intp]  # the sides used, as a place in `Census.collections`


def _apart(these: Masks, those: Masks) -> NDArray[np.bool_]:
    """For each pair of sets, whether they share no cell."""
    shared = these[:, None, 0] & those[:, 0]
    for word in range(1, these.shape[1]):
        shared |= these[:, None, word] & those[:, word]
    apart: NDArray[np.bool_] = shared == 0
    return apart


class Census:
    def __init__(self, network: Network, budget: Budget) -> None:
        self.size = network.rows * network.cols
        if self.size > MOST_CELLS:
            raise Declined(f"the board has more than {MOST_CELLS} cells")
        self.network = network
        self.budget = budget
        self.starts = network.starts()
        self.collections: dict[int, int] = {}
        self._moves = {colour: network.moves(colour, network.crossroads) for colour in ("red", "blue")}

    def _masks(self, sets: Iterable[int]) -> Masks:
        words = (self.size + 63) // 64
        packed = b"".join([cells.to_bytes(8 * words, "little") for cells in sets])
        return np.frombuffer(packed, "<u8").reshape(-1, words)

    def _routes(self, colour: str, start: int) -> _Routes:
        network, moves, collections = self.network, self._moves[colour], self.collections
        onward, crossroads = network.onward, network.crossroads
        allows, unit = network.stock.allows, network.stock.unit
        found: list[tuple[int, int, int, int]] = []
        stack = [(start, 0, 0, network.under_start(start), 0)]
        nodes, most = 0, MOST_NODES // (2 * len(self.starts))
        while stack:
            if not nodes & 4095:
                self.budget.check()
                if nodes > most:
                    raise Declined("the board has too many routes to list")
            nodes += 1
            state, visited, entered, covered, laid = stack.pop()
            while state != CRASH and not visited >> state & 1:
                visited |= 1 << state
                for body, side, beyond in moves[state]:
                    if not body & covered and allows(more := laid + unit[side]):
                        stack.append((beyond, visited, entered, covered | body, more))
                cell = 1 << (state >> 2)
                if cell & crossroads and not cell & (entered | covered):
                    sides = collections.setdefault(laid, len(collections))
                    found.append((state >> 2, covered | cell, entered & ~covered, sides))
                    entered |= cell
                state = onward[state]
        end, covers, passed, used = zip(*found, strict=True) if found else ((),) * 4
        return _Routes(
            np.array(end, np.intp), self._masks(covers), self._masks(passed), np.array(used, np.intp)
        )

    def batches(self, family: str) -> Iterator[Batch]:
        if family == "two-colours":
            return self.two_colours()
        return self.one_colour(1 if family == "one-destination" else 2)

    def one_colour(self, destinations: int) -> Iterator[Batch]:
        """Red routes and blue routes with one destination, or with two."""
        spots = self.network.crossroads.bit_count() - 2
        for start in self.starts:
            for colour in ("red", "blue"):
                routes = self._routes(colour, start)
                if destinations == 1:
                    yield Batch(colour, start, spots, np.bincount(routes.end, minlength=self.size))
                    continue
                route, earlier = np.nonzero(np.unpackbits(routes.passed.view(np.uint8), 1, bitorder="little"))
                last = routes.end[route]
                pair = np.minimum(earlier, last) * self.size + np.maximum(earlier, last)
                counts = np.bincount(pair, minlength=self.size**2).reshape(self.size, self.size)
                yield Batch(colour, start, spots * (spots - 1) // 2, counts)

    def two_colours(self) -> Iterator[Batch]:
        """A red and a blue route, with one destination each."""
        network = self.network
        if self.size > MOST_CELLS_FOR_TWO_COLOURS:
            raise Declined(f"the board has more than {MOST_CELLS_FOR_TWO_COLOURS} cells")
        if not self.starts:
            return
        blues = [self._routes("blue", start) for start in self.starts]
        covered = np.concatenate([routes.covered for routes in blues])
        setup = np.concatenate([place * self.size + routes.end for place, routes in enumerate(blues)])
        laid = np.concatenate([routes.laid for routes in blues])
        blue_collections = list(self.collections)
        partners: dict[int, tuple[Masks, NDArray[np.intp]]] = {}  # the blue routes that the stock leaves
        blue_setups = len(self.starts) * self.size
        spots = network.crossroads.bit_count() - 4

        for start in self.starts:
            reds = self._routes("red", start)
            collections, under = list(self.collections), network.under_start(start)
            groups = {}
            for sides in np.unique(reds.laid).tolist():
                if sides not in partners:
                    self.budget.check()
                    fits = np.array(
                        [network.stock.allows(collections[sides] + b) for b in blue_collections], bool
                    )
                    partners[sides] = covered[fits[laid]], setup[fits[laid]]
                groups[sides] = np.flatnonzero(reds.laid == sides)
            pairs = sum(len(group) * len(partners[sides][0]) for sides, group in groups.items())
            held = sum(len(masks) for masks, _ in partners.values())
            if pairs * len(self.starts) > MOST_PAIRS or held > MOST_NODES:
                raise Declined("the board has too many pairs of routes to compare")
            counts = np.zeros(self.size * blue_setups, np.int64)
            for sides, group in groups.items():
                masks, setups = partners[sides]
                clear = _apart(self._masks([under]), masks)[0]
                masks, setups = masks[clear], setups[clear]
                rows = max(1, _PAIRS_AT_ONCE // max(1, len(masks)))
                for first in range(0, len(group) if len(masks) else 0, rows):
                    self.budget.check()
                    some = group[first : first + rows]
                    red, blue = np.divmod(np.flatnonzero(_apart(reds.covered[some], masks)), len(masks))
                    np.add.at(counts, reds.end[some][red] * blue_setups + setups[blue], 1)
            apart = sum(not under & network.under_start(other) for other in self.starts)
            yield Batch("red", start, apart * spots * (spots - 1), counts.reshape(self.size, -1, self.size))
