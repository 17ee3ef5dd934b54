import pytest
from support.cases import spelt
from support.small_puzzles import ALL_KINDS, small_puzzles

import cpgames
import cpgames.extend


@pytest.mark.parametrize("kind", ["tour", "simon", "snake", "sokoban", "race"])
def test_what_is_marked_redundant_can_be_switched_off(kind):
    marked = 0
    for puzzle, solutions in small_puzzles(kind, 150 if kind == "tour" else 40):
        model = puzzle.formulate(cpgames.Model()).model
        redundant = [part for part in model.parts if part.redundant]
        marked += bool(redundant)
        assert cpgames.count(model.without(*redundant), method="model").count == len(solutions)
    assert marked > 3


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_each_method_by_name_agrees_with_brute_force_or_says_that_it_cannot(kind):
    answered = set()
    for puzzle, solutions in small_puzzles(kind, 10):
        for name in [
            "model",
            "enumerate",
            *(each.name for each in puzzle.fast_methods(cpgames.extend.Run())),
        ]:
            try:
                assert spelt(cpgames.solutions(puzzle, method=name)) == spelt(solutions)
                assert cpgames.count(puzzle, method=name).count == len(solutions)
                answered.add(name)
            except cpgames.InputError as error:
                assert str(error).startswith(f"method: {name!r} cannot serve this puzzle: ")
    assert len(answered) > 2
