"""The short cuts that `auto` takes with a user's model, against brute force."""

import random
from itertools import combinations, product

import pytest

import cpgames


def random_model(rng, size=7):
    """Clauses and sums with repeats, opposites, guards and clues; and its solutions by brute force."""
    model = cpgames.Model()
    x = [model.bool(f"x{i}") for i in range(size)]
    allowed = list(product((False, True), repeat=size))

    def picks(count):
        return [(rng.randrange(size), rng.random() < 0.6) for _ in range(count)]

    def literals(picked):
        return [x[i] if sign else ~x[i] for i, sign in picked]

    def met(picked, values):
        return sum(values[i] == sign for i, sign in picked)

    for _ in range(rng.randint(1, 6)):
        picked, guard, k = picks(rng.randint(1, 5)), picks(rng.choice([0, 0, 0, 1])), rng.choice([1, 1, 2])
        name, low, high = rng.choice(
            [("exactly", k, k), ("at_most", 0, k), ("at_least", k, 9), ("clause", 1, 9)]
        )
        getattr(model, name)(*[k] * (name != "clause"), literals(picked), when=literals(guard))
        allowed = [
            each for each in allowed if met(guard, each) < len(guard) or low <= met(picked, each) <= high
        ]
    return model, x, allowed


@pytest.mark.parametrize("seed", range(8))
def test_what_clues_settle_leaves_the_count_alone(seed):
    rng = random.Random(seed)
    for _ in range(60):
        model, x, allowed = random_model(rng)
        shown = rng.randint(3, len(x))
        model.answer(x[:shown])
        for i, j in ([rng.randrange(len(x)) for _ in range(2)] for _ in range(rng.randint(1, 3))):
            model.clue(x[i] if i % 2 else model.all_of([~x[i], x[j]]))
            allowed = [each for each in allowed if (each[i] if i % 2 else each[j] and not each[i])]
        result = cpgames.count(model)
        assert (result.count, result.exact) == (len({each[:shown] for each in allowed}), True)


@pytest.mark.parametrize("seed", range(4))
def test_the_light_solver_finds_the_fewest_clues(seed):
    rng = random.Random(seed)
    for _ in range(40):
        model, x, allowed = random_model(rng)
        if not allowed:
            continue
        target = rng.choice(allowed)
        rivals = [each for each in allowed if each != target]
        fewest = next(
            size
            for size in range(len(x) + 1)
            for shown in combinations(range(len(x)), size)
            if all(any(each[i] != target[i] for i in shown) for each in rivals)
        )
        result = cpgames.minimise(model, {each.name: value for each, value in zip(x, target, strict=True)})
        assert (result.status, result.clues, result.stats.solver) == ("minimum", fewest, "minicard")


def test_a_hard_question_goes_on_to_the_default_solver():
    model = cpgames.Model()
    crowded, spare = model.bool("crowded"), model.bool("spare")
    model.answer(crowded, spare)
    sits = [[model.bool() for _ in range(7)] for _ in range(8)]
    for holes in sits:
        model.clause(holes, when=crowded)
    for pigeons in zip(*sits, strict=True):
        model.at_most(1, pigeons)
    result = cpgames.minimise(model, {"crowded": False, "spare": True})
    assert (result.status, result.clues, result.stats.solver) == ("minimum", 1, "cadical195")
