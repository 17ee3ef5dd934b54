"""`Model.placements` and `Model.plan`, against brute force."""

import random
from itertools import combinations, product

import pytest

import cpgames

BOARD = [cell for cell in product(range(3), range(4)) if cell != (1, 3)]
DOOR = {"unlock": ({}, {"locked": False}), "push": ({"locked": False}, {"open": True})}
SHUT = {"locked": True, "open": False}


def from_corner(cells):
    top, left = map(min, zip(*cells, strict=True))
    return {(row - top, col - left) for row, col in cells}


@pytest.mark.parametrize(("turns", "flips"), list(product([False, True], repeat=2)))
@pytest.mark.parametrize(
    "shape", [[(0, 0), (0, 1), (0, 2), (1, 0)], [(5, 5), (5, 7)], [(0, 0), (1, 1), (0, 1)]]
)
def test_placements_are_the_sets_of_cells_with_that_shape(shape, turns, flips):
    points = [complex(col, row) for row, col in shape]
    images = [
        from_corner([(int((z := side * turn).imag), int(z.real)) for side in mirrored])
        for mirrored in [points, [-each.conjugate() for each in points]][: 1 + flips]
        for turn in [1, 1j, -1, -1j][: 1 + 3 * turns]
    ]
    expected = [cells for cells in combinations(BOARD, len(shape)) if from_corner(cells) in images]
    assert list(cpgames.Model().placements(shape, BOARD, turns=turns, flips=flips)) == expected


def test_a_drawn_shape_and_its_wording():
    model = cpgames.Model()
    lies = model.placements([" x", "xx."], [[0, 1], [1, 0], [1, 1]], "hook", says="the hook lies on {at}")
    ((cells, variable),) = lies.items()
    assert (cells, variable.name) == (((0, 1), (1, 0), (1, 1)), "hook[[0, 1], [1, 0], [1, 1]]")
    assert model._store.variables[variable.name].says == "the hook lies on [[0, 1], [1, 0], [1, 1]]"
    assert model.placements(["###"], [(0, 0)]) == {}


def reaches(state, actions, sequence, goal):
    for needs, sets in map(actions.get, sequence):
        if not needs.items() <= state.items():
            return False
        state = state | sets
    return goal.items() <= state.items()


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_plans_are_the_sequences_that_reach_the_goal(backend):
    rng, solvable = random.Random(backend), 0

    def some(least, most):
        return {fact: rng.random() < 0.5 for fact in rng.sample("abcd", rng.randint(least, most))}

    for _ in range(30):
        start, goal, steps = some(4, 4), some(0, 2), rng.randint(0, 3)
        actions = {name: (some(0, 1), some(0, 2)) for name in range(rng.randint(0, 4))}
        model = cpgames.Model()
        plan = model.plan(start, actions, steps, goal)
        expected = [
            list(each) for each in product(actions, repeat=steps) if reaches(start, actions, each, goal)
        ]
        assert sorted(map(plan.taken, cpgames.solutions(model, backend=backend))) == expected
        solvable += bool(expected)
    assert solvable > 8


def test_a_start_may_be_left_open():
    model = cpgames.Model()
    locked = model.bool("locked")
    plan = model.plan({"locked": locked, "open": False}, DOOR, 1, {"open": True})
    (solution,) = cpgames.solutions(model)
    assert (solution[locked], plan.taken(solution), solution[plan.facts[1]["open"]]) == (
        False,
        ["push"],
        True,
    )


def test_a_plan_that_is_switched_off_takes_no_action():
    model = cpgames.Model()
    plan = model.plan(SHUT, DOOR, 2, {"open": True}, when=model.bool("tries"))
    found = sorted((each["tries"], plan.taken(each)) for each in cpgames.solutions(model))
    assert found == [(False, []), (True, ["unlock", "push"])]


def test_a_broken_plan_is_told_in_words():
    model = cpgames.Model()
    plan = model.plan(SHUT, DOOR, 1, {"open": True}, says="the escape")
    true = {each.name for each in (plan.actions[0]["push"], plan.facts[0]["locked"], plan.facts[1]["locked"])}
    names = [each.name for group in (*plan.facts, *plan.actions) for each in group.values()]
    assert list(cpgames.check(model, {name: name in true for name in names}).violations) == [
        "broken: push needs locked to be false",
        "broken: push sets open to be true",
        "broken: the escape ends at the goal",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.placements("##", BOARD), "shape: expected a list"),
        (lambda model: model.placements([".."], BOARD), "shape: it has no cells"),
        (lambda model: model.placements([(0, 0.5)], BOARD), "shape: expected a whole number"),
        (lambda model: model.placements(["#"], [3, 4]), r"cells: expected \(row, col\)"),
        (lambda model: model.placements(["#"], BOARD, 7), "name: expected text"),
        (lambda model: model.plan(["open"], DOOR, 1, {}), "start: expected a dict"),
        (lambda model: model.plan({"open": "no"}, {}, 1, {}), "start: expected a Boolean"),
        (lambda model: model.plan(SHUT, {"push": {"open": True}}, 1, {}), r"expected \(needs, sets\)"),
        (lambda model: model.plan(SHUT, DOOR, -1, {}), "steps: must be at least 0"),
        (lambda model: model.plan(SHUT, DOOR, 10**9, {}), "steps"),
        (lambda model: model.plan(SHUT, DOOR, 1, {"ajar": True}), "goal: 'ajar' is not one of the facts"),
        (lambda model: model.plan(SHUT, DOOR, 1, {"open": 2}), "goal: expected True or False"),
        (lambda model: model.plan(SHUT, DOOR, 1, {}).taken(None), "solution: expected a solution"),
    ],
)
def test_bad_input_names_its_field(call, message):
    with pytest.raises(cpgames.InputError, match=message):
        call(cpgames.Model())
