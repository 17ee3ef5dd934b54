"""Unusual uses of `Model`: each gets the right answer or an `InputError`, never a wrong answer."""

import operator
from functools import reduce
from itertools import permutations

import pytest

import cpgames
from cpgames import InputError, Model


def test_a_copy_shares_only_the_variables_made_before_it():
    model = Model()
    arcs = {pair: model.bool() for pair in permutations(range(3), 2)}
    route, number = model.path(arcs), model.int(0, 1)
    first = route.at(0, 0)
    model.clause([arcs[1, 2]], says="a rule")
    copy = model.without("a rule")
    own = copy.bool()
    for later in (model.bool(), model.int(0, 1) > 0, route.at(1, 0)):
        with pytest.raises(InputError, match="another model"):
            copy.require(later)
    with pytest.raises(InputError, match="another model"):
        model.require(own)
    copy.clause([own], says="another rule")
    second = copy.without("another rule")
    second.require(first & ~own & (number > 0))
    assert cpgames.count(second).count == 2


@pytest.mark.parametrize("shown", [True, False])
def test_minimise_proves_nothing_from_a_revealed_value_that_the_solution_leaves_open(shown):
    model = Model()
    answer, hint = model.bool("answer"), model.bool("hint")
    model.answer(answer)
    model.reveal(hint)
    model.require(answer, when=hint if shown else ~hint)
    model.clue(hint if shown else ~hint)
    with pytest.raises(InputError, match="does not decide 'hint'"):
        cpgames.minimise(model)
    assert cpgames.minimise(model, pool="given").clues == 1
    model.require(hint if shown else ~hint, when=answer)
    assert cpgames.minimise(model).clues == 1
    assert cpgames.minimise(model, {"answer": True}, time_limit=0).status == "unknown"


def test_conditions_nest_deeper_than_python_recurses():
    model = Model()
    bits = [model.bool() for _ in range(3)]
    model.require(reduce(operator.xor, bits * 501))
    assert cpgames.count(model).count == 4
    model.require(reduce(lambda inner, _: ~(~inner | ~bits[1]) | bits[2], range(1000), bits[0]))
    assert cpgames.count(model).count == 2


@pytest.mark.parametrize(
    ("misuse", "field"),
    [
        (lambda model, x: model.path([([0, 0], [0, 1], x)]), "arcs"),
        (lambda model, x: model.path({(0, 1): x}, [[0], [1]]), "nodes"),
        (lambda model, x: model.path({(0, 1): x}, start=[0]), "start"),
        (lambda model, x: model.path({(0, 1): x}, visited=[0]), "visited"),
        (lambda model, x: model.path({(0, 1): x}).at([0], 0), "at"),
        (lambda model, x: model.order({(0, 1): x}).step([0]), "step"),
        (lambda model, x: model.loop([([0], [1], x)]), "edges"),
        (lambda model, x: model.transitions([x], [0], [], []), "start"),
        (lambda model, x: model.transitions([x], 0, [(0, 1, [1])], []), "moves"),
        (lambda model, x: model.transitions([x], 0, [], [[0]]), "accepting"),
        (lambda model, x: model.clause([x], says=5), "says"),
        (lambda model, x: model.bools(2, denies=5), "denies"),
        (lambda model, x: model.bools(2, 5), "name"),
        (lambda model, x: model.answer(model.int(0, 2, "n") == 1), "answer"),
    ],
)
def test_the_field_is_named(misuse, field):
    model = Model()
    with pytest.raises(InputError, match=f"^{field}: "):
        misuse(model, model.bool("n = 1"))


@pytest.mark.parametrize("literals", [[("a", 0)], [("a", 99)], [("a", 2), ("a", -2)]])
def test_replaced_clues_are_checked_as_a_document_is(literals):
    model = Model()
    model.bool("x")
    puzzle = cpgames.minimise(model, {"x": True}).puzzle
    with pytest.raises(InputError, match=r"^clues: "):
        puzzle.replace(clues=[{"name": name, "literal": literal} for name, literal in literals])
