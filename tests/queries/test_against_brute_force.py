import random
from itertools import combinations

import pytest
from support.cases import spelt
from support.small_puzzles import KINDS, small_puzzle

import cpgames

SEEDS = range(24)


@pytest.mark.parametrize("kind", KINDS)
def test_solution_sets_on_every_backend(kind):
    for seed in range(60 if kind == "tour" else 24):
        puzzle, expected = small_puzzle(kind, seed)
        for backend in ("auto", "sat", "cpsat"):
            assert spelt(cpgames.solutions(puzzle, backend=backend)) == spelt(expected), (seed, backend)
            assert cpgames.count(puzzle, backend=backend).count == len(expected), (seed, backend)
        verdict = ["none", "unique", "multiple"][min(2, len(expected))]
        assert cpgames.unique(puzzle).status == verdict
        assert cpgames.solve(puzzle).status == ("solved" if expected else "none")


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
@pytest.mark.parametrize("kind", KINDS)
def test_solution_sets_with_every_encoding(kind, backend):
    tried = {}
    for seed in SEEDS:
        puzzle, expected = small_puzzle(kind, seed)
        for family, names in cpgames.encodings(puzzle).items():
            for name in names:
                enough = tried.get((family, name), 0) >= (8 if backend == "sat" else 2)
                if enough or (name, backend) == ("native", "sat") or not 0 < len(expected) < 40:
                    continue
                tried[family, name] = tried.get((family, name), 0) + 1
                found = cpgames.solutions(puzzle, backend=backend, encodings={family: name})
                assert spelt(found) == spelt(expected), (seed, family, name)
    assert len({name for family, name in tried if family == ("order" if kind == "steps" else "path")}) > 2


def fewest_by_exhaustion(base, solutions, target, pool):
    for size in range(len(pool) + 1):
        for clues in combinations(pool, size):
            puzzle = base.replace(clues=list(clues))
            if [each for each in solutions if cpgames.check(puzzle, each).valid] == [target]:
                return size
    return None


@pytest.mark.parametrize("kind", KINDS)
def test_fewest_clues_equal_an_exhaustive_search(kind):
    sizes = set()
    for seed in SEEDS:
        base = small_puzzle(kind, seed)[0].replace(clues=[])
        solutions = [each.to_dict() for each in cpgames.solutions(base, backend="sat")]
        if not 0 < len(solutions) < 60:
            continue
        target = random.Random(seed).choice(solutions)
        pool = base.pool(target)[:8]
        expected = fewest_by_exhaustion(base, solutions, target, pool)
        sizes.add(expected)
        for backend in ("auto", "sat", "cpsat"):
            result = cpgames.minimise(base.replace(clues=pool), target, pool="given", backend=backend)
            assert (result.status, result.clues) == (
                "impossible" if expected is None else "minimum",
                expected,
            )
            if expected is not None:
                assert [each.to_dict() for each in cpgames.solutions(result.puzzle)] == [target]
    assert len(sizes) > 1


def test_the_cpsat_hitting_sets_give_the_same_minimum(monkeypatch):
    puzzle = cpgames.from_dict(
        {"puzzle": "tour", "grid": {"rows": 4, "cols": 6}, "closed": True, "reveal": "links"}
    )
    targets = list(cpgames.solutions(puzzle, limit=4))
    expected = [cpgames.minimise(puzzle, target).clues for target in targets]
    monkeypatch.setattr("cpgames._queries.minimise.search._NODES_FOR_EACH_SIZE", 0)
    results = [cpgames.minimise(puzzle, target, backend="sat") for target in targets]
    assert [(each.status, each.clues) for each in results] == [("minimum", size) for size in expected]
