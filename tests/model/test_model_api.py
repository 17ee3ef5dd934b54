import runpy

import pytest
from support.cases import ROOT

import cpgames
from cpgames import InputError, Model

sudoku = runpy.run_path(ROOT / "models/sudoku/sudoku.py")["sudoku"]
slitherlink = runpy.run_path(ROOT / "models/slitherlink/slitherlink.py")["slitherlink"]


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_there_are_288_small_sudoku_grids(backend):
    assert cpgames.count(sudoku(["...."] * 4), backend=backend).count == 288


def test_the_fewest_clues_of_a_small_sudoku_are_four():
    empty = sudoku(["...."] * 4)
    results = [cpgames.minimise(empty, grid) for grid in cpgames.solutions(sudoku(["1234", *["...."] * 3]))]
    assert {result.status for result in results} == {"minimum"}
    assert min(result.clues for result in results) == 4


def test_there_are_9349_loops_on_a_small_slitherlink_board():
    assert cpgames.count(slitherlink(["...."] * 4)).count == 9349


def test_slitherlink_is_minimised_over_its_numbers_and_certified(tmp_path):
    model = slitherlink(["4..", "...", "..."])
    result = cpgames.minimise(model)
    assert [clue["name"] for clue in result.puzzle.clues] == ["number[0, 0] = 4"]
    assert cpgames.certify(model, tmp_path).status == "unique"
    assert cpgames.verify(tmp_path).valid


def test_check_quotes_the_rule_that_is_broken():
    model = sudoku(["1234", "3412", "2143", "432."])
    solution = cpgames.solve(model).solution.to_dict()
    assert cpgames.check(model, solution).valid
    assert (
        "broken: row 3 has each digit once" in cpgames.check(model, {**solution, "cell[3, 3]": 2}).violations
    )


def test_check_finds_values_for_variables_outside_the_answer():
    model = Model()
    x, half = model.int(0, 5, "x"), model.int(0, 5, "half")
    model.answer(x)
    model.require(x == 2 * half)
    assert [cpgames.check(model, {"x": value}).valid for value in range(6)] == [True, False] * 3


@pytest.mark.parametrize("suffix", ["json", "toml"])
def test_a_model_is_saved_and_loaded_whole(tmp_path, suffix):
    cpgames.save(slitherlink(["3.", ".."]), tmp_path / f"model.{suffix}")
    assert cpgames.count(cpgames.load(tmp_path / f"model.{suffix}")).count == 4


def test_arrays_index_like_numpy():
    model = Model()
    grid = model.ints((2, 3), 0, 9, "g")
    assert grid[1][2] is grid[1, 2] is grid[-1, -1]
    assert [each.name for each in grid[:, 1]] == ["g[0, 1]", "g[1, 1]"]
    assert [each.name for each in grid.neighbours(0, 0)] == ["g[1, 0]", "g[0, 1]"]
    for (row, col), each in grid.items():
        model.require(each == 3 * row + col)
    assert cpgames.solve(model).solution[grid] == [[0, 1, 2], [3, 4, 5]]
    with pytest.raises(IndexError):
        grid[2, 0]


def test_expressions_and_results_have_no_truth_value():
    model = Model()
    x, n = model.bool(), model.int(0, 3)
    for value in (x, n == 1, n + 1, x & x):
        with pytest.raises(TypeError, match="combine with &"):
            bool(value)
    with pytest.raises(TypeError, match="test its `status`"):
        bool(cpgames.unique(model))


def test_a_long_sum_or_chain_needs_no_recursion():
    model = Model()
    x = model.bools(5000)
    chain = x[0]
    for each in x:
        chain |= each
    model.require(chain)
    model.require(sum(x) <= 1)
    assert sum(cpgames.solve(model).solution.values()) == 1


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda model, x: model.clause([Model().bool("y")]), "clause: .* belongs to another model"),
        (lambda model, x: model.clause([3]), "clause: expected a Boolean variable"),
        (lambda model, x: model.clause(x), "clause: expected a list"),
        (lambda model, x: model.bool("x"), "name: 'x' is already taken"),
        (lambda model, x: model.int(3, 1), "high: must be at least 3"),
        (lambda model, x: model.int(0, 10**9, encoding="direct"), "high: .* CPGAMES_MAX_INTEGER_VALUES"),
        (lambda model, x: model.bools((10**6, 10**6)), "shape: .* past the limit"),
        (lambda model, x: model.exactly(1.5, [x]), "exactly: expected a whole number"),
        (lambda model, x: model.linear([(1, x)], "<", 1), "relation: expected"),
        (lambda model, x: model.linear([(0.5, x)], "<=", 1), "terms: expected a whole number"),
        (lambda model, x: x // x, "number"),
        (lambda model, x: model.table([x], [(0, 1)]), r"rows\[0\]: expected 1 values"),
        (lambda model, x: model.path({(0, 1): x}, start=7), "start: 7 is not one of the nodes"),
        (lambda model, x: model.answer(model.any_of([x, ~x])), "answer: .* got a helper"),
        (lambda model, x: model.without("nothing"), "without: nothing says"),
        (lambda model, x: (model.clue(x, requires=["y"]), cpgames.solve(model)), "there is no clue 'y'"),
        (lambda model, x: cpgames.check(model, {"y": True}), "solution.y: not an answer variable"),
    ],
)
def test_misuse_is_named(misuse, message):
    model = Model()
    with pytest.raises(InputError, match=message):
        misuse(model, model.bool("x"))
