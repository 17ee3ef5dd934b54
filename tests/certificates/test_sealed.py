"""The sealed encoding: it stands alone, and has the solutions of the live models."""

import pytest
from support.cases import ROOT, spelt
from support.models import random_model
from support.small_puzzles import ALL_KINDS, small_puzzles

import cpgames
from cpgames._base.budget import Budget
from cpgames._certificates.encodings import WRITTEN, formula_of
from cpgames._encodings.registry import CATALOGUE
from cpgames._formats.cnf_files import cnf_model
from cpgames._interface.user_model import as_puzzle
from cpgames._kinds.snake.formulations import moves as snake


def assert_sealed_solutions(puzzle, solutions):
    """The formula for the first solution has exactly the others."""
    first, *others = [formula_of(puzzle, dict(each), WRITTEN, Budget()) for each in solutions]
    shown = " ".join(str(abs(literal)) for literal in first.answer)
    found = cpgames.solutions(cnf_model(f"{first.text()}c p show {shown} 0\n"), backend="sat")
    assert spelt(found) == spelt({f"x{abs(each)}": each > 0 for each in other.answer} for other in others)


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_it_has_the_solutions_of_the_live_model_and_of_brute_force(kind):
    for puzzle, solutions in small_puzzles(kind, 16, most_solutions=30):
        assert spelt(cpgames.solutions(puzzle, method="model")) == spelt(solutions)
        assert_sealed_solutions(puzzle, solutions)


def test_it_has_the_solutions_of_models_with_every_constraint():
    tried = 0
    for model in map(random_model, range(80)):
        if 0 < len(solutions := list(cpgames.solutions(model, limit=40))) < 40:
            assert_sealed_solutions(as_puzzle(model), solutions)
            tried += 1
    assert tried > 5


def test_its_sums_are_right():
    model = cpgames.Model()
    x = model.bools(8)
    model.exactly(4, x)
    model.linear(zip([3, -2, 5, 7, 1, 4, -6, 2], x, strict=True), "<=", 6)
    solutions = list(cpgames.solutions(model))
    assert len(solutions) > 20
    assert_sealed_solutions(as_puzzle(model), solutions)


def test_stored_certificates_outlive_changes_to_a_model_and_an_encoder(monkeypatch, tmp_path):
    stored = sorted(path.parent for path in ROOT.glob("tests/samples/format-1*/*/manifest.json"))
    stored = [each for each in stored if each.name in (*ALL_KINDS, "model")]

    def clauses(name):
        puzzle = cpgames.load(ROOT / f"tests/samples/format-1-searched/{name}/puzzle.json")
        return cpgames.export(puzzle, tmp_path / "formula.cnf", overwrite=True).clauses

    before = clauses("snake")
    monkeypatch.setattr(snake, "_apples_stay_in_reach", lambda *_: None)
    assert clauses("snake") < before
    before = clauses("tour")
    monkeypatch.setitem(CATALOGUE["at_most_one"], "hybrid", CATALOGUE["at_most_one"]["seqcounter"])
    monkeypatch.setattr("cpgames._encodings.order.eliminations", lambda order: [])
    assert clauses("tour") != before
    assert len(stored) == 16
    assert [each for each in stored if not cpgames.verify(each).valid] == []


def test_a_subclass_with_other_rules_needs_a_kind_of_its_own(tmp_path):
    puzzle = cpgames.load("example:tour/starter")

    class Other(type(puzzle)):
        def formulate(self, model):
            return super().formulate(model)

    with pytest.raises(cpgames.InputError, match="give it its own `kind`"):
        cpgames.certify(Other(puzzle.document), tmp_path / "proof")
