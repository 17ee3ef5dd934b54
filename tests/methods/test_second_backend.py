"""`auto` chooses between SAT and CP-SAT, or lets both run."""

import threading
from itertools import product

import pytest

import cpgames
from cpgames._backends.protocol import Batch
from cpgames._backends.sat import SatBackend
from cpgames._methods import prospects, second_backend


def weighing(weights, total):
    model = cpgames.Model()
    counts = model.ints(len(weights), 0, 3, "count")
    model.require(sum(weight * count for weight, count in zip(weights, counts, strict=True)) == total)
    rows = [
        row for row in product(range(4), repeat=len(weights)) if sum(map(int.__mul__, weights, row)) == total
    ]
    return model, counts, rows


@pytest.fixture
def stalling_sat(monkeypatch):
    """It finds one solution and then no more, though it never says that there is none."""
    several = SatBackend.several

    def once(backend, answers, most):
        backend.several = lambda answers, most: Batch([], False)
        return several(backend, answers, most)

    monkeypatch.setattr(SatBackend, "several", once)


def test_the_model_tells_the_likely_winner():
    clauses, loop = cpgames.Model(), cpgames.Model()
    clauses.clause(clauses.bools(3))
    loop.loop(loop.edges((3, 3)))
    models = [clauses, loop, weighing([2, 3], 5)[0], weighing([2000, 3001], 5001)[0]]
    assert [prospects.likely_winner(each._store) for each in models] == ["sat", "sat", "unclear", "cpsat"]


@pytest.mark.parametrize("workers", [1, 2, 3])
def test_cpsat_finishes_what_sat_began_and_no_solution_comes_twice(stalling_sat, workers):
    model, counts, rows = weighing([1000, 2000, 3000, 5000], 11_000)
    threads = threading.active_count()
    found = cpgames.solutions(model, workers=workers, time_limit=60)
    assert sorted(tuple(each[counts]) for each in found) == rows
    result = cpgames.unique(weighing([1000, 2001], 3001)[0], workers=workers, time_limit=60)
    assert (result.status, result.stats.backend) == ("unique", "cpsat")
    assert threading.active_count() == threads


def test_where_it_is_unclear_they_take_turns(stalling_sat, monkeypatch):
    monkeypatch.setitem(second_backend._TURNS, "unclear", second_backend.Turns(0, 0.33))
    result = cpgames.unique(weighing([2, 5], 7)[0], time_limit=60)
    assert (result.status, result.stats.backend) == ("unique", "cpsat")


def test_a_named_backend_runs_alone(stalling_sat):
    assert cpgames.unique(weighing([1000, 2001], 3001)[0], backend="sat", time_limit=0.4).status == "unknown"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_turn_that_runs_out_is_no_answer(monkeypatch, workers):
    from cpgames._backends.cpsat_turns import CpSatInTurns

    monkeypatch.setattr(CpSatInTurns, "_seconds", 0.01)
    model = cpgames.Model()
    factors = model.ints(2, 2, 2**30)
    model.require(factors[0] * factors[1] == 1_000_000_007 * 998_244_353)
    model.require(factors[0] + factors[1] > 10**6)
    assert cpgames.solve(model, time_limit=0.8, workers=workers).status != "none"


def test_a_huge_formula_goes_to_cpsat_alone(monkeypatch):
    monkeypatch.setattr(prospects, "_FEW_CONSTRAINTS", 0)
    monkeypatch.setattr(prospects, "_MOST_CLAUSES", 10)
    result = cpgames.unique(weighing([2, 5, 30], 7)[0])
    assert (result.status, result.stats.backend) == ("unique", "cpsat")
