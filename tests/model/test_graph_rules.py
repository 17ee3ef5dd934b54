"""Edges, loops, cycles with no fixed node and disjoint paths, against brute force."""

import itertools
import random
import runpy

import pytest
from support.cases import ROOT

import cpgames
from cpgames import InputError, Model
from cpgames._model.values import Values

masyu = runpy.run_path(str(ROOT / "models/masyu/masyu.py"))["masyu"]
numberlink = runpy.run_path(str(ROOT / "models/numberlink/numberlink.py"))["numberlink"]
backends = pytest.mark.parametrize("backend", ["sat", "cpsat"])


def true_names(model, **options):
    found = [each.to_dict() for each in cpgames.solutions(model, **options)]
    return sorted(sorted(name for name, value in each.items() if value) for each in found)


def simple_walks(pairs, first):
    walks = [(first,)]
    for walk in walks:
        near = [b for pair in pairs for a, b in (pair, pair[::-1]) if a == walk[-1]]
        walks += [(*walk, node) for node in near if node not in walk]
    return walks


def steps(walk):
    return [(min(pair), max(pair)) for pair in itertools.pairwise(walk)]


def test_edges_are_keyed_named_and_worded():
    model = Model()
    edges = model.edges((2, 2), "e", says="{at} are joined")
    assert {pair: edge.name for pair, edge in edges.items()} == {
        ((0, 0), (0, 1)): "e[0, 0, 0, 1]",
        ((0, 0), (1, 0)): "e[0, 0, 1, 0]",
        ((0, 1), (1, 1)): "e[0, 1, 1, 1]",
        ((1, 0), (1, 1)): "e[1, 0, 1, 1]",
    }
    model.loop(edges)
    assert "[0, 0] and [0, 1] are joined" in " ".join(step.text for step in cpgames.explain(model).steps)
    assert [len(model.edges(shape)) for shape in ((3, 4), (3, 4), (1, 1), (0, 5))] == [17, 17, 0, 0]


@pytest.mark.parametrize("shape", [3, (3,), (2, -1), (2, 2.5), "ab", (10**6, 10**6)])
def test_a_bad_shape_of_edges_is_named(shape):
    with pytest.raises(InputError, match="shape"):
        Model().edges(shape)


@backends
def test_a_loop_says_which_nodes_it_visits(backend):
    model = Model()
    visited = model.loop(model.edges((3, 3)))
    model.exactly(6, visited.values())
    model.require(visited[0, 0])
    assert cpgames.count(model, backend=backend).count == 2


@backends
def test_cycles_with_no_fixed_node(backend):
    rng = random.Random(0)
    for _ in range(12):
        nodes, model = range(rng.randint(1, 5)), Model()
        arcs = {arc: model.bool(str(arc)) for arc in itertools.product(nodes, repeat=2) if rng.random() < 0.6}
        model.path(arcs, nodes, closed=True, visited={node: model.bool(str(node)) for node in nodes})
        expected = [
            sorted(map(str, (*walk, *used)))
            for length in nodes
            for walk in itertools.permutations(nodes, length + 1)
            if walk[0] == min(walk) and (used := set(itertools.pairwise(walk + walk[:1]))) <= set(arcs)
        ]
        assert true_names(model, backend=backend) == sorted(expected)
        assert cpgames.count(model).count == len(expected)


def test_a_cycle_with_no_fixed_node_is_walked_from_its_first_and_has_no_steps():
    model = Model()
    arcs = {arc: model.bool() for arc in itertools.permutations("wxyz", 2)}
    on = {node: model.bool() for node in "wxyz"}
    route = model.path(arcs, closed=True, visited=on)
    true = [arcs["x", "z"], arcs["z", "y"], arcs["y", "x"], on["x"], on["y"], on["z"]]
    assert route.walk(Values({each._literal for each in true})) == ["x", "z", "y"]
    with pytest.raises(InputError, match="at: a closed path has no step 0"):
        route.at("x", 0)
    nothing = {each.name: False for each in (*arcs.values(), *on.values())}
    assert list(cpgames.check(model, nothing).violations) == ["broken: the path is not empty"]


@backends
@pytest.mark.parametrize("fill", [False, True])
def test_disjoint_paths(backend, fill):
    rng, solvable = random.Random(1), 0
    for _ in range(35):
        pairs = [pair for pair in itertools.combinations(range(7), 2) if rng.random() < 0.5]
        nodes = sorted({node for pair in pairs for node in pair})
        picked = rng.sample(nodes, 2 * rng.randint(1, len(nodes) // 2))
        ends = list(zip(picked[::2], picked[1::2], strict=True))
        model = Model()
        visited = model.disjoint_paths({pair: model.bool(str(pair)) for pair in pairs}, ends, fill=fill)
        for node, on in visited.items():
            model.require(model.bool(str(node)) == on)
        expected = []
        for walks in itertools.product(*([w for w in simple_walks(pairs, a) if w[-1] == b] for a, b in ends)):
            met = [node for walk in walks for node in walk]
            if len(met) == len(set(met)) and (not fill or len(met) == len(nodes)):
                expected.append(sorted(map(str, met + [step for walk in walks for step in steps(walk)])))
        assert true_names(model, backend=backend) == sorted(expected)
        assert cpgames.count(model).count == len(expected)
        solvable += bool(expected)
    assert solvable > 8


@backends
def test_when_switches_them_off(backend):
    model = Model()
    model.disjoint_paths(model.edges((2, 2)), [((0, 0), (0, 1)), ((1, 0), (1, 1))], when=model.bool())
    assert cpgames.count(model, backend=backend).count == cpgames.count(model).count == 2**4 + 1
    model = Model()
    arcs = {arc: model.bool() for arc in ((0, 1), (1, 0))}
    model.path(arcs, closed=True, visited={0: model.bool(), 1: model.bool()}, when=model.bool())
    assert cpgames.count(model, backend=backend).count == cpgames.count(model).count == 2**4 + 1


def test_disjoint_paths_are_checked_and_explained_in_their_own_words(tmp_path):
    model = Model()
    edges = model.edges((2, 2), "e")
    model.disjoint_paths(edges, [((0, 0), (0, 1)), ((1, 0), (1, 1))], says="a wire", describe="pin {}".format)
    across = {edge.name: a[0] == b[0] for (a, b), edge in edges.items()}
    assert cpgames.check(model, across).valid
    assert not cpgames.check(model, {name: not value for name, value in across.items()}).valid
    cut = cpgames.check(model, across | {"e[0, 0, 0, 1]": False})
    assert "broken: a wire has one end at pin (0, 0)" in cut.violations
    explained = cpgames.explain(model)
    assert explained.status == "unique"
    assert "a wire joins pin (0, 0) to pin (0, 1)" in " ".join(step.text for step in explained.steps)
    cpgames.save(model, tmp_path / "wires.json")
    assert cpgames.certify(cpgames.load(tmp_path / "wires.json"), tmp_path / "proof").status == "unique"
    assert cpgames.verify(tmp_path / "proof").valid


@pytest.mark.parametrize(
    ("ends", "message"),
    [
        (3, "ends: expected a list"),
        ([], "ends: expected at least one pair"),
        ([[(0, 0)]], "ends: expected a pair of nodes"),
        ([((0, 0), (5, 5))], r"ends: \(5, 5\) is on none of the edges"),
        ([((0, 0), (0, 0))], r"ends: \(0, 0\) is given twice"),
        ([((0, 0), (0, 1)), ((0, 1), (1, 1))], r"ends: \(0, 1\) is given twice"),
        ([([0, 0], [0, 1])], "cannot name a node"),
    ],
)
def test_bad_ends_are_named(ends, message):
    model = Model()
    with pytest.raises(InputError, match=message):
        model.disjoint_paths(model.edges((2, 2)), ends)


def test_numberlink_leaves_no_stray_loop():
    assert [cpgames.count(numberlink(["AA..", "BB.."], fill)).count for fill in (True, False)] == [0, 1]


def test_masyu_agrees_with_its_rules():
    cells = list(itertools.product(range(4), repeat=2))
    pairs = list(Model().edges((4, 4)))
    loops = [
        walk
        for first in cells
        for walk in simple_walks([pair for pair in pairs if pair[0] >= first], first)
        if len(walk) > 2 and (first, walk[-1]) in pairs and walk[1] < walk[-1]
    ]

    def obeys(walk, cell, pearl):
        def turns(offset):
            before, after = (walk[(walk.index(cell) + offset + side) % len(walk)] for side in (-1, 1))
            return before[0] != after[0] and before[1] != after[1]

        return cell in walk and turns(0) == (pearl == "*") != (turns(-1) or turns(1))

    rng, total = random.Random(2), 0
    for _ in range(40):
        pearls = {cell: rng.choice("oo*") for cell in rng.sample(cells, rng.randint(1, 3))}
        model = masyu(["".join(pearls.get((r, c), ".") for c in range(4)) for r in range(4)])
        expected = sum(all(obeys(walk, *pearl) for pearl in pearls.items()) for walk in loops)
        assert [cpgames.count(model, method=each).count for each in ("sweep", "model")] == [expected] * 2
        total += expected
    assert total > 100
