"""The frontier sweep on plain graphs."""

import itertools
import math
import os
import random
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import cpgames
from cpgames._base.budget import Budget
from cpgames._base.errors import Declined, Timeout
from cpgames._methods.frontier import arrays, run, steps
from cpgames._methods.frontier.graph import cycles, paths
from cpgames._methods.frontier.run import Sweep

PLENTY = 2**30
LOOPS_10 = 467_260_456_608
LOOPS_14 = 56_126_499_620_491_437_281_263_608


def grid(rows, cols, wrap=False):
    edges = [(r * cols + c, r * cols + (c + 1) % cols) for r in range(rows) for c in range(cols - (not wrap))]
    edges += [
        (r * cols + c, (r + 1) % rows * cols + c) for r in range(rows - (not wrap)) for c in range(cols)
    ]
    return range(rows * cols), edges


def shuffled(vertices, edges):
    label = random.Random(1).sample(vertices, len(vertices))
    return vertices, [(label[a], label[b]) for a, b in edges]


def petersen(n, k):
    spokes = [((i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)) for i in range(n)]
    return range(2 * n), list(itertools.chain(*spokes))


def knight(k):
    pairs = itertools.combinations(range(k * k), 2)
    return range(k * k), [(a, b) for a, b in pairs if abs((a // k - b // k) * (a % k - b % k)) == 2]


def prepared(question, graph, memory_limit=PLENTY, budget=None, **options):
    return Sweep(question(*graph, Budget(), **options), budget or Budget(), memory_limit)


def counted(question, graph, **options):
    sweep = prepared(question, graph, **options)
    sweep.run()
    assert sweep.exact
    return sweep.count


def walks(vertices, edges):
    near = {v: {b for edge in edges for a, b in (edge, edge[::-1]) if a == v} for v in vertices}
    found = [(v,) for v in vertices]
    for _ in vertices[1:]:
        found = [(*walk, v) for walk in found for v in near[walk[-1]] if v not in walk]
    return found


class WideLayout(steps.Layout):
    def __init__(self, used, width):
        super().__init__(width)
        self.shifts = self.shifts[:: -(width // used)][:used]


@pytest.fixture(params=["dictionary", "arrays", "blocks"])
def engine(request, monkeypatch):
    monkeypatch.setattr(run, "_arrays_pay", lambda states, _: states and request.param != "dictionary")
    if request.param == "blocks":
        monkeypatch.setattr(arrays, "_BLOCK_BYTES", 256)


def test_random_graphs_agree_with_brute_force(engine):
    rng = random.Random(0)
    solvable = 0
    for _ in range(400):
        vertices = rng.sample(range(20), rng.randint(1, 8))
        density, bipartite = rng.uniform(0.3, 0.8), rng.random() < 0.3
        pairs = itertools.combinations_with_replacement(enumerate(vertices), 2)
        edges = [
            (a, b) for (i, a), (j, b) in pairs if ((i + j) % 2 if bipartite else 1) * density > rng.random()
        ]
        links = [edge for edge in edges if edge[0] != edge[1]]
        forced = rng.sample(links, min(len(links), rng.choice((0, 0, 1, 2, 3))))
        forbidden = rng.sample(links, min(len(links), rng.choice((0, 0, 1))))
        clues = {"forced": forced, "forbidden": forbidden}

        def obeys(walk, forced=forced, forbidden=forbidden):
            used = set(map(frozenset, itertools.pairwise(walk)))
            return used >= set(map(frozenset, forced)) and used.isdisjoint(map(frozenset, forbidden))

        every = walks(vertices, edges)
        allowed = list(filter(obeys, every))
        a, b = rng.choice(vertices), rng.choice(vertices)
        for start, end in ((None, None), (a, None), (None, b), (a, b)):
            expected = sum(start in (None, walk[0]) and end in (None, walk[-1]) for walk in allowed)
            assert counted(paths, (vertices, edges), start=start, end=end, **clues) == expected
        home = [w for w in every if w[0] == a and ((a, w[-1]) in links or (w[-1], a) in links) and len(w) > 2]
        assert 2 * counted(cycles, (vertices, edges), **clues) == sum(obeys((*walk, a)) for walk in home)
        solvable += bool(allowed)
    assert solvable > 100


@pytest.mark.parametrize(
    ("question", "graph", "expected"),
    [
        (cycles, grid(10, 10), LOOPS_10),
        (cycles, grid(14, 14), LOOPS_14),
        (paths, grid(9, 9), 1_490_832_682_992),
        (cycles, grid(6, 6, wrap=True), 3_273_360),
        (cycles, knight(6), 9_862),
        (paths, knight(5), 1_728),
        (cycles, petersen(101, 2), 0),
        (cycles, petersen(51, 2), 3),
        (cycles, (range(11), list(itertools.combinations(range(11), 2))), math.factorial(10) // 2),
    ],
)
def test_known_counts_whatever_the_labels(question, graph, expected):
    assert counted(question, shuffled(*graph)) == expected


def test_counts_of_hundreds_of_bits_are_exact(monkeypatch):
    monkeypatch.setattr(run, "_arrays_pay", lambda states, _: True)
    assert counted(cycles, grid(600, 3)) == 2**299


def test_carries_when_blocks_differ_in_length(monkeypatch):
    expected = counted(cycles, grid(70, 6))
    monkeypatch.setattr(run, "_arrays_pay", lambda states, _: True)
    monkeypatch.setattr(arrays, "_BLOCK_BYTES", 256)
    assert counted(cycles, grid(70, 6)) == expected > 2**128


def test_clashing_hashes_leave_the_count_right(monkeypatch):
    monkeypatch.setattr(run, "_arrays_pay", lambda states, _: True)
    monkeypatch.setattr(arrays, "_hashes", lambda states: (states[0] % 5).astype(np.int64) << 50)
    assert counted(cycles, grid(6, 6)) == 1_072


@pytest.mark.parametrize("width", [15, 16, 40, 127])
def test_states_of_several_words(engine, monkeypatch, width):
    """The slots are spread over a wide layout, its last included."""
    monkeypatch.setattr(steps, "Layout", lambda used: WideLayout(used, width))
    assert counted(paths, grid(5, 5)) == 8_648
    assert counted(cycles, grid(4, 4, wrap=True)) == 1_344


def test_a_shuffled_grid_is_swept_as_narrowly_as_by_rows():
    by_rows, mixed = prepared(cycles, grid(12, 12)), prepared(cycles, shuffled(*grid(12, 12)))
    by_rows.run()
    mixed.run()
    assert mixed.largest_layer <= 2 * by_rows.largest_layer < 20_000


@pytest.mark.parametrize(
    ("size", "total", "limit"), [(12, 1_076_226_888_605_605_706, 2**19), (14, LOOPS_14, 2**21)]
)
def test_past_the_memory_limit_the_count_is_a_useful_bound(size, total, limit):
    sweep = prepared(cycles, grid(size, size), memory_limit=limit)
    sweep.run()
    assert not sweep.exact
    assert 0 < sweep.count < total


def test_the_memory_limit_holds():
    sweep = prepared(cycles, grid(7, 7, wrap=True), memory_limit=2**23)
    tracemalloc.start()
    try:
        sweep.run()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert not sweep.exact
    assert peak < 2**23


def test_cancel_leaves_a_useful_bound():
    cancel = threading.Event()
    sweep = prepared(cycles, grid(16, 16), budget=Budget(cancel=cancel))
    with pytest.raises(Timeout):
        for _ in sweep.pauses():
            if sweep.count:
                cancel.set()
    assert not sweep.exact
    assert 0 < sweep.count < 65_882_516_522_625_836_326_159_786_165_530_572


def test_a_map_far_too_wide_to_finish_has_a_bound():
    sweep = prepared(paths, grid(20, 20))
    for _ in itertools.islice(sweep.pauses(), 1_300):
        if sweep.count:
            break
    assert sweep.count > 10**9


def test_too_wide_a_frontier_is_declined():
    with pytest.raises(Declined, match="frontier"):
        prepared(cycles, (range(140), list(itertools.combinations(range(140), 2)))).run()


def test_a_small_sweep_loads_no_numpy():
    code = f"""
import sys
from cpgames._base.budget import Budget
from cpgames._methods.frontier.graph import cycles
from cpgames._methods.frontier.run import Sweep
sweep = Sweep(cycles(*{grid(10, 10)}, Budget()), Budget(), 2**30)
sweep.run()
assert sweep.count == {LOOPS_10} and "numpy" not in sys.modules
"""
    home = str(Path(cpgames.__file__).parents[1])
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONPATH": home})
