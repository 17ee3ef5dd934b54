"""Every encoding against brute force, and the helper that does so against wrong encodings."""

import random
from itertools import combinations

import pytest

import cpgames
from cpgames._backends.session import Session
from cpgames._base.budget import Budget
from cpgames._base.run import Run
from cpgames._encodings import counters, order, position, table
from cpgames._encodings.compiler import compile_eagerly
from cpgames._encodings.cycles import disjoint_cycles, round_trip
from cpgames._encodings.integers.lowering import Lowered
from cpgames._encodings.registry import CATALOGUE, INTEGER_FAMILIES, Encoding
from cpgames.extend import Table, WrongAnswer, check_encoding

BUILT_IN = [
    (family, name)
    for family, known in CATALOGUE.items()
    for name, found in known.items()
    if found.encode.__module__.startswith("cpgames.")
]
VARIANTS = [
    ("path", "crt(moduli=[])"),
    ("path", "crt(moduli=[4, 6, 5])"),
    ("path", "cutset(merge=False, links=False)"),
    ("path", "cutset(moduli=[2, 3])"),
]


def test_the_catalogue_has_every_promised_name():
    paths = "unary order binary lfsr crt elimination subtour cutset native"
    assert set(paths.split()) <= set(CATALOGUE["path"])
    assert {"pairwise", "unary", "binary", "elimination", "cycles", "native"} <= set(CATALOGUE["order"])


@pytest.mark.parametrize(("family", "name"), BUILT_IN + VARIANTS)
def test_each_encoding_has_the_solutions_of_brute_force(family, name):
    assert check_encoding(family, name, cases=36 if family in ("path", "position") else 20) > 50


@pytest.mark.parametrize(("family", "name"), [("path", "cutset"), ("path", "crt"), ("order", "cycles")])
def test_encodings_serve_cpsat_too(family, name):
    assert check_encoding(family, name, cases=6, backend="cpsat") > 0


def narrow_counter(cnf, circuit):
    counters.count_along(cnf, circuit, counters.binary_counter(2))


def every_node_has_a_position(cnf, circuit):
    at = position.one_hot_positions(cnf, circuit, circuit.size - 1)
    for node in range(circuit.size):
        cnf.add([-1, *(step[node] for step in at if node in step)])


def levels_too_few(cnf, subject):
    order.binary(cnf, subject)
    if len(subject.arcs) > 8:
        cnf.add([-literal for _, _, literal in subject.arcs[1:]][:7])


def ignores_when(cnf, literals):
    cnf.clauses.extend((-a, -b) for a, b in combinations(literals, 2))


def cuts_nothing_off(cnf, circuit):
    return lambda true: [[1]]


def loses_a_row(cnf, subject):
    table.support(cnf, Table(subject.columns, subject.rows[1:]))


def nothing(cnf, *subject):
    pass


@pytest.mark.parametrize(
    ("family", "encode", "message"),
    [
        *((family, nothing, "wrongly allows") for family in CATALOGUE if family not in INTEGER_FAMILIES),
        ("path", narrow_counter, "wrongly allows"),
        ("path", every_node_has_a_position, "wrongly forbids"),
        ("path", cuts_nothing_off, "leave its candidate standing"),
        ("order", levels_too_few, "wrongly forbids"),
        ("at_most_one", ignores_when, "`when`"),
        (
            "table",
            loses_a_row,
            "wrongly forbids",
        ),
        ("cardinality", lambda cnf, literals, bound: cnf.at_most_one(literals), "wrongly forbids"),
    ],
)
def test_the_check_catches_a_wrong_encoding(family, encode, message, monkeypatch):
    monkeypatch.setitem(
        CATALOGUE[family], "wrong", Encoding(family, "wrong", encode, encode is cuts_nothing_off)
    )
    with pytest.raises(WrongAnswer, match=message):
        check_encoding(family, "wrong")


def test_the_check_refuses_bad_input_and_keeps_to_its_time():
    with pytest.raises(cpgames.InputError, match="did you mean 'cutset'"):
        check_encoding("path", "cutsets")
    with pytest.raises(cpgames.InputError, match="cases"):
        check_encoding("path", "cutset", cases=0)
    with pytest.raises(cpgames.Timeout):
        check_encoding("path", "cutset", time_limit=0)


@pytest.mark.parametrize("moduli", ["3", "[1]", "[2.0]", "'23'", "[True]", "[99999]"])
def test_bad_moduli_are_refused(moduli):
    with pytest.raises(cpgames.InputError, match="moduli"):
        check_encoding("path", f"crt(moduli={moduli})")


@pytest.mark.parametrize(("width", "taps"), counters.TAPS.items())
def test_each_shift_register_has_the_full_period(width, taps):
    polynomial, period = 1 + 2**width + sum(2**tap for tap in taps), 2**width - 1

    def times(a, b):
        product = 0
        for place in reversed(range(width)):
            product = min(2 * product, 2 * product ^ polynomial) ^ (a if b >> place & 1 else 0)
        return product

    def state_after(steps):
        state = 1
        for bit in f"{steps:b}":
            state = times(times(state, state), 2 if bit == "1" else 1)
        return state

    factors = {each for low in range(2, 2**12 + 1) if period % low == 0 for each in (low, period // low)}
    assert state_after(period) == 1
    assert all(state_after(factor) != 1 for factor in factors - {period})
    assert counters.shift_register(width).spell(100) == state_after(100)


def test_disjoint_cycles_are_cycles_and_leave_none():
    dice = random.Random(0)
    for _ in range(200):
        later = {a: {b: 1 for b in range(9) if a != b and dice.random() < 0.2} for a in range(9)}
        cycles = list(disjoint_cycles(later))
        assert all(b in later[a] for cycle in cycles for a, b in round_trip(cycle))
        nodes = [node for cycle in cycles for node in cycle]
        assert len(nodes) == len(set(nodes))
        left = set(later) - set(nodes)
        for _ in later:
            left = {node for node in left if left & later[node].keys()}
        assert not left


def tangled(size):
    """A model of a loop through a random graph of degree about 4."""
    dice, model = random.Random(size), cpgames.Model()
    links = {frozenset(arc) for _ in range(2) for arc in round_trip(dice.sample(range(size), size))}
    model.path({arc: model.bool() for a, b in links for arc in ((a, b), (b, a))}, closed=True)
    return Lowered(model._store, Run())


def test_default_formulas_grow_in_step_with_the_model():
    def lazy_clauses(problem):
        with Session(problem, Run()) as session:
            return session.run.meter.clauses

    small, large = tangled(300), tangled(3000)
    assert lazy_clauses(large) < 11 * lazy_clauses(small)
    whole = [len(compile_eagerly(problem, {}, Budget()).clauses) for problem in (small, large)]
    assert whole[1] < 15 * whole[0]  # the counters gain a few bits


def test_merging_cycles_spares_refinements():
    grid = cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 8, "cols": 10}, "closed": True, "start": 0})
    merging, plain = (
        cpgames.solve(grid, encodings={"path": f"cutset(merge={merge})"}) for merge in (True, False)
    )
    assert merging.status == plain.status == "solved"
    assert merging.stats.refinements < plain.stats.refinements
