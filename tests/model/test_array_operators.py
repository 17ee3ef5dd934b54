"""Operators on arrays work item by item, and no comparison becomes a constant unnoticed."""

import itertools

import numpy
import pytest

import cpgames
from cpgames import InputError, Model

GRIDS = [numpy.reshape(values, (2, 2)) for values in itertools.product(range(3), repeat=4)]


@pytest.mark.parametrize(
    "condition",
    [
        lambda x: (x[0] == x[1]).all(),
        lambda x: (x[0] != x[1]).any(),
        lambda x: (x == numpy.eye(2, dtype=int)).all(),
        lambda x: (numpy.eye(2, dtype=bool) < x).all(),
        lambda x: (x + [0, 1] <= 2).all(),  # noqa: RUF005
        lambda x: (x[:, :1] - x[0] >= [[0], [1]]).all(),
        lambda x: (x[0, 0] < x[1]).all(),
        lambda x: (x[0, 0] + x[1] == 2).any(),
        lambda x: (3 - 2 * x > -x).all(),
        lambda x: (numpy.array([1, 2]) * x).sum() == 5,
        lambda x: numpy.array([1, 2]) @ x[0] == x[1] @ [2, 1],
        lambda x: (x.sum(axis=0) == x.sum(axis=1) + 0).all(),
        lambda x: numpy.sum(x == 1) == 2,
        lambda x: ((x == 0) | ~(x[0] > 1) & (x[1, 1] == 2)).all(),
        lambda x: ((x[0, 0] == 1) ^ (x[1] == 1)).all(),
        lambda x: (x[:0] == 1).all(),
        lambda x: (x[:0] == 1).any(),
        lambda x: (x[0, 0] == 1) == numpy.True_,
    ],
)
def test_operators_agree_with_numpy(condition):
    model = Model()
    model.require(condition(model.ints((2, 2), 0, 2)))
    assert cpgames.count(model).count == sum(bool(condition(grid)) for grid in GRIDS)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda model, x: model.require(x[0] == x[1]),
        lambda model, x: model.require(x[0] != x[1]),
        lambda model, x: model.require(x[0] == [0, 1]),
        lambda model, x: model.require(x[0, 0] == x[1]),
        lambda model, x: model.clause([x[0] == x[1]]),
        lambda model, x: model.clue(x == 1),
        lambda model, x: model.clause([], when=x[0] == x[1]),
        lambda model, x: model.require(not (x[0] == x[1])),  # noqa: SIM201
        lambda model, x: model.require(x.rows == x.cols),
        lambda model, x: bool((x == 1)[0]),
    ],
)
def test_an_array_of_conditions_is_not_one_condition(misuse):
    model = Model()
    with pytest.raises((InputError, TypeError), match=r"\.all\(\) or \.any\(\)"):
        misuse(model, model.ints((2, 2), 0, 1))


@pytest.mark.parametrize("other", ["1", None, 1.5, b"1", {1}, object()], ids=lambda each: type(each).__name__)
@pytest.mark.parametrize(
    "side",
    [lambda x: x, lambda x: x[0, 0], lambda x: x[0, 0] == 1, lambda x: x[0, 0] + 1],
    ids=["array", "integer", "condition", "sum"],
)
def test_a_comparison_with_no_number_is_refused(side, other):
    model = Model()
    mine = side(model.ints((2, 2), 0, 1))
    for compare in (lambda: mine == other, lambda: other != mine):
        with pytest.raises(InputError, match="expected a"):
            model.require(compare())


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda x: x[0] == [0, 1, 1], "do not fit"),
        (lambda x: x == [[0], [1, 1]], "differ in length"),
        (lambda x: x[0, 0] == [0, 1], "whole number"),
        (lambda x: x.neighbours(0, 0) == 1, "compare its sum"),
        (lambda x: x.rows != 1, "compare its sum"),
        (lambda x: x.all(), "not conditions"),
    ],
)
def test_misuse_is_named(misuse, words):
    with pytest.raises(InputError, match=words):
        misuse(Model().ints((2, 2), 0, 1))


def test_an_array_of_variables_still_serves_as_a_list():
    model = Model()
    bits = model.bools(3)
    cells = [bits[0]]
    cells += bits
    assert isinstance(cells, list) and len(cells) == 4
    assert bits and not bits[:0] and {bits: 1}[bits] and bits[0] not in [None]
    model.clause([], when=bits)
    assert cpgames.count(model).count == 7
