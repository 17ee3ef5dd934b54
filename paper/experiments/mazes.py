"""Mindbender's random mazes, by size and connectivity: tours, dead ends, and two measures of effort."""

import random
from statistics import median

import cpgames
from cpgames._interface.documents import to_json
from cpgames._kinds.shared.mazes import RandomMaze, random_maze
from cpgames._kinds.tour.survey import CONNECTIVITIES
from cpgames.extend import WrongAnswer

from .setting import Json, Setting, stored, surveyed

_ANY_MAZE = {"puzzle": "tour", "maze": {"rooms": 1}}


def _sample(rooms: int, connectivity: float, samples: int) -> list[RandomMaze]:
    rng = random.Random(f"{rooms} {connectivity}")
    return [random_maze(rooms, connectivity, rng) for _ in range(samples)]


def _neighbours(made: RandomMaze) -> list[list[int]]:
    near: list[set[int]] = [set() for _ in range(made.maze.rooms)]
    for a, _, b in made.maze.doors:
        near[a].add(b)
        near[b].add(a)
    return [sorted(others - {room}) for room, others in enumerate(near)]


def dead_ends(made: RandomMaze) -> int:
    """A tour must end in such a room, so two of them rule it out."""
    return sum(len(others) == 1 for room, others in enumerate(_neighbours(made)) if room != made.start)


def backtrack(made: RandomMaze, rng: random.Random) -> tuple[bool, int]:
    """Whether there is a tour, and the moves made by a player who tries doors blindly and retraces steps."""
    near, moves = _neighbours(made), 0
    for others in near:
        rng.shuffle(others)

    def finishes(room: int, unvisited: int) -> bool:
        nonlocal moves
        for other in near[room]:
            if unvisited >> other & 1:
                moves += 1
                if finishes(other, unvisited ^ 1 << other):
                    return True
        return not unvisited

    return finishes(made.start, (1 << len(near)) - 1 ^ 1 << made.start), moves


def _played(rooms: int, connectivity: float, samples: int) -> Json:
    mazes, rng = _sample(rooms, connectivity, samples), random.Random(0)
    games = [backtrack(made, rng) for made in mazes]
    for made, (is_won, _) in zip(mazes, games, strict=True):
        puzzle = cpgames.from_dict({"puzzle": "tour", "maze": to_json(made.maze), "start": made.start})
        if is_won != (cpgames.solve(puzzle).status == "solved"):
            raise WrongAnswer(f"backtracking and the solver disagree on a maze of {rooms} rooms")
    return {
        "rooms": rooms,
        "connectivity": connectivity,
        "sampled": samples,
        "solvable": sum(is_won for is_won, _ in games),
        "median_moves": median(moves for _, moves in games),
    }


@stored("mazes")
def run(setting: Setting) -> Json:
    full = {16: 200, 32: 200, 64: 200, 128: 100, 256: 100, 512: 50, 1024: 50}
    rows = []
    for rooms, samples in setting.pick({8: 4, 16: 4}, {16: 40, 64: 40, 256: 10}, full).items():
        for row in surveyed(_ANY_MAZE, sizes=[rooms], samples=samples)["mazes"]:
            others = _sample(rooms, row["connectivity"], samples)
            rows.append(row | {"few_dead_ends": sum(dead_ends(made) < 2 for made in others)})
    sizes, samples = setting.pick(([8], 4), ([16, 24], 40), ([12, 16, 24], 200))
    return {"survey": rows, "player": [_played(n, each, samples) for n in sizes for each in CONNECTIVITIES]}
