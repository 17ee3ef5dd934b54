"""What a host program relies on."""

import dataclasses
import gc
import pickle
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy
import psutil
import pytest

import cpgames
from cpgames._formats.examples import example_paths

STARTERS = [name for name in example_paths() if name.endswith("/starter")]


def results_of(puzzle, **options):
    solved = cpgames.solve(puzzle, **options)
    asked = [query(puzzle, **options) for query in (cpgames.count, cpgames.unique, cpgames.minimise)]
    return [solved, *asked, cpgames.check(puzzle, solved)]


@pytest.mark.parametrize("example", STARTERS)
def test_puzzles_and_results_pickle_and_do_not_change(example):
    puzzle = cpgames.load(example)
    results = results_of(puzzle)
    assert pickle.loads(pickle.dumps([puzzle, results])) == [puzzle, results]
    assert len({puzzle, cpgames.load(example), *results}) == 6
    with pytest.raises(dataclasses.FrozenInstanceError):
        results[0].status = "none"
    solution = results[0].solution
    solution.to_dict().clear()
    assert solution == solution.to_dict() != {}


def test_variables_still_fit_a_model_that_was_pickled():
    model = cpgames.Model()
    x = model.int(1, 3)
    copy = pickle.loads(pickle.dumps(model))
    copy.require(x > 1)
    assert [cpgames.count(each).count for each in (model, copy)] == [3, 2]


def test_queries_run_in_threads_quietly_and_leave_no_trace(capfd):
    puzzle = cpgames.load("example:tour/locked-door")

    def state():
        return signal.getsignal(signal.SIGINT), random.getstate(), numpy.random.get_state()[1].tolist()

    before, threads = state(), set(threading.enumerate())
    with ThreadPoolExecutor(4) as pool:
        backends = ["auto", "sat", "cpsat"] * 2
        answers = list(pool.map(lambda backend: results_of(puzzle, backend=backend, seed=5)[:3], backends))
    assert answers == [results_of(puzzle, seed=5)[:3]] * 6
    assert state() == before
    assert set(threading.enumerate()) <= threads
    assert capfd.readouterr() == ("", "")


def test_closing_the_iterator_frees_its_solver(monkeypatch):
    from cpgames._backends.sat import SatBackend

    closed, close = [], SatBackend.close
    monkeypatch.setattr(SatBackend, "close", lambda backend: closed.append(close(backend)))
    found = cpgames.solutions(
        cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 4, "cols": 4}}), backend="sat"
    )
    next(found)
    assert not closed
    found.close()
    assert len(closed) == 1


def test_memory_stays_flat_over_10000_queries():
    model = cpgames.Model()
    model.exactly(2, model.bools(5))
    tour = cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 2, "cols": 2}})

    def memory_after(rounds):
        for _ in range(rounds):
            cpgames.unique(model)
            cpgames.solve(tour, backend="sat")
        gc.collect()
        return psutil.Process().memory_info().rss

    warm = memory_after(200)
    assert memory_after(5000) - warm < 4 * 2**20
