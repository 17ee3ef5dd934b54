"""A `steps` challenge under each symmetry. The pieces' names are their colours, and are left out."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from cpgames._kinds.shared.symmetry import symmetries
from cpgames._kinds.steps.equipment import Equipment
from cpgames._kinds.steps.shapes import Rings, orientations


def images(equipment: Equipment) -> Iterator[Any]:
    set_up_first = equipment.reading == "first" and bool(equipment.clues)
    # Swapping the layers reverses the order of play, which only "first" can tell.
    swaps = (False,) if set_up_first else (False, True)
    for turn, swapped in product(symmetries(equipment.rows, equipment.cols), swaps):
        pieces = []
        for name, copies in equipment.copies.items():
            rings = {turn.cell(ring): lower != swapped for ring, lower in equipment.shapes[name].items()}
            shown = sorted(turn.cells(clue.cells) for clue in equipment.clues if clue.piece == name)
            pieces.append((min(map(_from_first_ring, orientations(rings))), copies, shown))
        pegs = equipment.places - equipment.pegs if swapped else equipment.pegs
        yield turn.size, turn.cells(equipment.places), turn.cells(pegs), sorted(pieces), set_up_first


def _from_first_ring(rings: Rings) -> list[tuple[int, int, bool]]:
    top, left = min(rings)
    return sorted((row - top, col - left, lower) for (row, col), lower in rings.items())
