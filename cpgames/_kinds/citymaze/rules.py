"""Laying a solution's arrows and driving its routes, to see which rules it breaks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cpgames._kinds.citymaze.city import City, Piece, State, ride
from cpgames._kinds.citymaze.document import Arrow, Colour
from cpgames._kinds.shared.geometry import Cell, ahead, spell


class Drive(NamedTuple):
    cells: list[Cell]
    """Every cell entered, in order, those under arrows too."""
    ridden: list[Arrow]
    failure: str | None


def violations(city: City, arrows: Sequence[Arrow]) -> list[str]:
    broken = [*_laying(city, arrows), *_stock(city.pieces, arrows)]
    broken += [f"the clue {clue} is not laid" for clue in dict.fromkeys(city.clues) if clue not in arrows]
    drives = {colour: drive(city, colour, arrows) for colour in city.routes}
    broken += [f"the {colour} route {each.failure}" for colour, each in drives.items() if each.failure]
    for arrow in arrows:
        if arrow.colour not in drives or arrow not in drives[arrow.colour].ridden:
            broken.append(f"the arrow {arrow} is never ridden, but every arrow must be")
    return broken


def drive(city: City, colour: Colour, arrows: Sequence[Arrow]) -> Drive:
    route, streets = city.routes[colour], city.streets
    tails = {(arrow.at, arrow.heading): arrow for arrow in arrows if arrow.colour == colour}
    waiting = set(route.destinations)
    cell, heading = route.start, route.heading
    cells: list[Cell] = []
    ridden: list[Arrow] = []
    met: set[State] = set()
    while True:
        if cell not in streets.open:
            failure = "runs into the blocked cell" if cell in streets.blocked else "leaves the board at"
            return Drive(cells, ridden, f"{failure} {spell(cell)}")
        if (cell, heading) in met:
            return Drive(cells, ridden, f"circles for ever through {spell(cell)}")
        met.add((cell, heading))
        cells.append(cell)
        waiting.discard(cell)
        if not waiting:
            return Drive(cells, ridden, None)
        if (cell, heading) in tails:
            ridden.append(tails[cell, heading])
            covered, (cell, heading) = ride(ridden[-1].face, cell, heading)
            cells += covered[1:]
            continue
        if cell in streets.curves:
            if heading not in streets.curves[cell]:
                return Drive(cells, ridden, f"meets an unjoined side of the curve at {spell(cell)}")
            heading = streets.curves[cell][heading]
        cell = ahead(cell, heading)


def _laying(city: City, arrows: Sequence[Arrow]) -> Iterator[str]:
    lying: dict[Cell, Arrow] = {}
    for arrow in arrows:
        for cell in ride(arrow.face, arrow.at, arrow.heading)[0]:
            if cell not in city.streets.crossroads:
                yield f"the arrow {arrow} covers {spell(cell)}, which is no crossroads of the board"
            elif cell in city.taken:
                yield f"the arrow {arrow} covers {spell(cell)}, where a start or destination lies"
            elif cell in lying:
                yield f"the arrows {lying[cell]} and {arrow} share the cell {spell(cell)}"
            lying[cell] = arrow


def _stock(pieces: Sequence[Piece], arrows: Sequence[Arrow]) -> Iterator[str]:
    """Give each arrow a piece of its own, moving earlier arrows to other pieces where that helps."""
    holder: dict[int, Arrow] = {}
    for arrow in arrows:
        freed_by: dict[int, int | None] = {}
        queue: list[tuple[Arrow, int | None]] = [(arrow, None)]
        spare = None
        for wanting, held in queue:
            for number, piece in enumerate(pieces):
                if spare is None and number not in freed_by and (wanting.colour, wanting.face) in piece:
                    freed_by[number] = held
                    if number in holder:
                        queue.append((holder[number], number))
                    else:
                        spare = number
        if spare is None:
            yield f"no piece is left for the arrow {arrow}, as each piece is laid at most once"
        while spare is not None:
            held = freed_by[spare]
            holder[spare] = arrow if held is None else holder[held]
            spare = held
