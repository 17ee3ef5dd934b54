"""`Model.regions`, against a flood fill of every assignment."""

import random
from itertools import combinations, product

import pytest

import cpgames

BACKENDS = ["sat", "cpsat"]


def is_division(nodes, joined, sizes, seeds=None):
    """`nodes` are the active ones, and `joined` maps pairs to truth values."""
    region = {node: {node} for node in nodes}
    pairs = {(a, b): on for (a, b), on in joined.items() if a in region and b in region}
    for (a, b), on in pairs.items():
        if on:
            region |= dict.fromkeys(merged := region[a] | region[b], merged)
    return (
        all(on == (a in region[b]) for (a, b), on in pairs.items())
        and all(len(region[node]) == size for node, size in sizes.items() if node in region)
        and (
            seeds is None
            or (set(seeds) <= set(nodes) and all(len(x & set(seeds)) == 1 for x in region.values()))
        )
    )


def found(model, variables, **options):
    return sorted(tuple(each[x] for x in variables) for each in cpgames.solutions(model, **options))


def fillomino(rows, cols, largest):
    model = cpgames.Model()
    cell = model.ints((rows, cols), 1, largest, "cell")
    model.regions(cell, cell, says="regions")
    return model, cell


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("rows", "cols", "largest"), [(1, 1, 2), (1, 5, 5), (2, 3, 6), (2, 4, 3)])
def test_equal_cells_of_an_array_are_one_region(rows, cols, largest, backend):
    model, cell = fillomino(rows, cols, largest)
    pairs, expected = cell.pairs(), []
    for values in product(range(1, largest + 1), repeat=rows * cols):
        at = dict(zip(product(range(rows), range(cols)), values, strict=True))
        if is_division(at, {(a, b): at[a] == at[b] for a, b in pairs}, at):
            expected.append(values)
    assert found(model, cell, backend=backend) == expected
    assert cpgames.count(model, backend=backend).count == len(expected)


@pytest.mark.parametrize("seed", range(60))
def test_random_graphs_with_every_option(seed):
    rng, model, nodes = random.Random(seed), cpgames.Model(), range(5)
    pairs = rng.sample([*combinations(nodes, 2), (1, 0), (2, 2)], 6)
    optional = rng.sample(nodes, rng.choice([0, 2]))
    seeds = rng.sample(nodes, rng.randint(0, 3)) if seed % 2 else None
    sized = rng.sample(nodes, rng.choice([0, 1, 2, 5])) if seed % 4 != 1 else seeds
    # Each size is a number, or that number plus the one integer.
    terms = {node: rng.choice([(0, 1), (0, 2), (0, 3), (1, 0), (1, 1)]) for node in sized}
    guarded = rng.random() < 0.25

    def arguments(bits, n):
        active = dict.fromkeys(nodes, True) | dict(zip(optional, bits[6:], strict=False))
        sizes = {node: n + plus if uses else plus for node, (uses, plus) in terms.items()}
        return dict(zip(pairs, bits, strict=False)), sizes, active

    bits, n = list(model.bools(6 + len(optional) + guarded)), model.int(0, 3)
    joined, sizes, active = arguments(bits, n)
    model.regions(joined, sizes, active=active, seeds=seeds, when=bits[-1] if guarded else None)
    expected = []
    for values in product(*[(False, True)] * len(bits), range(4)):
        joined, sizes, active = arguments(values[:-1], values[-1])
        if (guarded and not values[-2]) or is_division([x for x in nodes if active[x]], joined, sizes, seeds):
            expected.append(values)
    assert found(model, [*bits, n]) == expected
    if len(expected) < 60:
        assert cpgames.count(model, backend="cpsat").count == len(expected)


@pytest.mark.parametrize(("size", "tilings"), [(2, 11), (3, 23), (5, 0), (12, 1)])
def test_one_size_for_all_counts_the_tilings_of_three_by_four(size, tilings):
    model = cpgames.Model()
    pairs = cpgames.Model().bools((3, 4)).pairs()
    model.regions({pair: model.bool() for pair in pairs}, size)
    assert cpgames.count(model).count == tilings


def test_a_region_too_large_to_count_in_unary():
    model, cell = fillomino(1, 20, 20)
    model.require(cell[0, 0] == 18)
    assert found(model, cell) == [(18,) * 18 + (2, 2)]


@pytest.fixture(params=[None, [(0, 0), (1, 2)]], ids=["no seeds", "seeds"])
def model(request):
    model = cpgames.Model()
    cell = model.ints((2, 3), 2, 4, "cell")
    model.regions(cell, cell, seeds=request.param, says="regions")
    model.require((cell[:, 0] == 2).all() & (cell[0, 1] == 4))
    return model


def test_it_is_certified(model, tmp_path):
    assert cpgames.certify(model, tmp_path / "proof").status == "unique"
    assert cpgames.verify(tmp_path / "proof").valid


def test_it_is_saved_checked_and_switched_off(model, tmp_path):
    cpgames.save(model, tmp_path / "model.json")
    loaded = cpgames.load(tmp_path / "model.json")
    solution = cpgames.solve(loaded).solution.to_dict()
    assert list(solution.values()) == [2, 4, 4, 2, 4, 4]
    assert not loaded.violations(solution)
    assert loaded.violations(solution | {"cell[1, 2]": 3})
    assert cpgames.count(model.without("regions")).count == 27


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": {(5, 5): 1}}, r"size: \(5, 5\) is not one of the nodes"),
        ({"size": "3"}, "size: expected a variable or a whole number"),
        ({"seeds": [(2, 0)]}, r"seeds: \(2, 0\) is not one of the nodes"),
        ({"active": [True]}, "active: expected an array, or a dict"),
        ({"active": {(0, 0): "yes"}}, "active: expected a Boolean"),
        ({"size": cpgames.Model().int(1, 2)}, "size: .* belongs to another model"),
        ({"joined": 3}, "joined: "),
    ],
)
def test_bad_arguments_name_their_field(arguments, message):
    model = cpgames.Model()
    with pytest.raises(cpgames.InputError, match=message):
        model.regions(**{"joined": model.bools((2, 2))} | arguments)
