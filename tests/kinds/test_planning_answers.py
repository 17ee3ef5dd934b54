"""Simon, Snake and Sokoban: the replay, the model and the fast method against brute force."""

import random
from functools import cache
from itertools import combinations, product

import pytest
from support.cases import assert_answers, assert_fewest, cases
from support.planning import Game, SetAfter, obeys

import cpgames
from cpgames._backends.session import Session
from cpgames._base.budget import Budget
from cpgames._base.run import Run
from cpgames._methods.formulated import Formulated, formulate
from cpgames._methods.layers.counting import LayerSweep
from cpgames._methods.layers.plans import Plans

KINDS = ["simon", "snake", "sokoban"]
FILES = [*(f"cases/{kind}" for kind in KINDS), "outside/sokoban"]
TORUS = {"rows": 3, "cols": 3, "wrap": True}


@cache
def games(kind):
    found = [Game(kind, seed) for seed in range(300)]
    assert sum(len(game.plans) > 1 for game in found) > 40
    return found


def plans_of(puzzle, memory=2**30):
    method = puzzle.fast_methods(Run())[0]
    plans = method.plans(with_clues=True)
    return Plans(plans.space, plans.horizon, memory, [(each["move"], each["dir"]) for each in puzzle.clues])


def listed(puzzle, **options):
    return sorted(solution["moves"] for solution in cpgames.solutions(puzzle, **options))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("backend", "many"), [("auto", 300), ("sat", 200), ("cpsat", 50)])
def test_solution_sets_and_counts(kind, backend, many):
    for game in games(kind)[:many]:
        if len(game.plans) < 300:
            puzzle = cpgames.from_dict(game.document)
            assert listed(puzzle, backend=backend) == game.plans, game.document
            result = cpgames.count(puzzle, backend=backend)
            assert (result.count, result.exact) == (len(game.plans), True), game.document
            assert (result.method == "layers") == (backend == "auto")


@pytest.mark.parametrize("kind", KINDS)
def test_the_replay_accepts_the_plans_and_nothing_else(kind):
    strings = ["".join(each) for length in range(5) for each in product("NESW", repeat=length)]
    for game in [game for game in games(kind) if game.moves <= 4][:40]:
        puzzle = cpgames.from_dict(game.document)
        assert sorted(each for each in strings if not puzzle.violations({"moves": each})) == game.plans


@pytest.mark.parametrize("kind", KINDS)
def test_a_sweep_with_almost_no_memory_is_still_exact(kind):
    for game in games(kind):
        sweep = LayerSweep(plans_of(cpgames.from_dict(game.document), memory=2000), Budget(), may_split=True)
        assert list(sweep.bounds())[-1] == len(game.plans), game.document


def fewest(target, plans, pool):
    for size in range(len(pool) + 1):
        for clues in combinations(pool, size):
            if [plan for plan in plans if obeys(plan, clues)] == [target]:
                return size
    return None


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("backend", "many"), [("auto", 60), ("sat", 20), ("cpsat", 3)])
def test_fewest_clues(kind, backend, many):
    rng = random.Random(0)
    for game in [game for game in games(kind) if 1 < len(game.plans_without_clues) < 200][:many]:
        plans, puzzle = game.plans_without_clues, cpgames.from_dict(game.document)
        target = rng.choice(plans)
        pool = [{"move": move, "dir": side} for move, side in enumerate(target)]
        result = cpgames.minimise(puzzle, {"moves": target}, backend=backend)
        assert (result.status, result.clues) == ("minimum", fewest(target, plans, pool)), game.document
        assert listed(result.puzzle) == [target]
        given = rng.choices(pool, k=len(pool))
        result = cpgames.minimise(puzzle.replace(clues=given), {"moves": target}, "given", backend=backend)
        assert result.clues == fewest(target, plans, given), game.document


@pytest.mark.parametrize("kind", KINDS)
def test_a_solution_encodes_to_its_own_answer(kind):
    for game in [game for game in games(kind) if game.plans][:15]:
        built = Formulated(cpgames.from_dict(game.document)).built(Run())
        with Session(built.problem, Run()) as session:
            for plan in game.plans[:5]:
                true = session.solve(built.answer_of({"moves": plan}))
                assert built.formulation.decode(built.problem.values(true)) == {"moves": plan}


@pytest.mark.parametrize("kind", KINDS)
def test_every_variable_and_rule_has_a_wording(kind):
    store = formulate(cpgames.load(f"example:{kind}/starter"), Run()).model._store
    assert all(each.says and each.denies for each in store.variables.values())
    assert all(part.rule and part.says for part in store.parts)


def test_counts_pass_64_bits():
    document = {"puzzle": "simon", "grid": TORUS, "colours": "R" * 9, "start": 0, "sequence": "R" * 100}
    assert cpgames.count(cpgames.from_dict(document)).count == 4**100


def test_self_avoiding_walks_from_a_corner():
    grid = {"rows": 4, "cols": 7}
    document = {"puzzle": "simon", "grid": grid, "colours": "R" * 28, "start": 0, "sequence": "R" * 27}
    assert cpgames.count(cpgames.from_dict({**document, "revisit": False})).count == 1337


@pytest.mark.parametrize(("moves", "count"), [(4, 0), (5, 4), (6, 32), (8, 382), (12, 34_868)])
def test_snake_on_a_torus(moves, count):
    grid = {"rows": 4, "cols": 4, "wrap": True}
    document = {"puzzle": "snake", "grid": grid, "body": [1, 0], "apples": [10, 12], "moves": moves}
    assert cpgames.count(cpgames.from_dict(document)).count == count


def test_the_bounds_for_many_apples_and_many_boxes_cut_no_plan():
    grid = {"rows": 4, "cols": 4}
    snake = {"puzzle": "snake", "grid": grid, "body": [1, 0], "apples": list(range(4, 16)), "moves": 13}
    sokoban = {"puzzle": "sokoban", "level": "-.....-\n-$$$$$-\n@------\n-$-$---\n-.-.---", "moves": 18}
    for puzzle in map(cpgames.from_dict, (snake, sokoban)):
        assert listed(puzzle) == listed(puzzle, backend="sat") != []


def test_a_sweep_cut_short_gives_a_lower_bound(monkeypatch):
    monkeypatch.setattr("cpgames._methods.layers.counting._FIRST_PAUSE", 256)
    grid = {"rows": 6, "cols": 6}
    document = {"puzzle": "simon", "grid": grid, "colours": "R" * 36, "start": 0, "sequence": "R" * 12}
    puzzle = cpgames.from_dict({**document, "revisit": False})
    whole, cut = cpgames.count(puzzle), cpgames.count(puzzle, cancel=SetAfter(60))
    assert whole.exact
    assert not cut.exact
    assert 0 < cut.count < whole.count
    assert 0 < max(LayerSweep(plans_of(puzzle), Budget(), may_split=True)._beam(4)) < whole.count


def test_a_generous_limit_costs_nothing_where_there_is_no_plan():
    stuck = cpgames.from_dict({"puzzle": "sokoban", "level": "@---\n-----$-$..\n----", "moves": 10_000})
    assert plans_of(stuck).space.start_need
    result = cpgames.count(stuck, cancel=SetAfter(2000))
    assert (result.count, result.exact) == (0, True)


def test_the_model_takes_over_when_the_states_do_not_fit(monkeypatch):
    puzzle = cpgames.load("example:sokoban/musical-chairs")
    plans = listed(puzzle)
    monkeypatch.setattr("cpgames._base.run.DEFAULT_MEMORY", 1000)
    result = cpgames.unique(puzzle)
    assert (result.method, [each["moves"] for each in result.solutions]) == ("model", plans)
    assert cpgames.shortest(puzzle).moves == 15


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize("case", cases(*FILES))
def test_reference_answers(case, backend):
    assert_answers(case, backend=backend)


@pytest.mark.parametrize("case", cases(*FILES, slow=True))
def test_slow_reference_answers(case):
    assert_answers(case)


@pytest.mark.parametrize("backend", ["auto", "sat"])
@pytest.mark.parametrize("case", cases(*FILES, having="fewest"))
def test_reference_fewest_clues(case, backend):
    assert_fewest(case, backend=backend)
