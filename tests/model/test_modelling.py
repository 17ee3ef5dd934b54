"""The kinds of fault that constraint libraries have, on every backend and encoding."""

import operator
import pickle
import random
from itertools import product

import networkx
import numpy
import pytest

import cpgames
from cpgames import InputError, Model

pytestmark = pytest.mark.parametrize("backend", ["sat", "cpsat"])
RELATIONS = {"<=": operator.le, "==": operator.eq, ">=": operator.ge}


def bits(size):
    model = Model()
    return model, [model.bool(f"x{number}") for number in range(size)]


def counts(model, backend):
    """The count under the defaults and under each encoding; a set of one if they agree."""
    offered = cpgames.encodings(model).items()
    choices = [
        {family: name} for family, names in offered for name in names if (name, backend) != ("native", "sat")
    ]
    results = [cpgames.count(model, backend=backend, encodings=choice) for choice in [{}, *choices]]
    assert all(result.exact for result in results)
    return {result.count for result in results}


def answers(model, variables, backend, **options):
    found = cpgames.solutions(model, backend=backend, **options)
    return sorted(tuple(solution[each] for each in variables) for solution in found)


def test_empty_things(backend):
    assert counts(Model(), backend) == {1}
    assert [each.to_dict() for each in cpgames.solutions(Model(), backend=backend)] == [{}]
    for add, expected in [
        (lambda model: model.clause([]), 0),
        (lambda model: model.exactly(0, []), 1),
        (lambda model: model.exactly(1, []), 0),
        (lambda model: model.linear([], ">=", 1), 0),
        (lambda model: model.table([], []), 0),
        (lambda model: model.table([], [[]]), 1),
        (lambda model: model.order([]), 1),
        (lambda model: model.path([], ["alone"]), 1),
        (lambda model: model.all_different([]), 1),
    ]:
        add(model := Model())
        assert counts(model, backend) == {expected}


def test_answer_variables_that_no_constraint_mentions(backend):
    model, x = bits(3)
    model.clause([x[0]])
    assert counts(model, backend) == {4}
    assert len(answers(model, x, backend)) == 4


def test_counts_are_exact_big_integers(backend):
    model, _ = bits(70)
    model.int(1, 3)
    result = cpgames.count(model, backend=backend)
    assert (result.count, result.count_text) == (3 * 2**70, str(3 * 2**70))
    assert len(cpgames.count(bits(20_000)[0], backend=backend).count_text) == 6021


def test_helpers_do_not_multiply_counts(backend):
    model, x = bits(6)
    model.exactly(3, x)
    assert counts(model, backend) == {20}
    model.answer(x[:2])
    assert counts(model, backend) == {4}


def test_encoders_do_not_share_helpers(backend):
    model, x = bits(7)
    model.exactly(1, x[:3], when=x[6])
    model.exactly(1, x[3:6], when=x[6])
    model.require(x[6])
    assert counts(model, backend) == {9}


@pytest.mark.parametrize(
    ("method", "bound", "expected"),
    [("at_most", 9, 8), ("at_most", -1, 0), ("at_least", -2, 8), ("at_least", 4, 0), ("exactly", 10**30, 0)],
)
def test_bounds_outside_the_range(backend, method, bound, expected):
    model, x = bits(3)
    getattr(model, method)(bound, x)
    assert counts(model, backend) == {expected}


def test_repeated_and_opposite_literals(backend):
    model, (a, b) = bits(2)
    model.at_most(1, [a, a, b])
    assert counts(model, backend) == {2}
    model, (a, b) = bits(2)
    model.exactly(1, [a, ~a, b])
    assert counts(model, backend) == {2}


def test_a_query_leaves_the_model_as_it_was(backend):
    model, x = bits(4)
    model.exactly(2, x)
    assert [cpgames.count(model, backend=backend).count for _ in range(2)] == [6, 6]
    assert cpgames.solve(model, backend=backend).status == "solved"
    model.require(x[0])
    assert cpgames.count(pickle.loads(pickle.dumps(model)), backend=backend).count == 3


def test_random_sums_under_when(backend):
    for seed in range(40):
        rng = random.Random(seed)
        model, x = bits(6)
        terms = [
            (rng.randint(-4, 5), rng.randrange(5), rng.random() < 0.5) for _ in range(rng.randrange(1, 8))
        ]
        relation, bound = rng.choice(list(RELATIONS)), rng.randint(-3, 7)
        weighted = [(numpy.int64(weight), x[at] if sign else ~x[at]) for weight, at, sign in terms]
        model.linear(weighted, relation, numpy.int32(bound), when=x[5])
        expected = [
            values
            for values in product([False, True], repeat=6)
            if not values[5]
            or RELATIONS[relation](sum(w for w, at, sign in terms if values[at] == sign), bound)
        ]
        assert answers(model, x, backend) == expected
        if seed < 12:
            assert counts(model, backend) == {len(expected)}


def random_condition(rng, depth):
    """One function that serves for variables and for plain values."""
    if depth == 0:
        kind, at, other, k = rng.randrange(5), rng.randrange(2), rng.randrange(2), rng.randint(-2, 4)
        compare = rng.choice([operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge])
        return [
            lambda b, n, negate: b[at],
            lambda b, n, negate: compare(n[at], k),
            lambda b, n, negate: compare(n[at] + k, n[other]),
            lambda b, n, negate: compare(2 * n[0] - n[1] + b[at], k - b[other]),
            lambda b, n, negate: compare(k, sum(b)),
        ][kind]
    left, right = random_condition(rng, depth - 1), random_condition(rng, rng.randrange(depth))
    join = rng.choice([operator.and_, operator.or_, operator.xor, None])
    if join is None:
        return lambda *scope: scope[2](left(*scope))
    return lambda *scope: join(left(*scope), right(*scope))


def test_random_expressions(backend):
    for seed in range(80):
        rng = random.Random(seed)
        model, b = bits(2)
        n = [model.int(-1, 2, encoding=rng.choice(["one-hot", "order"])) for _ in range(2)]
        condition = random_condition(rng, rng.randrange(4))
        model.require(condition(b, n, operator.invert))
        every = list(product([False, True], [False, True], range(-1, 3), range(-1, 3)))
        expected = [values for values in every if condition(values[:2], values[2:], operator.not_)]
        assert answers(model, b + n, backend) == expected, seed
        named = [dict(zip([each.name for each in b + n], values, strict=True)) for values in every[::7]]
        assert [cpgames.check(model, each).valid for each in named] == [
            each in expected for each in every[::7]
        ]


def test_tables_and_automata(backend):
    model = Model()
    x, y, flag, on = model.int(0, 3), model.int(0, 3), model.bool(), model.bool()
    model.table([x, y, flag], [(0, 1, True), (2, 2, False), (2, 2, False), (9, 0, True)], when=on)
    assert counts(model, backend) == {32 + 2}
    model = Model()
    word = list(model.ints(4, 0, 2))
    guess_the_last_two = [("a", value, "a") for value in range(3)] + [("a", 1, "b"), ("b", 2, "c")]
    model.transitions(word, "a", guess_the_last_two, ["c"], when=model.bool())
    assert counts(model, backend) == {81 + 9}


def test_paths_under_when_and_with_optional_nodes(backend):
    model = Model()
    arcs = {(a, b): model.bool() for a, b in product(range(3), repeat=2) if a != b}
    on = model.bool()
    route = model.path(arcs, when=on)
    assert cpgames.count(model, backend=backend).count == 64 + 6
    model.require(route.at(0, 1))
    assert cpgames.count(model, backend=backend).count == 2
    with pytest.raises(InputError, match=r"'native'.* cannot serve"):
        cpgames.count(model, backend=backend, encodings={"path": "native"})

    model = Model()
    arcs = {(a, b): model.bool() for a, b in product(range(4), repeat=2)}
    model.path(arcs, closed=True, visited={node: model.bool() for node in (1, 2, 3)})
    assert counts(model, backend) == {1 + 3 + 6 + 6}


def test_connected_regions(backend):
    grid = networkx.grid_2d_graph(2, 4)
    subsets = (
        [node for node, bit in zip(grid, chosen, strict=True) if bit] for chosen in product([0, 1], repeat=8)
    )
    expected = sum(not nodes or networkx.is_connected(grid.subgraph(nodes)) for nodes in subsets)
    model = Model()
    model.connected(model.bools((2, 4)))
    assert counts(model, backend) == {expected}


def test_a_single_loop(backend):
    model = Model()
    model.loop({edge: model.bool() for edge in networkx.complete_graph(5).edges})
    assert counts(model, backend) == {10 + 15 + 12}


def test_clues_with_prerequisites(backend):
    model, x = bits(4)
    model.exactly(1, x)
    model.clue(x[0], "first", requires=["second", "third"])
    model.clue(~x[1], "second")
    model.clue(~x[2], "third", requires=["fourth"])
    model.clue(~x[3], "fourth")
    result = cpgames.minimise(model, pool="given", backend=backend)
    assert [clue["name"] for clue in result.puzzle.clues] == ["second", "third", "fourth"]
    assert cpgames.minimise(model, backend=backend).clues == 1


def test_parts_of_a_rule_can_be_switched_off(backend):
    model, x = bits(3)
    with model.rule("neighbours differ"):
        model.require(x[0] != x[1], says="left")
        model.require(x[1] != x[2], says="right")
    assert [part.says for part in model.parts] == ["left", "right"]
    models = [model, model.without("left"), model.without("neighbours differ")]
    assert [cpgames.count(each, backend=backend).count for each in models] == [2, 4, 8]


def test_a_path_without_its_degrees_is_only_acyclic(backend):
    model = Model()
    model.path({(a, b): model.bool() for a in range(3) for b in range(3) if a != b}, says="it")
    degrees = [part for part in model.parts if "one piece" not in part.says]
    assert cpgames.count(model.without(*degrees), backend=backend).count == 25
