"""The sealed encoding of integers, against Python's own arithmetic."""

import json
import operator
import random
from itertools import product

import pytest
from pysat.solvers import Solver

import cpgames
from cpgames._base.budget import Budget
from cpgames._certificates import folder
from cpgames._certificates.cnf_1 import integers
from cpgames._certificates.cnf_1.formula import Formula
from cpgames._certificates.encodings import WRITTEN, formula_of
from cpgames._certificates.format_1_store import Format1Store
from cpgames._interface.user_model import as_puzzle
from cpgames._kinds import registry
from cpgames._model.constraints import Linear
from cpgames.extend import Document, Formulation

RELATIONS = [operator.eq, operator.ne, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]


class RandomModel:
    """Each expression comes with a function of the variables' values, which raises IndexError if it has none."""

    def __init__(self, seed):
        self.random, self.model = random.Random(seed), cpgames.Model()
        self.values, self.tests = {"flag": [False, True]}, []
        self.flag = self.model.bool("flag")
        self.variables = {name: self.integer(name) for name in "xyz"}
        self.answers = self.random.sample(list(self.values), self.random.choice([2, 4, 4]))
        self.model.answer([{"flag": self.flag, **self.variables}[name] for name in self.answers])
        for _ in range(self.random.randint(1, 2)):
            self.constrain()

    def integer(self, name):
        low, sort = (
            self.random.randint(-4, 2),
            self.random.choice(["plain"] * 4 + ["gaps", "far", "wide", "holed"]),
        )
        if sort == "plain":
            values = self.values[name] = range(low, low + self.random.randint(1, 5))
            return self.model.int(low, values[-1], name)
        if sort in ("gaps", "far"):
            values = self.values[name] = [*self.random.sample(range(-6, 7), 3), 2**20 if sort == "far" else 9]
            return self.model.int(-9, 2**40, name, among=values)
        among = [range(-300, low), range(low + 2, 200)] if sort == "holed" else None
        wide = self.model.int(-(2**39), 2**39, name, among=among)
        self.model.require((wide >= low - 2) & (wide <= low + 2))
        self.values[name] = [low - 2, low - 1, low + 2] if among else range(low - 2, low + 3)
        return wide

    def number(self, depth):
        choice = self.random.choice
        if depth <= 0:
            name = choice("xyz")
            return self.variables[name], operator.itemgetter(name)
        (a, f), (b, g), k = (
            self.number(depth - 1),
            self.number(depth - choice([1, 2])),
            choice([-3, -2, 1, 2, 3]),
        )
        match self.random.randrange(12):
            case 0 | 1 | 2:
                apply = choice([operator.add, operator.sub, operator.mul])
                return apply(a, b), lambda v: apply(f(v), g(v))
            case 3 | 4 | 5:
                apply = choice([operator.add, operator.mul, operator.floordiv, operator.mod])
                return apply(a, k), lambda v: apply(f(v), k)
            case 6:
                return abs(a), lambda v: abs(f(v))
            case 7:
                return cpgames.minimum([a, b, k]), lambda v: min(f(v), g(v), k)
            case 8:
                return cpgames.maximum([a, b]), lambda v: max(f(v), g(v))
            case 9:
                condition, holds = self.condition(depth - 1)
                return cpgames.where(condition, a, b), lambda v: [g(v), f(v)][holds(v)]
            case 10:
                place, at = self.number(0)
                return cpgames.element([a, k, b], place), lambda v: [f(v), k, g(v)][
                    at(v) if at(v) >= 0 else 3
                ]
        condition, holds = self.condition(depth - 1)
        return a + 2 * condition, lambda v: f(v) + 2 * holds(v)

    def condition(self, depth):
        sort, k = self.random.random(), self.random.randint(-2, 3)
        if sort < 0.1:
            return ~self.flag, lambda v: not v["flag"]
        a, f = self.number(depth)
        b, g = self.number(depth - 1) if sort < 0.6 else (k, lambda _: k)
        relation = self.random.choice(RELATIONS)
        return relation(a, b), false_without_a_value(lambda v: relation(f(v), g(v)))

    def constrain(self):
        model, pick = self.model, self.random
        when, binds = self.condition(0) if pick.random() < 0.4 else (None, lambda _: True)
        items = [self.number(pick.choice([0, 0, 1])) for _ in range(pick.randint(2, 3))]
        shown, sort = [item for item, _ in items], pick.randrange(7)

        def read(v):
            return tuple(f(v) for _, f in items)

        if sort == 0:
            model.all_different(shown, when=when)
            holds = false_without_a_value(lambda v: len(set(read(v))) == len(items))
        elif sort == 1:
            rows = [row for row in product(range(-3, 4), repeat=len(items)) if pick.random() < 0.4]
            model.table(shown, rows, when=when)
            holds = false_without_a_value(lambda v: read(v) in rows)
        elif sort == 2:
            moves = [move for move in product(range(3), range(-4, 5), range(3)) if pick.random() < 0.35]
            model.transitions(shown, 0, moves, [1], when=when)
            holds = false_without_a_value(lambda v: accepts(moves, read(v)))
        else:
            condition, holds = self.condition(2)
            if sort == 3 and when is None:
                model.clue(condition)
            else:
                model.require(condition, when=when)
        self.tests.append(lambda v: not binds(v) or holds(v))

    def solutions(self):
        every = (dict(zip(self.values, values, strict=True)) for values in product(*self.values.values()))
        found = {tuple(v[name] for name in self.answers) for v in every if all(f(v) for f in self.tests)}
        return [dict(zip(self.answers, values, strict=True)) for values in found]


def false_without_a_value(holds):
    def guarded(values):
        try:
            return holds(values)
        except IndexError:
            return False

    return guarded


def accepts(moves, word):
    states = {0}
    for symbol in word:
        states = {head for tail, value, head in moves if tail in states and value == symbol}
    return 1 in states


def unwatched(size):
    pass


def assert_exactly(model, solutions, any_answer):
    """Without its last clause, the formula has one assignment of the answer variables for each solution."""
    document = json.loads(json.dumps(as_puzzle(model).to_dict()))
    formula, found = Formula(document, any_answer, unwatched), []
    with Solver(name="cadical153", bootstrap_with=formula.clauses[:-1]) as solver:
        solver.add_clause([formula.size + 1])  # so that a variable in no clause gets a value
        while len(found) <= len(solutions) and solver.solve():
            true = solver.get_model()
            found.append([true[abs(each) - 1] for each in formula.answer])
            solver.add_clause([-each for each in found[-1]])
    declared = 1 + max(each.get("integer", -1) for each in document["variables"])
    bare = document | {"constraints": [], "clues": [], "integers": document["integers"][:declared]}
    assert sorted(found) == sorted(Formula(bare, each, unwatched).answer for each in solutions)


@pytest.mark.parametrize(
    ("limits", "seeds"),
    [({}, range(40)), ({"_MOST_VALUES": 2}, range(70, 95)), ({"_MOST_CASES": 0}, range(110, 130))],
    ids=["as sealed", "digits for all", "adders for all"],
)
def test_it_has_the_solutions_of_brute_force(limits, seeds, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(integers, name, value)
    solvable = 0
    for each in map(RandomModel, seeds):
        solutions = each.solutions()
        assert_exactly(each.model, solutions, {name: values[0] for name, values in each.values.items()})
        solvable += bool(solutions)
    assert len(seeds) / 2 < solvable < len(seeds)


def test_a_wide_integer_takes_just_its_values():
    model, spans = cpgames.Model(), [range(-70, -2), range(5, 6), range(2**40, 2**40 + 61)]
    model.int(-99, 2**41, "x", among=spans)
    assert_exactly(model, [{"x": value} for span in spans for value in span], {"x": 5})


@pytest.mark.parametrize("accepting", [[], ["start"]])
def test_an_automaton_may_read_nothing(accepting):
    model = cpgames.Model()
    model.int(0, 1, "x")
    model.transitions([], "start", [], accepting)
    assert_exactly(model, [{"x": 0}, {"x": 1}] if accepting else [], {"x": 0})


def sudoku():
    model = cpgames.Model()
    cell = model.ints((9, 9), 1, 9, "cell")
    for group in (*cell.rows, *cell.cols, *cell.blocks(3, 3)):
        model.all_different(group)
    for row, col in product(range(9), repeat=2):
        if GIVENS[row][col] != ".":
            model.clue(cell[row, col] == int(GIVENS[row][col]))
    return model


GIVENS = [
    "9..86..2.",
    "652..38..",
    "...74....",
    ".....4...",
    "......689",
    "..31.....",
    "..92...7.",
    ".........",
    ".75.....3",
]


def kakuro():
    model = cpgames.Model()
    cell = model.ints((3, 3), 1, 9, "cell")
    for run, total in zip((*cell.rows, *cell.cols), (7, 11, 19, 9, 8, 20), strict=True):
        model.all_different(run)
        model.require(sum(run) == total)
    return model


def money():
    model = cpgames.Model()
    digit = {letter: model.int(int(letter in "SM"), 9, letter) for letter in "SENDMORY"}
    send, more, total = (
        sum(10**place * digit[letter] for place, letter in enumerate(word[::-1]))
        for word in ("SEND", "MORE", "MONEY")
    )
    model.all_different(digit.values())
    model.require(send + more == total)
    return model


def wide_pair():
    model = cpgames.Model()
    x, y = model.int(0, 2**40, "x"), model.int(-(2**40), 0, "y")
    model.require(x + y == 123_456_789)
    model.require(x - y == 987_654_321_987)
    return model


@pytest.mark.parametrize("make", [sudoku, kakuro, money, wide_pair])
def test_a_model_with_integers_is_certified(make, tmp_path):
    assert cpgames.certify(make(), tmp_path).status == "unique"
    assert json.loads((tmp_path / "puzzle.json").read_text())["format"] == 2
    assert cpgames.verify(tmp_path).valid


@pytest.mark.parametrize(("pool", "clues"), [("given", 3), ("all", 2)])
def test_the_fewest_clues_are_certified(pool, clues, tmp_path):
    model = cpgames.Model()
    x = model.ints(3, 0, 4, "x")
    model.require(sum(x) == 6)
    for condition in (x[0] >= 2, x[1] >= 2, x[2] >= 2, x[0] < 4):
        model.clue(condition)
    fewest = cpgames.minimise(model, pool=pool)
    assert (fewest.status, fewest.clues) == ("minimum", clues)
    assert cpgames.certify(fewest.puzzle, tmp_path).status == "unique"
    assert cpgames.verify(tmp_path).valid


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda document: document["constraints"].pop(0), "formula.cnf: line"),
        (lambda document: document["constraints"][-1].update(high=1), "formula.cnf: line"),
        (lambda document: document["integers"][0].update(domain=[[0, 9]]), "formula.cnf: line"),
        (
            lambda document: document["constraints"][-1].update(outside=True),
            "solution.json: it does not solve",
        ),
        (lambda document: document["constraints"][0].update(integers=[0, 99]), "puzzle.json: "),
    ],
)
def test_a_changed_model_is_refused(change, reason, tmp_path):
    cpgames.certify(money(), tmp_path)
    document, manifest = (
        json.loads((tmp_path / name).read_text()) for name in ("puzzle.json", "manifest.json")
    )
    change(document)
    manifest["sha256"]["puzzle.json"] = folder.digest("puzzle.json", json.dumps(document))
    (tmp_path / "puzzle.json").write_text(json.dumps(document))
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    assert cpgames.verify(tmp_path).reason.startswith(reason)


@pytest.mark.parametrize("sort", ["distinct", "rows", "automaton"])
def test_long_work_is_watched_even_where_it_adds_nothing(sort):
    model = cpgames.Model()
    if sort == "distinct":
        model.all_different(model.ints(300, 0, 2**40))
    elif sort == "rows":
        model.table(model.ints(2, 0, 1), [(value, 5) for value in range(20_000)])
    else:
        model.transitions(model.ints(3, 0, 1), 0, [(state, 7, 0) for state in range(20_000)], [0])
    calls = []

    def watch(size):
        calls.append(size)
        if len(calls) > 30 + 200 * (sort == "distinct"):
            raise cpgames.Timeout("stop")

    document = as_puzzle(model).to_dict()
    with pytest.raises(cpgames.Timeout):
        Formula(document, dict.fromkeys(document["answers"], 0), watch)


def test_the_formula_keeps_to_the_limit_on_clauses(tmp_path, monkeypatch):
    cpgames.certify(wide_pair(), tmp_path)
    monkeypatch.setenv("CPGAMES_MAX_CLAUSES", "1000")
    with pytest.raises(cpgames.InputError, match="the certificate's formula"):
        cpgames.verify(tmp_path)


STATEMENTS = {
    "as in format 1": lambda model, x, y: model.require(x + 2 * y == 11),
    "product": lambda model, x, y: model.require(x * y == 12),
    "under a guard": lambda model, x, y: model.require(
        False, when=(x % 3 != 0) | (abs(y - 2) != 2) | (x < 1)
    ),
    "in a table": lambda model, x, y: model.table([x + 1, y], [(4, 4), (9, 9)]),
    "wide": lambda model, x, y: model.require(model.int(7, 2**40) == x + y),
    "gaps": lambda model, x, y: model.require(model.int(0, 99, among=[7, 50]) == x + y),
    "in a clue": lambda model, x, y: model.clue(cpgames.minimum([x, y]) == 3),
    "regions": lambda model, x, y: model.regions({(0, 1): True, (1, 2): True}, size=x),
    "drawn": lambda model, x, y: (model.require(x + y == 7), model.show([[x, y]])),
}


class PairDocument(Document, frozen=True):
    statement: str


class Pair(cpgames.Puzzle):
    kind, schema = "pair", PairDocument

    def formulate(self, model):
        x, y = model.int(0, 3, "x"), model.int(1, 4, "y")
        model.answer(x, y)
        STATEMENTS[self.document.statement](model, x, y)
        model.require(x < y)
        return Formulation(
            model,
            lambda values: {"x": values[x], "y": values[y]},
            lambda solution: [x == solution["x"], x != 0, y == solution["y"]],
        )

    def violations(self, solution):
        return [] if solution == {"x": 3, "y": 4} else ["it is not the one solution"]

    def pool(self, target):
        return []


@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_plug_in_with_integers_is_certified(statement, tmp_path, monkeypatch):
    monkeypatch.setitem(registry._PLUGGED_IN, "pair", Pair)
    assert cpgames.certify(Pair(PairDocument(statement)), tmp_path).status == "unique"
    assert cpgames.verify(tmp_path).valid


@pytest.mark.parametrize("high", [9, 2**40])
def test_a_plug_in_must_encode_each_answer(high):
    class Forgetful(Pair):
        def formulate(self, model):
            model.answer(model.int(0, high, "left out"))
            return super().formulate(model)

    with pytest.raises(cpgames.InputError, match="no value to the answer variable 'left out'"):
        formula_of(Forgetful(PairDocument("as in format 1")), {"x": 3, "y": 4}, WRITTEN, Budget())


def test_a_plug_in_s_comparison_keeps_the_order_of_its_sides():
    """Stored certificates rest on the order of a sum's terms."""
    model = cpgames.Model()
    model._store = Format1Store()
    lit, x = model.bool(), model.int(0, 2)
    model.require(lit <= (x == 1))
    assert model._store.constraints[-1] == Linear((2, 4), None, 0, (1, -1), part=0)
