import json

import pytest
from support.cases import cases
from support.planning import Game, SetAfter

import cpgames
from cpgames._base.budget import Budget

FILES = ["cases/snake", "cases/sokoban", "outside/sokoban"]
CORRIDOR = 'puzzle = "sokoban"\nlevel = "@-$-."\nmoves = 1\nclues = [{move = 0, dir = "W"}]'


@pytest.mark.parametrize("kind", ["snake", "sokoban"])
@pytest.mark.parametrize(("backend", "many"), [("auto", 300), ("sat", 80), ("cpsat", 20)])
def test_against_breadth_first_search(kind, backend, many):
    statuses = set()
    for seed in range(many):
        game = Game(kind, seed)
        puzzle, moves = cpgames.from_dict(game.document), game.shortest()
        enough = puzzle.enough_moves(Budget())
        assert moves is None or moves <= enough
        if backend != "auto" and moves is None and enough > 30:
            continue
        result = cpgames.shortest(puzzle, backend=backend)
        assert (result.status, result.moves) == ("none" if moves is None else "minimum", moves), game.document
        assert result.method == ("search" if backend == "auto" else "model")
        assert moves is None or len(result.solution["moves"]) == moves == result.lower_bound
        statuses.add(result.status)
    assert statuses == {"none", "minimum"}


@pytest.mark.parametrize(
    "case", cases(*FILES, having="shortest") + cases(*FILES, slow=True, having="shortest")
)
def test_reference_cases(case):
    result = cpgames.shortest(cpgames.from_dict(case["document"]))
    assert (result.status, result.moves) == (
        ("none", None) if case["shortest"] < 0 else ("minimum", case["shortest"])
    )


@pytest.mark.parametrize("backend", ["auto", "sat"])
def test_whenever_time_runs_out_the_result_is_true(backend, monkeypatch):
    monkeypatch.setattr("cpgames._methods.layers.shortest._FIRST_GUESS", 256)
    level = "-------\n-$-$-$-\n---@---\n.-----.\n---.---" if backend == "auto" else "@--$-----."
    puzzle = cpgames.from_dict({"puzzle": "sokoban", "level": level, "moves": 0})
    moves, statuses, readings = cpgames.shortest(puzzle).moves, [], 0
    while "minimum" not in statuses:
        result = cpgames.shortest(puzzle, backend=backend, cancel=SetAfter(readings))
        assert result.lower_bound <= moves <= (result.moves or moves)
        assert (result.solution is None) == (result.status == "unknown")
        statuses.append(result.status)
        readings += 1 + readings // (2 if backend == "auto" else 20)
    assert set(statuses) == {"unknown", "feasible", "minimum"}
    assert result.moves == moves


@pytest.mark.parametrize("name", ["simon/starter", "tour/locked-door"])
def test_other_kinds_are_refused(name):
    with pytest.raises(cpgames.InputError, match="puzzle: shortest serves snake and sokoban"):
        cpgames.shortest(cpgames.load(f"example:{name}"))


def test_the_command_ignores_the_limit_and_the_clues(cli):
    code, out, _ = cli("shortest", "-", "--json", stdin=CORRIDOR)
    result = json.loads(out)
    assert (code, result["status"], result["moves"], result["solution"]) == (
        0,
        "minimum",
        3,
        {"moves": "EEE"},
    )
    assert cli("shortest", "-", stdin=CORRIDOR).out.startswith("minimum: 3 moves, and no fewer will do\n")


def test_exit_codes(cli):
    assert cli("shortest", "-", stdin=CORRIDOR.replace("@-$-.", "$-@-."))[:2] == (
        1,
        "none: there is no plan of any length\n",
    )
    assert cli("shortest", "example:simon/starter").code == 2
    code, out, _ = cli("shortest", "-", "--time-limit", 0, stdin=CORRIDOR)
    assert (code, out.split(":")[0]) == (3, "unknown")
