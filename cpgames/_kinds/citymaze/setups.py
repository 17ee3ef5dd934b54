"""Set-ups of City Maze for `generate`: random starts and destinations that need no clue, where there are any."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from cpgames._base.errors import InputError, suggestion
from cpgames._base.run import Run
from cpgames._interface.puzzle import AnyPuzzle, Draft, Drafter
from cpgames._kinds.citymaze.city import Streets, read_pieces
from cpgames._kinds.citymaze.document import (
    STANDARD_BOARD,
    STANDARD_PIECES,
    CityMazeDocument,
    Colour,
    Route,
)
from cpgames._kinds.shared.geometry import SIDES, Cell, ahead
from cpgames._queries.solve import each_solution

Shape = dict[Colour, int]
"""Each route's number of destinations."""

_FAMILIES: dict[str, list[Shape]] = {
    "one-destination": [{"red": 1}, {"blue": 1}],
    "two-destinations": [{"red": 2}, {"blue": 2}],
    "two-colours": [{"red": 1, "blue": 1}],
}
_ENOUGH_UNIQUE = 8  # to stop looking for one with the wanted number of arrows
_MOST_TRIES = 400


def drafter(
    make: Callable[[CityMazeDocument], AnyPuzzle],
    lender: AnyPuzzle | None,
    settings: Mapping[str, Any],
    run: Run,
) -> Drafter:
    """`lender` lends its board, its pieces and, unless a family is chosen, its colours and how many destinations."""
    like = None if lender is None else lender.document
    blank = replace(like or CityMazeDocument(), red=None, blue=None)
    cells = sorted(Streets(blank.board or STANDARD_BOARD).crossroads)
    stock = read_pieces(STANDARD_PIECES if blank.pieces is None else blank.pieces)
    shapes = _shapes(like, settings.get("family"))

    def draw(rng: Random, aim: int) -> Draft | None:
        arrows = min(aim + 2, len(stock))
        unique: list[tuple[int, Draft]] = []
        solvable = last = None
        for _ in range(_MOST_TRIES):
            run.budget.check()
            if (routes := _random_routes(cells, rng.choice(shapes), rng)) is None:
                continue
            puzzle = last = make(replace(blank, **routes))
            found = list(each_solution(puzzle, run, 2))
            if len(found) == 2:
                solvable = puzzle
            elif found and (laid := len(found[0]["arrows"])):
                unique.append((abs(laid - arrows), Draft(puzzle, found[0].to_dict(), bare=True)))
                if laid == arrows or laid < arrows == 2 or len(unique) == _ENOUGH_UNIQUE:
                    break
        if unique:
            return min(unique, key=lambda each: each[0])[1]
        return None if last is None else Draft(solvable or last)

    return draw


def _shapes(like: CityMazeDocument | None, family: Any) -> list[Shape]:
    if family is None and like is not None:
        routes: dict[Colour, Route | None] = {"red": like.red, "blue": like.blue}
        return [{colour: len(route.destinations) for colour, route in routes.items() if route}]
    name = str(family or "two-colours").strip().casefold().replace("colors", "colours")
    if name not in _FAMILIES:
        raise InputError(f"family: unknown family {family!r}; {suggestion(family, _FAMILIES)}")
    return _FAMILIES[name]


def _random_routes(cells: list[Cell], shape: Shape, rng: Random) -> dict[str, Route] | None:
    """None where two things fell on one cell, or a start sticks out."""
    routes: dict[str, Route] = {}
    taken: list[Cell] = []
    for colour, count in shape.items():
        start, heading, destinations = rng.choice(cells), rng.choice(SIDES), rng.choices(cells, k=count)
        routes[colour] = Route(start, heading, tuple(sorted(destinations)))
        taken += [start, ahead(start, heading), *destinations]
    return routes if len(set(taken).intersection(cells)) == len(taken) else None
