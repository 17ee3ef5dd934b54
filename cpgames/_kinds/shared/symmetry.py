"""The symmetries of a board, and a numbering of a graph that does not depend on the given one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from cpgames._kinds.shared.geometry import SIDES, Cell, Side, ahead
from cpgames._kinds.shared.rooms import RoomMap

_MOST_NODES_RENUMBERED = 400  # refinement is quadratic; larger maps are compared as they are numbered


class Symmetry(NamedTuple):
    """One of the eight ways to turn or mirror a board of `rows` x `cols`."""

    rows: int
    cols: int
    upside_down: bool
    backwards: bool
    transposed: bool

    @property
    def mirrors(self) -> bool:
        return self.upside_down ^ self.backwards ^ self.transposed

    @property
    def size(self) -> Cell:
        return (self.cols, self.rows) if self.transposed else (self.rows, self.cols)

    def cell(self, cell: Cell) -> Cell:
        row = self.rows - 1 - cell[0] if self.upside_down else cell[0]
        col = self.cols - 1 - cell[1] if self.backwards else cell[1]
        return (col, row) if self.transposed else (row, col)

    def cells(self, cells: Iterable[Cell]) -> list[Cell]:
        return sorted(map(self.cell, cells))

    def side(self, side: Side) -> Side:
        origin, target = self.cell((0, 0)), self.cell(ahead((0, 0), side))
        return next(each for each in SIDES if ahead(origin, each) == target)


def symmetries(rows: int = 1, cols: int = 1) -> list[Symmetry]:
    return [Symmetry(rows, cols, *flags) for flags in product((False, True), repeat=3)]


def renumbered(labels: Mapping[int, str], arcs: Iterable[tuple[int, str, int]]) -> Any:
    """A labelled graph, numbered by colour refinement.

    Equal results prove two graphs the same. The converse fails only for rare, highly regular graphs.
    """
    arcs = set(arcs)
    around: dict[int, list[tuple[str, int]]] = {node: [] for node in labels}
    for tail, label, head in arcs:
        around[tail].append((f">{label}", head))
        around[head].append((f"<{label}", tail))
    colour = _ranks(labels if len(labels) <= _MOST_NODES_RENUMBERED else {node: node for node in labels})
    while tied := [each for each, nodes in Counter(colour.values()).items() if nodes > 1]:
        finer = _ranks({n: (colour[n], sorted((label, colour[m]) for label, m in around[n])) for n in labels})
        if finer == colour:
            singled = next(node for node in labels if colour[node] == min(tied))
            finer = _ranks({node: (colour[node], node != singled) for node in labels})
        colour = finer
    nodes = sorted((colour[node], label) for node, label in labels.items())
    return nodes, sorted((colour[tail], label, colour[head]) for tail, label, head in arcs)


def room_images(rooms: RoomMap, labels: Mapping[int, str]) -> Iterator[tuple[Symmetry, Any]]:
    """A map whose doors' sides matter, renumbered, under each symmetry. Rooms without a label are alike."""
    every = {room: labels.get(room, "") for room in rooms.rooms}
    for symmetry in symmetries():
        turned = {side: symmetry.side(side) for side in SIDES}
        doors = [(a, turned[side], b) for a, exits in rooms.exits.items() for side, b in exits.items()]
        yield symmetry, renumbered(every, doors)


def _ranks(keys: Mapping[int, Any]) -> dict[int, int]:
    ranks: dict[int, int] = {}
    rank, previous = -1, None
    for node in sorted(keys, key=keys.__getitem__):
        rank += rank < 0 or keys[node] != previous
        ranks[node], previous = rank, keys[node]
    return ranks
