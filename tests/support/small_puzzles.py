"""Seeded small puzzles, and their solutions by brute force."""

import random
from functools import cache
from itertools import count, product

import cpgames
from cpgames._interface.documents import to_json
from cpgames._kinds.shared.mazes import random_maze
from support import brute_force, planning, race

SHAPES = {"pin": ["LU"], "bar": ["LUL"], "hook": ["LU", ".L"], "cap": ["UL", ".U"]}


def _tour(rng):
    size = rng.choice([1, 2, 3, 4, 5, 5, 6, 6, 6])
    layout = rng.choice(["maze", "graph", "grid"])
    if layout == "maze":
        document = {"maze": to_json(random_maze(size, rng.uniform(0.4, 1), rng).maze)}
    elif layout == "graph":
        edges = [[rng.randrange(size), rng.randrange(size)] for _ in range(3 * size)]
        document = {"graph": {"nodes": size, "edges": edges}}
    else:
        walls = [[rng.randrange(2), rng.randrange(3)]] * rng.randrange(2)
        document = {"grid": {"rows": 2, "cols": 3, "walls": walls, "wrap": rng.random() < 0.5}}
    graph = cpgames.to_networkx(cpgames.from_dict({"puzzle": "tour", **document}))
    rooms, links = list(graph), [list(link) for link in graph.edges]
    document |= {"closed": rng.random() < 0.4, "reveal": rng.choice(["numbers", "links"])}
    for field in ["start"] + ["end"] * (not document["closed"]):
        if rng.random() < 0.35:
            document[field] = rng.choice(rooms)
    if links and ("start" in document or not document["closed"]):
        document["locks"] = [
            {"link": rng.choice(links), "key": rng.choice(rooms)} for _ in range(rng.randrange(3))
        ]
    document["clues"] = [{"room": rng.choice(rooms), "step": rng.randrange(len(rooms))}] * (
        rng.random() < 0.4
    )
    if links and rng.random() < 0.3:
        document["clues"].append({"link": rng.choice(links), "used": rng.random() < 0.5})
    return document


def _citymaze(rng):
    cells = [list(cell) for cell in product(range(3), range(4))]
    rng.shuffle(cells)
    board = {"rows": 3, "cols": 4, "blocked": [cells.pop()] * (rng.random() < 0.2)}
    board["curves"] = [{"at": cells.pop(), "joins": rng.choice([["ES"], ["NW", "ES"], ["NE", "SW"]])}][
        : rng.randrange(2)
    ]
    faces = ["R", "L", "R", "L", "F", "RF", "LR"]
    pieces = [
        rng.choice([rng.choice(faces), {"red": rng.choice(faces), "blue": rng.choice(faces)}])
        for _ in range(3)
    ]
    document = {"board": board, "pieces": pieces}
    for colour in rng.choice([["red"], ["blue"], ["red"], ["red", "blue"]]):
        goals = [cells.pop() for _ in range(rng.choice([1, 1, 2]))]
        document[colour] = {"start": cells.pop(), "heading": rng.choice("NESW"), "destinations": goals}
    return document


def _steps(rng):
    rows, cols = rng.choice([(2, 4), (3, 3), (2, 5)])
    return {
        "rows": rows,
        "cols": cols,
        "pegs": rng.choice(["even", "odd"]),
        "shapes": SHAPES,
        "blocked": [[rng.randrange(rows), rng.randrange(cols)]] * rng.randrange(2),
        "pieces": ["pin", *rng.choices(list(SHAPES), k=rng.choice([1, 2, 2]))],
        "reading": rng.choice(["first", "position"]),
    }


KINDS = {"tour": _tour, "citymaze": _citymaze, "steps": _steps}


def _brute_force(document):
    return list(getattr(brute_force, document["puzzle"])(document))


@cache
def small_puzzle(kind, seed):
    """A puzzle and all of its solutions. One seed in four may have none."""
    rng = random.Random(f"{kind} {seed}")
    while True:
        document = {"puzzle": kind, **KINDS[kind](rng)}
        try:
            puzzle = cpgames.from_dict(document)
        except cpgames.InputError:
            continue
        found = _brute_force(document)
        if found and kind != "tour" and seed % 3 == 0:
            pool = puzzle.pool(rng.choice(found))
            document["clues"] = rng.sample(pool, min(1, len(pool)))
            return cpgames.from_dict(document), _brute_force(document)
        if found or seed % 4 == 0:
            return puzzle, found


ALL_KINDS = [*KINDS, "simon", "snake", "sokoban", "race"]


def small_puzzles(kind, wanted, most_solutions=60):
    """So many solvable puzzles of any built-in kind, each with all of its solutions."""
    found = []
    for seed in count():
        if kind in KINDS:
            puzzle, solutions = small_puzzle(kind, seed)
        elif kind == "race":
            puzzle = cpgames.from_dict(document := race.random_challenge(seed))
            solutions = race.Game(document).records()
        else:
            game = planning.Game(kind, seed)
            puzzle, solutions = cpgames.from_dict(game.document), [{"moves": plan} for plan in game.plans]
        found += [(puzzle, solutions)] * (0 < len(solutions) <= most_solutions)
        if len(found) == wanted:
            break
    return found
