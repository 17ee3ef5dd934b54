"""A time-out is never a "no". The work here would take years, so a test that returns at all was stopped."""

import os
import signal
import threading

import pytest

import cpgames
from cpgames._backends.sat import INCREMENTAL

BACKENDS = ["sat", "cpsat"]


def pigeons(escape=False):
    """17 pigeons in 16 holes. `escape` adds one solution, which is easy to find."""
    model = cpgames.Model()
    free = model.bool("free") if escape else False
    nest = model.bools((17, 16), "nest")
    for pigeon in nest.rows:
        model.clause([free, *pigeon])
    for hole in nest.cols:
        model.at_most(1, hole)
    model.at_most(0, nest, when=free)
    return model


def hard_factoring():
    """Two 40-bit factors of a prime, by long multiplication."""
    model = cpgames.Model()
    a, b = model.bools(40), model.bools(40)
    columns = [[] for _ in range(160)]
    for (i,), x in a.items():
        for (j,), y in b.items():
            columns[i + j].append(model.all_of([x, y]))
    for place, column in enumerate(columns[:-1]):
        while len(column) > 1:
            three = [column.pop(0) for _ in range(min(3, len(column)))]
            total, carry = model.bool(), model.bool()
            rows = [[number >> at & 1 for at in range(len(three))] for number in range(2 ** len(three))]
            model.table([*three, total, carry], [[*row, sum(row) % 2, sum(row) // 2] for row in rows])
            column.append(total)
            columns[place + 1].append(carry)
        for bit in column:
            model.require(bit if (2**78 - 11) >> place & 1 else ~bit)
    return model


@pytest.fixture(scope="module")
def hard():
    return hard_factoring()


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_query_says_unknown(hard, backend):
    options = {"backend": backend, "time_limit": 0.4}
    assert cpgames.solve(hard, **options).status == "unknown"
    assert cpgames.unique(hard, **options).status == "unknown"
    assert cpgames.minimise(hard, **options).status == "unknown"
    result = cpgames.count(hard, **options)
    assert (result.count, result.exact) == (0, False)
    with pytest.raises(cpgames.Timeout):
        list(cpgames.solutions(hard, **options))


@pytest.mark.parametrize("solver", [*INCREMENTAL, "kissat404", "lingeling"])
def test_every_solver_answers_and_stops(solver):
    assert cpgames.unique(cpgames.load("example:citymaze/own-board"), solver=solver).status == "unique"
    assert cpgames.solve(pigeons(), solver=solver, time_limit=0.2).status in ("unknown", "none")


def test_one_solution_and_no_proof_is_not_unique():
    result = cpgames.unique(pigeons(escape=True), backend="sat", time_limit=0.5)
    assert result.status == "unknown"


@pytest.mark.parametrize("backend", BACKENDS)
def test_cancel_acts_as_a_time_out(hard, backend):
    cancel = threading.Event()
    threading.Timer(0.4, cancel.set).start()
    assert cpgames.solve(hard, backend=backend, cancel=cancel).status == "unknown"


@pytest.mark.parametrize("backend", BACKENDS)
def test_ctrl_c_interrupts_and_the_next_query_works(hard, backend):
    cpgames.solve(cpgames.Model(), backend=backend)  # so that the signal does not land in an import
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            cpgames.solve(hard, backend=backend)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, previous)
    assert cpgames.unique(cpgames.load("example:tour/starter"), backend=backend).status == "unique"


def test_the_deadline_covers_the_search_for_hidden_variables():
    model = hard_factoring()
    model.answer(model.bool("shown"))
    assert cpgames.minimise(model, {"shown": True}, time_limit=0.3).status == "unknown"


def test_the_deadline_covers_building():
    puzzle = cpgames.from_dict({"puzzle": "steps", "rows": 90, "cols": 90, "pieces": list("ABCDEFGH") * 100})
    assert cpgames.solve(puzzle, backend="sat", time_limit=0.3).status == "unknown"


def test_a_cut_count_is_a_true_lower_bound():
    model = cpgames.Model()
    model.exactly(30, model.bools(60))
    result = cpgames.count(model, method="enumerate", time_limit=1)
    assert not result.exact
    assert 0 < result.count < 118264581564861424


def test_a_cut_minimise_keeps_its_best_set_and_a_bound(monkeypatch):
    from cpgames._queries.minimise.search import Search

    cancel = threading.Event()
    extend = Search._extend

    def until_a_bound_is_known(search, *arguments):
        if search.lower_bound == 2:
            cancel.set()
        return extend(search, *arguments)

    monkeypatch.setattr(Search, "_extend", until_a_bound_is_known)
    puzzle = cpgames.from_dict(
        {"puzzle": "tour", "grid": {"rows": 6, "cols": 6}, "closed": True, "reveal": "links"}
    )
    result = cpgames.minimise(puzzle, cpgames.solve(puzzle, backend="sat"), backend="sat", cancel=cancel)
    assert result.status == "feasible"
    assert 2 <= result.lower_bound < result.clues
    assert cpgames.unique(result.puzzle).status == "unique"
