import random

import pytest

import cpgames
from cpgames._interface.documents import to_json
from cpgames._kinds.shared.mazes import random_maze
from cpgames._studio.sameness import fingerprint


def same(first, second):
    return fingerprint(cpgames.from_dict(first)) == fingerprint(cpgames.from_dict(second))


def city(colour, start, heading, destination, **more):
    route = {"start": start, "heading": heading, "destinations": [destination]}
    return {"puzzle": "citymaze", "board": {"rows": 4, "cols": 5}, colour: route, **more}


def test_a_turned_or_mirrored_and_recoloured_city_is_the_same():
    original = city("red", [0, 0], "E", [3, 2], name="one")
    assert same(original, city("red", [3, 4], "W", [0, 2], name="another"))
    assert same(original, city("blue", [0, 4], "W", [3, 2]))
    assert not same(original, city("red", [0, 0], "E", [3, 1]))


def test_a_swap_of_colours_on_the_standard_board_is_a_repeat():
    document = cpgames.load("example:citymaze/two-routes").to_dict()
    assert same(document, {**document, "red": document["blue"], "blue": document["red"]})
    assert not same(document, {**document, "pieces": ["RF", "RF"]})


def test_steps_ignores_names_and_a_half_turn():
    def board(name, cells):
        clue = {"piece": name, "cells": cells}
        return {"puzzle": "steps", "rows": 3, "cols": 3, "shapes": {name: ["LU"]}, "clues": [clue]}

    assert same(board("a", [[0, 0], [0, 1]]), board("b", [[2, 2], [2, 1]]))
    assert not same(board("a", [[0, 0], [0, 1]]), board("a", [[1, 1], [0, 1]]))


@pytest.mark.parametrize("seed", range(10))
def test_a_renumbered_maze_is_the_same(seed):
    rng = random.Random(seed)
    maze = to_json(random_maze(14, 0.5, rng).maze)
    new = rng.sample(range(14), 14)
    doors = [[new[a], side, new[b]] for a, side, b in maze["doors"]]
    original = {"puzzle": "tour", "maze": maze, "start": 0}
    assert same(original, {"puzzle": "tour", "maze": {"rooms": 14, "doors": doors}, "start": new[0]})
    assert not same(original, {**original, "end": 3})


def test_a_numbered_grid_is_the_same_as_its_mirror_image():
    def grid(room):
        return {"puzzle": "tour", "grid": {"rows": 3, "cols": 4}, "clues": [{"room": room, "step": 2}]}

    assert same(grid(0), grid(11))
    assert not same(grid(0), grid(1))
