"""Wide integers and large weights: right answers, within the deadline and in little memory."""

import itertools
import json
import pickle
import random
import subprocess
import sys
import textwrap
import warnings

import pytest

import cpgames
from cpgames import InputError, Model
from cpgames._encodings import pysat_calls
from cpgames._encodings.sizes import count_size, sum_size
from cpgames._encodings.sums import _AT_MOST_ONE_ONLY, _CARDINALITY, _PSEUDO_BOOLEAN

RELATIONS = {"<=": int.__le__, "==": int.__eq__, ">=": int.__ge__}


def random_sums(rng):
    """A model of up to two wide integers and some Booleans, and its count by brute force."""
    model = Model()
    sizes = rng.choice([(), (40,), (300,), (35, 50)])
    lows = [rng.randint(-60, 60) for _ in sizes]
    integers = [
        model.int(low, low + size, encoding=rng.choice(["one-hot", "one-hot", "order"]))
        for low, size in zip(lows, sizes, strict=True)
    ]
    bits = [model.bool() for _ in range(7 - 3 * len(sizes))]
    domains = [range(each.low, each.high + 1) for each in integers] + [(0, 1)] * len(bits)
    points = list(itertools.product(*domains))
    for _ in range(rng.randint(1, 3)):
        scale = rng.choice([5, 1000, 2**30, 2**31, 2**45])
        weights = [rng.choice([-1, 1]) * rng.randint(scale // 3, scale) for _ in domains]
        relation, guard = rng.choice(list(RELATIONS)), rng.choice([None, bits[-1]])
        bound = sum(map(int.__mul__, weights, rng.choice(points)))
        model.linear(zip(weights, integers + bits, strict=True), relation, bound, when=guard)
        points = [
            point
            for point in points
            if (guard is not None and not point[-1])
            or RELATIONS[relation](sum(map(int.__mul__, weights, point)), bound)
        ]
    model.answer(bits, integers[:1])
    return model, len({(*point[:1], *point[len(sizes) :]) for point in points})


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize("seed", range(20))
def test_random_sums_are_counted_right(seed, backend):
    model, wanted = random_sums(random.Random(seed))
    result = cpgames.count(model, backend=backend, time_limit=60)
    assert (result.count, result.exact) == (wanted, True)


def heavy_model():
    model = Model()
    x = [model.bool(name) for name in "abcdg"]
    weights = [1600000000, 1900000001, 1900000001, 700000000]
    model.linear(zip(weights, x, strict=False), "<=", 3500000001, when=x[4])
    model.clause([x[2], x[4]])
    return model


def test_cpsat_counts_weights_past_32_bits():
    assert cpgames.count(heavy_model(), backend="cpsat").count == 18


def test_export_says_when_cpsat_needs_a_parameter(tmp_path):
    with pytest.warns(UserWarning, match="presolve_inclusion_work_limit=0"):
        result = cpgames.export(heavy_model(), tmp_path / "heavy.pbtxt")
    assert result.note in (tmp_path / "heavy.pbtxt").read_text()
    with warnings.catch_warnings(action="error"):
        assert cpgames.export(heavy_model(), tmp_path / "heavy.cnf").note is None
        assert cpgames.export(cpgames.load("example:tour/locked-door"), tmp_path / "light.pb").note is None


def in_little_memory(code):
    """What the code prints, in a process that may take 3 GiB and a minute."""
    pytest.importorskip("resource")
    head = """
        import json, random, resource, time, cpgames
        resource.setrlimit(resource.RLIMIT_DATA, (3 * 2**30, 3 * 2**30))
        m = cpgames.Model()
    """
    script = textwrap.dedent(head) + textwrap.dedent(code)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_schoolbook_sums():
    printed = in_little_memory("""
        d = {c: m.int(0, 9, c) for c in "SENDMORY"}
        value = lambda word: sum(10**i * d[c] for i, c in enumerate(reversed(word)))
        m.all_different(d.values())
        m.require((d["S"] != 0) & (d["M"] != 0) & (value("SEND") + value("MORE") == value("MONEY")))
        print("".join(str(each) for each in cpgames.unique(m).solutions[0].to_dict().values()))

        m = cpgames.Model()
        x, y = m.ints(2, 0, 100)
        m.require(x < y)
        print(cpgames.count(m, backend="sat").count)

        m = cpgames.Model()
        weights = random.Random(1).sample(range(1, 1000), 100)
        m.linear(zip(weights, m.bools(100)), "==", sum(weights) // 2)
        print(cpgames.solve(m).status)
    """)
    assert [sorted(printed.split()[0]), *printed.split()[1:]] == [sorted("95671082"), "5050", "solved"]


def test_large_random_sums_end_at_their_deadline():
    """Each has a solution. Unguarded, most would run for minutes in one native call and then abort."""
    printed = in_little_memory("""
        outcomes = []
        for seed in range(12):
            rng, m = random.Random(seed), cpgames.Model()
            high, size = rng.choice([(1, 3000), (1, 300), (9, 40), (400, 6), (5000, 3)])
            weights = [rng.randint(1, rng.choice([1, 100, 10**4, 10**9])) for _ in range(size)]
            bound = sum(weight * rng.randint(0, high) for weight in weights)
            m.linear(zip(weights, m.ints(size, 0, high)), rng.choice(["<=", "==", ">="]), bound)
            named = rng.choice([None, "best", "bdd", "seqcounter", "watchdog", "sortnetwrk"]) if seed % 2 else None
            began = time.monotonic()
            try:
                outcome = cpgames.solve(m, time_limit=0.5, encodings=named and {"pseudo_boolean": named}).status
            except cpgames.InputError as error:
                outcome = "refused" if named and repr(named) in str(error) else str(error)
            outcomes.append((outcome, time.monotonic() - began))
        print(json.dumps(outcomes))
    """)
    outcomes = json.loads(printed)
    assert {"solved", "refused"} <= {outcome for outcome, _ in outcomes} <= {"solved", "unknown", "refused"}
    assert max(seconds for _, seconds in outcomes) < 15  # a missed deadline, however busy the machine is


@pytest.mark.parametrize(
    ("family", "name", "most"),
    [("cardinality", "seqcounter", 10_000), ("cardinality", "totalizer", 2), ("at_most_one", "pairwise", 1)],
)
def test_a_named_encoding_past_the_limit_is_refused_by_name(family, name, most):
    model = Model()
    model.at_most(most, model.bools(20_000))
    with pytest.raises(InputError, match=rf"^encodings\.{family}: .*'{name}'.*CPGAMES_MAX_CLAUSES"):
        cpgames.solve(model, encodings={family: name})


@pytest.mark.parametrize("encodings", [{"pseudo_boolean": "bdd"}, {"cardinality": "totalizer"}])
def test_a_child_process_gives_the_same_clauses(monkeypatch, tmp_path, encodings):
    model = Model()
    bits = model.bools(12)
    model.linear(zip(range(3, 15), bits, strict=True), "<=", 40, when=bits[0])
    model.at_least(3, bits)
    cpgames.export(model, tmp_path / "here.cnf", encodings=encodings)
    monkeypatch.setattr(pysat_calls, "QUICK_CLAUSES", 0)
    monkeypatch.setattr(pysat_calls, "_encode", None)
    cpgames.export(model, tmp_path / "there.cnf", encodings=encodings)
    assert (tmp_path / "here.cnf").read_text() == (tmp_path / "there.cnf").read_text()


@pytest.mark.parametrize("name", [*_AT_MOST_ONE_ONLY, *_CARDINALITY])
def test_no_cardinality_encoding_is_far_above_its_estimate(name):
    rng = random.Random(name)
    for size in (5, 33, 130, 400):
        bound = rng.randint(1, size - 2) if name in _CARDINALITY else 1
        clauses, _ = pysat_calls._encode(name, list(range(2, size + 2)), None, bound, size + 1)
        assert len(clauses) <= 1.25 * count_size(name, size, bound)


@pytest.mark.parametrize("name", _PSEUDO_BOOLEAN)
def test_no_weighted_encoding_is_far_above_its_estimate(name):
    rng, tried = random.Random(name), 0
    for size, heaviest in itertools.product((4, 9, 20, 60), (3, 30, 1000, 10**9)):
        weights = [rng.randint(1, heaviest) for _ in range(size)]
        bound = rng.randint(max(weights), sum(weights) - 1)
        if (estimate := sum_size(name, weights, bound)) < 300_000:
            clauses, _ = pysat_calls._encode(name, list(range(2, size + 2)), weights, bound, size + 1)
            assert len(clauses) <= 1.25 * estimate
            tried += 1
    assert tried >= 6


@pytest.mark.parametrize(
    ("grow", "count"),
    [
        (lambda z, y: (z & y) | (~z & ~y), 2),
        (lambda z, y: z | z | y, 3),
        (lambda z, y: z & y & z, 1),
        (lambda z, y: z + z + y >= 2, 2),
    ],
)
def test_a_shared_condition_is_walked_once(grow, count):
    model = Model()
    z, y = model.bools(2)
    for _ in range(60):
        z = grow(z, y)
    model.require(z)
    assert cpgames.count(model).count == count
    assert len(pickle.loads(pickle.dumps(model))._store.constraints) < 200


def test_a_shared_sum_is_walked_once():
    model = Model()
    previous, total = model.bools(2)
    for _ in range(80):
        previous, total = total, previous + total
    model.require(total - previous == 14472334024676221 + 8944394323791464)  # two Fibonacci numbers
    assert [list(each.to_dict().values()) for each in cpgames.solutions(model)] == [[True, True]]
