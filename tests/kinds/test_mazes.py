import random

import networkx
import pytest

import cpgames
from cpgames._interface.documents import to_json
from cpgames._kinds.shared.mazes import random_maze


@pytest.mark.parametrize("planted", [False, True])
@pytest.mark.parametrize(("connectivity", "doors"), [(0, 29), (1, 60)])
def test_a_maze_is_connected_and_repeatable(connectivity, doors, planted):
    made = random_maze(30, connectivity, random.Random(1), planted=planted)
    assert made == random_maze(30, connectivity, random.Random(1), planted=planted)
    puzzle = cpgames.from_dict({"puzzle": "tour", "maze": to_json(made.maze), "start": made.start})
    assert len(made.maze.doors) == doors
    assert networkx.is_connected(cpgames.to_networkx(puzzle))
    assert not planted or cpgames.check(puzzle, {"rooms": made.planted}).valid


def test_a_maze_of_30000_rooms_loads_and_is_checked(tmp_path):
    made = random_maze(30_000, 0.3, random.Random(1), planted=True)
    tour = made.planted
    locks = [{"link": tour[step : step + 2], "key": tour[step // 2]} for step in range(0, 29_000, 10)]
    clues = [{"room": room, "step": step} for step, room in enumerate(tour)]
    document = {"puzzle": "tour", "maze": to_json(made.maze), "locks": locks, "clues": clues}
    cpgames.save(cpgames.from_dict(document), tmp_path / "large.json")
    puzzle = cpgames.load(tmp_path / "large.json")
    assert cpgames.check(puzzle, {"rooms": tour}).valid
    assert not cpgames.check(puzzle, {"rooms": tour[::-1]}).valid
