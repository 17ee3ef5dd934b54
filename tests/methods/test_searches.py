"""The special searches for City Maze and IQ-Steps, held equal to the declarative models."""

import random
import threading
from itertools import product

import pytest
from support.cases import spelt

import cpgames
from cpgames._kinds.citymaze import search as route_search
from cpgames._methods.cover import search as packing_search

FACES = ["F", "R", "L", "RF", "LF", "RR", "FF", "RRF", "LRF", "RRRR"]
SHAPES = {"two": ["LU"], "bar": ["LUL"], "hook": ["LU", ".L"], "tee": ["ULU", ".U."], "box": ["LU", "UL"]}


def random_city(rng):
    while True:
        rows, cols = rng.randint(3, 5), rng.randint(3, 5)
        cells = rng.sample(list(product(range(rows), range(cols))), 9)
        curves = [
            {"at": cells.pop(), "joins": rng.choice([["ES"], ["NW", "ES"], ["NE", "SW"], ["NS"], ["WN"]])}
            for _ in range(rng.randint(0, 2))
        ]
        document = {
            "puzzle": "citymaze",
            "board": {"rows": rows, "cols": cols, "curves": curves, "blocked": cells[: rng.randint(0, 1)]},
            "pieces": [
                rng.choice(FACES)
                if rng.random() < 0.7
                else {colour: rng.choice(FACES) for colour in rng.sample(["red", "blue"], rng.randint(1, 2))}
                for _ in range(rng.randint(2, 6))
            ],
        }
        colours = rng.sample(["red", "blue"], rng.randint(1, 2))
        for colour in colours:
            document[colour] = {
                "start": cells.pop(),
                "heading": rng.choice("NESW"),
                "destinations": [cells.pop() for _ in range(rng.randint(1, 6 // len(colours) - 1))],
            }
        try:
            return cpgames.from_dict(document)
        except cpgames.InputError:
            continue


def random_packing(rng):
    rows, cols = rng.choice([(3, 3), (3, 4), (4, 3), (2, 6), (4, 4)])
    return cpgames.from_dict(
        {
            "puzzle": "steps",
            "rows": rows,
            "cols": cols,
            "pegs": rng.choice(["even", "odd"]),
            "blocked": rng.sample(list(product(range(rows), range(cols))), rng.choice([0, 0, 1, 2])),
            "shapes": SHAPES,
            "pieces": rng.choices([*SHAPES, "B", "F"], k=3 if rows * cols < 16 else 4),
            "reading": rng.choice(["first", "position"]),
        }
    )


def solvable(make, rng):
    """A random puzzle with a few solutions. Those passed over for having none must have none by the model."""
    for attempt in range(10_000):
        puzzle = make(rng)
        found = list(cpgames.solutions(puzzle, limit=150))
        if 0 < len(found) < 150:
            return puzzle, found
        if not found and attempt < 3:
            assert cpgames.solve(puzzle, backend="sat").status == "none"
    raise AssertionError("no solvable puzzle came up")


@pytest.mark.parametrize("make", [random_city, random_packing])
@pytest.mark.parametrize("seed", range(40))
def test_a_search_gives_the_models_answers(make, seed):
    rng = random.Random(seed)
    puzzle, found = solvable(make, rng)
    target = rng.choice(found).to_dict()
    pool = puzzle.pool(target)
    shown = puzzle.replace(clues=rng.sample(pool, rng.randint(0, len(pool))))
    for each in (puzzle, shown):
        expected = spelt(cpgames.solutions(each, backend="sat"))
        assert spelt(cpgames.solutions(each)) == expected
        counted = cpgames.count(each)
        assert (counted.count, counted.exact, counted.method) == (len(expected), True, "search")

    asked = [(puzzle, "all")] + [(shown, "given")] * cpgames.check(shown, target).valid
    for each, source in asked:
        fewest = cpgames.minimise(each, target, source)
        expected = cpgames.minimise(each, target, source, backend="sat")
        assert (fewest.status, fewest.clues, fewest.method) == (expected.status, expected.clues, "search")
        if fewest.puzzle is not None:
            assert spelt(cpgames.solutions(fewest.puzzle, backend="sat")) == spelt([target])


@pytest.mark.parametrize("seed", range(12))
def test_the_beam_adds_no_solution_and_repeats_none(seed, monkeypatch):
    puzzle, found = solvable(random_packing, random.Random(seed))
    monkeypatch.setattr(packing_search, "DEEPEST_PLAIN_SEARCH", 0)
    monkeypatch.setattr(packing_search, "WORK_BEFORE_BEAM", -1)
    assert spelt(cpgames.solutions(puzzle)) == spelt(found)
    assert cpgames.count(puzzle).count == len(found)


def test_a_packing_of_thirty_two_pieces_is_solved():
    puzzle = cpgames.from_dict({"puzzle": "steps", "rows": 10, "cols": 20, "pieces": list("ABCDEFGH" * 4)})
    result = cpgames.solve(puzzle)
    assert (result.status, result.method) == ("solved", "search")


def open_city(size, pieces):
    red = {"start": [2, 2], "heading": "E", "destinations": [[0, 0]]}
    board = {"rows": size, "cols": size}
    return cpgames.from_dict({"puzzle": "citymaze", "red": red, "board": board, "pieces": pieces})


def test_the_model_finishes_a_list_that_the_route_search_gives_up(monkeypatch):
    puzzle = open_city(5, ["R", "R", "L", "L", "RF"])
    expected = spelt(cpgames.solutions(puzzle))
    monkeypatch.setattr(route_search, "PATIENCE", 3)
    monkeypatch.setattr(route_search, "NODES_PER_SOLUTION", 0)
    monkeypatch.setattr(route_search, "NODES_BETWEEN_CHECKS", 1)
    assert spelt(cpgames.solutions(puzzle)) == expected
    result = cpgames.count(puzzle)
    assert result.count == len(expected) and result.method != "search"


def test_the_model_decides_a_packing_that_the_search_gives_up(monkeypatch):
    monkeypatch.setattr(packing_search, "PATIENCE", -1)
    monkeypatch.setattr(packing_search, "SMALL_PACKING", 0)
    result = cpgames.solve(
        cpgames.from_dict({"puzzle": "steps", "rows": 3, "cols": 6, "pieces": list("BCF")})
    )
    assert result.status in ("solved", "none") and result.method == "model"


@pytest.mark.parametrize(
    "puzzle",
    [
        open_city(12, ["RF", "LF", "R", "L"] * 4),
        cpgames.from_dict({"puzzle": "steps", "rows": 10, "cols": 12}),
    ],
)
def test_a_count_that_is_cut_short_is_a_bound(puzzle):
    assert not cpgames.count(puzzle, time_limit=0.05).exact
    cancel = threading.Event()
    listing = cpgames.solutions(puzzle, cancel=cancel)
    next(listing)
    cancel.set()
    with pytest.raises(cpgames.Timeout):
        next(listing)
