"""A City Maze challenge under each symmetry and swap of colours."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from cpgames._kinds.citymaze.city import City
from cpgames._kinds.shared.symmetry import symmetries


def images(city: City) -> Iterator[Any]:
    """The routes swap colours with or without the pieces: a player takes both for a repeat, though only the
    first is sure to have the same solutions.
    """
    streets = city.streets
    paints = [{"red": "red", "blue": "blue"}, {"red": "blue", "blue": "red"}]
    for turn, paint, dye in product(symmetries(streets.rows, streets.cols), paints, paints):
        in_play = {paint[colour] for colour in city.routes}
        letters = str.maketrans("LR", "RL" if turn.mirrors else "LR")
        curves = sorted(
            (turn.cell(cell), turn.side(entry), turn.side(way_out))
            for cell, ways in streets.curves.items()
            for entry, way_out in ways.items()
        )
        routes = sorted(
            (paint[colour], turn.cell(route.start), turn.side(route.heading), turn.cells(route.destinations))
            for colour, route in city.routes.items()
        )
        pieces = sorted(
            sorted((dye[colour], face.translate(letters)) for colour, face in piece if dye[colour] in in_play)
            for piece in city.pieces
        )
        clues = {
            (paint[clue.colour], clue.face.translate(letters), turn.cell(clue.at), turn.side(clue.heading))
            for clue in city.clues
        }
        yield turn.size, turn.cells(streets.blocked), curves, routes, pieces, sorted(clues)
