"""The placements that the clues leave open, and their relations, as bit sets in Python integers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._kinds.shared.geometry import Cell, neighbours
from cpgames._kinds.steps.equipment import Equipment, Placement
from cpgames._kinds.steps.shapes import orientations

# A relation takes a bit for each pair of placements, and each node of the search looks at every place.
MOST_PLACEMENTS = 20_000
MOST_PLACES = 2_500


def highest_first(bits: int) -> Iterator[int]:
    """The numbers in a bit set, from the highest down."""
    while bits:
        number = bits.bit_length() - 1
        bits ^= 1 << number
        yield number


class Space:
    """Numbers the placements, and says which go together.

    The placements of one piece are a run of bits with an unused guard bit above it. Adding `runs` to a set
    carries into the guard of every piece that has a placement in it, so one addition tests them all.
    """

    def __init__(self, equipment: Equipment, shown: Sequence[Placement], budget: Budget) -> None:
        if equipment.rows * equipment.cols > MOST_PLACES:
            raise Declined("the board is too large for the search")
        self.equipment = equipment
        stock = equipment.copies - Counter(name for name, _ in shown)
        self.names = sorted(stock)
        self.stock = tuple(stock[name] for name in self.names)
        self.sizes = [len(equipment.shapes[name]) for name in self.names]
        self.placements: dict[int, Placement] = {}
        self.kind: list[int] = []
        self.of_kind: list[int] = []
        self.guard: list[int] = []

        free = equipment.places.difference(*(cells for _, cells in shown))
        if equipment.reading == "first":  # nothing can be slid under a shown piece
            free.difference_update(*map(equipment.overhung, shown))
        for kind, name in enumerate(self.names):
            budget.check()
            first = len(self.kind)
            found = self._fits(name, free)
            if first + len(found) > MOST_PLACEMENTS:
                raise Declined("there are too many placements for the search")
            self.placements.update(enumerate((Placement(name, cells) for cells in found), first))
            self.kind += [kind] * (len(found) + 1)
            self.guard.append(1 << (first + len(found)))
            self.of_kind.append(self.guard[-1] - (1 << first))
        self.runs = sum(self.of_kind)
        self.others = [self.runs ^ run for run in self.of_kind]
        self.shown = range(len(self.kind), len(self.kind) + len(shown))
        self.placements.update(zip(self.shown, shown, strict=True))

        self.on: dict[Cell, int] = {}
        for number, (_, cells) in self.placements.items():
            bit = 1 << number
            for cell in cells:
                self.on[cell] = self.on.get(cell, 0) | bit
        # In lines across the board's short side, so that a sweep has a narrow front.
        self.places = sorted(
            self.on, key=lambda cell: cell[::-1] if equipment.cols >= equipment.rows else cell
        )
        self._everything = (1 << self.shown.stop) - 1
        # Filled by `relate` on first use, as a challenge with clues meets few of the placements.
        self.beside = [0] * self.shown.stop
        self.above = [0] * self.shown.stop
        self.below = [0] * self.shown.stop

    def _fits(self, name: str, free: set[Cell]) -> list[tuple[Cell, ...]]:
        width = 2 * self.equipment.cols  # the unused half of each row stops shifts from wrapping
        room = sum(1 << (row * width + col) for row, col in free)
        pegs = sum(1 << (row * width + col) for row, col in free & self.equipment.pegs)
        found = set()
        for rings in orientations(self.equipment.shapes[name]):
            top, left = min(rings)
            offsets = [(row - top, col - left) for row, col in sorted(rings)]
            if any(abs(across) >= self.equipment.cols for _, across in offsets):
                continue
            anchors = pegs if rings[top, left] else room ^ pegs
            for down, across in offsets:
                anchors &= room >> (down * width + across)
            for anchor in highest_first(anchors):
                row, col = divmod(anchor, width)
                found.add(tuple([(row + down, col + across) for down, across in offsets]))
        return sorted(found)

    def relate(self, number: int) -> int:
        """Note what would cover a placement (`above`) and what it would cover (`below`).

        Returns `beside`: the placements that neither overlap it nor make a cycle of two with it.
        """
        on = self.on
        overlapping = above = below = 0
        for cell in self.placements[number][1]:
            overlapping |= on[cell]
            touching = 0
            for neighbour in neighbours(cell):
                touching |= on.get(neighbour, 0)
            if cell in self.equipment.pegs:
                above |= touching
            else:
                below |= touching
        self.above[number] = above & ~overlapping
        self.below[number] = below & ~overlapping
        self.beside[number] = self._everything & ~(overlapping | above & below)
        return self.beside[number]

    def symmetries(self) -> list[dict[int, int]]:
        """The turns and flips of the board that map each piece's placements onto themselves.

        Each keeps or reverses every cover, so it maps solutions to solutions. The identity is first.
        """
        number_of = {placed: number for number, placed in self.placements.items()}
        last_row, last_col = self.equipment.rows - 1, self.equipment.cols - 1
        found = []
        for motion in range(8 if last_row == last_col else 4):
            moved = {}
            for row, col in self.on:
                cell = (last_row - row if motion & 1 else row, last_col - col if motion & 2 else col)
                moved[row, col] = (cell[1], cell[0]) if motion & 4 else cell
            image = {}
            for number, (name, cells) in self.placements.items():
                twin = number_of.get(Placement(name, tuple(sorted([moved[cell] for cell in cells]))))
                if twin is None:
                    break
                image[number] = twin
            else:
                found.append(image)
        return found
