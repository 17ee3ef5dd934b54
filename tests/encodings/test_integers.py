"""Random expressions and constraints on integers against Python's arithmetic, on every backend and encoding."""

import operator
import random
from itertools import product

import pytest

import cpgames
from cpgames._interface.user_model import as_puzzle

WAYS = [
    {},
    {"backend": "sat"},
    {"backend": "cpsat"},
    *({"encodings": {"integer": name}} for name in ("direct", "order", "log")),
    {"backend": "cpsat", "encodings": {"integer": "order"}},
    {"encodings": {"pseudo_boolean": "adder"}},
]
RELATIONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
ARITHMETIC = [operator.add, operator.sub, operator.mul]


class Case:
    """A model, with a function of the variables' values for each thing that it states."""

    def __init__(self, seed):
        self.dice, self.model = random.Random(seed), cpgames.Model()
        self.variables, self.domains, self.checks = [], [], []
        for _ in range(3):
            self.declare()

    def declare(self):
        dice, name = self.dice, f"x{len(self.variables)}"
        low = dice.choice([-4, -1, 0, 0, 1, 3, 100])
        values = list(range(low, low + dice.randint(1, 6)))
        if dice.random() < 0.3:
            values = sorted(dice.sample(range(-9, 20), len(values)))
        own = {"encoding": dice.choice(["direct", "order", "log"])} if dice.random() < 0.3 else {}
        is_boolean = self.variables and dice.random() < 0.2
        self.domains.append([0, 1] if is_boolean else values)
        self.variables.append(
            self.model.bool(name)
            if is_boolean
            else self.model.int(values[0], values[-1], name, among=values, **own)
        )

    def number(self, depth):
        dice = self.dice
        if depth == 0 or dice.random() < 0.15:
            place = dice.randrange(len(self.variables))
            return self.variables[place], lambda values: values[place]
        (a, f), k = self.number(depth - 1), dice.choice([-3, -2, -1, 1, 2, 3, 5])
        b, g = (k, lambda _: k) if dice.random() < 0.25 else self.number(depth - 1)
        match dice.choice(["+", "+", "+", "abs", "//", "max", "where", "element", "truth"]):
            case "+":
                how = dice.choice(ARITHMETIC)
                return how(b, a), lambda v: how(g(v), f(v))
            case "abs":
                return abs(a), lambda v: abs(f(v))
            case "//":
                how = dice.choice([operator.floordiv, operator.mod])
                return how(a, k), lambda v: how(f(v), k)
            case "max":
                ours, theirs = dice.choice([(cpgames.maximum, max), (cpgames.minimum, min)])
                return ours([a, b, k]), lambda v: theirs(f(v), g(v), k)
            case "where":
                c, h = self.condition(depth - 1)
                return cpgames.where(c, a, b), lambda v: f(v) if h(v) else g(v)
            case "element":
                return cpgames.element([b, k, a], a % 3), lambda v: [g(v), k, f(v)][f(v) % 3]
        c, h = self.condition(depth - 1)
        return c + a, lambda v: h(v) + f(v)

    def condition(self, depth):
        dice = self.dice
        if depth and dice.random() < 0.3:
            (a, f), (b, g) = self.condition(depth - 1), self.condition(depth - 1)
            how = dice.choice([operator.and_, operator.or_])
            return how(~a, b), lambda v: how(not f(v), g(v))
        (a, f), k, how = self.number(depth), dice.randint(-2, 5), dice.choice(RELATIONS)
        b, g = (k, lambda _: k) if dice.random() < 0.4 else self.number(depth)
        return how(a, b), lambda v: how(f(v), g(v))

    def constrain(self):
        dice, model = self.dice, self.model
        when, binds = self.condition(0) if dice.random() < 0.3 else (None, lambda _: True)
        items, values_of = zip(
            *(self.number(dice.randint(0, 1)) for _ in range(dice.randint(2, 4))), strict=True
        )
        samples = [tuple(f(v) for f in values_of) for v in dice.choices(list(product(*self.domains)), k=8)]
        match dice.choice(
            ["require", "require", "require", "sum", "different", "table", "automaton", "order"]
        ):
            case "require":
                condition, holds = self.condition(2)
                model.require(condition, when=when)
                self.checks.append(lambda v: not binds(v) or holds(v))
                return
            case "sum":
                how, total = dice.choice(RELATIONS), sum(samples[0])
                model.require(how(sum(items), total), when=when)
                fits = lambda row: how(sum(row), total)  # noqa: E731
            case "different":
                model.all_different(items, when=when)
                fits = lambda row: len(set(row)) == len(row)  # noqa: E731
            case "table":
                model.table(items, samples, when=when)
                fits = samples.__contains__
            case "automaton":
                symbols = {value for row in samples for value in row}
                moves = [(state, value, (state + value) % 2) for state in (0, 1) for value in symbols]
                model.transitions(items, 0, moves, [0], when=when)
                fits = lambda row: symbols >= set(row) and sum(row) % 2 == 0  # noqa: E731
            case _:
                model.lexicographic([items[:2], items[-2:]], strictly=True, when=when)
                fits = lambda row: row[:2] < row[-2:]  # noqa: E731
        self.checks.append(lambda v: not binds(v) or fits(tuple(f(v) for f in values_of)))

    def expected(self):
        return [values for values in product(*self.domains) if all(check(values) for check in self.checks)]


def compare(seed, way):
    case = Case(seed)
    for _ in range(case.dice.randint(1, 2)):
        case.constrain()
    expected, (shown, value_of) = case.expected(), case.number(2)
    found = {
        tuple(each[x] for x in case.variables): each[shown] for each in cpgames.solutions(case.model, **way)
    }
    assert found == {values: value_of(values) for values in expected}, seed
    assert cpgames.count(cpgames.from_dict(as_puzzle(case.model).to_dict()), **way).count == len(expected), (
        seed
    )


@pytest.mark.parametrize("way", WAYS, ids=str)
def test_random_models_have_the_solutions_that_python_finds(way):
    for seed in range(25 if way.get("backend") == "cpsat" else 60):
        compare(seed, way)


@pytest.mark.parametrize("name", ["values", "pairwise", "native"])
@pytest.mark.parametrize("integer", [None, "direct", "order", "log"])
def test_each_all_different(name, integer):
    model = cpgames.Model()
    x = [model.int(0, 3), model.int(1, 4), model.int(0, 9, among=[0, 2, 9])]
    model.all_different([x[0], x[1] - 1, x[2], 3])
    expected = sum(len({a, b - 1, c, 3}) == 4 for a, b, c in product(range(4), range(1, 5), [0, 2, 9]))
    encodings = {"all_different": name} | ({"integer": integer} if integer and name != "native" else {})
    result = cpgames.count(model, encodings=encodings)
    assert (result.count, result.stats.encodings["all_different"]) == (expected, name)


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
def test_integers_that_span_forty_bits(backend):
    model = cpgames.Model()
    x, y = model.int(0, 2**40, "x"), model.int(-(2**39), 2**39, "y", among=[-7, range(2**38, 2**39)])
    model.require(x + 3 * y == 2**40 - 1)
    model.require((x % 1000 == 943) & (x > 2**38 - 4000))
    ys = [-7, *range(2**38, 2**38 + 2000)]
    expected = {(a, b) for b in ys if 2**38 - 4000 < (a := 2**40 - 1 - 3 * b) <= 2**40 and a % 1000 == 943}
    assert expected
    assert {(each[x], each[y]) for each in cpgames.solutions(model, backend=backend)} == expected


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_sums_of_different_digits(backend):
    for seed in range(25):
        dice, model = random.Random(seed), cpgames.Model()
        domains = [range(dice.randint(0, 2), dice.randint(4, 7)) for _ in range(4)]
        x = [model.int(each[0], each[-1]) for each in domains]
        runs = [
            (dice.sample(range(4), size), dice.randint(2 * size, 3 * size)) for size in (2, 3, 4)[seed % 3 :]
        ]
        for run, total in runs:
            model.all_different(x[place] for place in run)
            model.require(sum(x[place] for place in run) == total)
        expected = sum(
            all(
                len(digits := {row[place] for place in run}) == len(run) and sum(digits) == total
                for run, total in runs
            )
            for row in product(*domains)
        )
        assert cpgames.count(model, backend=backend).count == expected, seed


@pytest.mark.parametrize("way", [{}, {"backend": "cpsat"}, {"method": "model"}], ids=str)
def test_automata_that_cross_with_clues(way):
    """They are settled against each other before any clause is written."""
    for seed in range(40):
        dice, model = random.Random(seed), cpgames.Model()
        cells = [model.bool() if dice.random() < 0.6 else model.int(0, 2) for _ in range(5)]
        rows = list(product(*(range(2 if isinstance(each, cpgames.Bool) else 3) for each in cells)))
        for _ in range(dice.randint(1, 3)):
            moves = dice.sample(list(product(range(3), repeat=3)), dice.randint(6, 14))
            places, accepting = dice.choices(range(5), k=dice.randint(0, 4)), dice.sample(range(3), 2)
            model.transitions([cells[place] for place in places], 0, moves, accepting)
            rows = [row for row in rows if accepts(moves, accepting, [row[place] for place in places])]
        if seed % 2:
            model.clue(cells[0] == 1)
            rows = [row for row in rows if row[0] == 1]
        assert sorted(tuple(each[x] for x in cells) for each in cpgames.solutions(model, **way)) == rows, seed
        assert cpgames.count(model, **way).count == len(rows), seed


def accepts(moves, accepting, word):
    states = {0}
    for symbol in word:
        states = {after for state, value, after in moves if state in states and value == symbol}
    return not states.isdisjoint(accepting)


def test_an_explanation_speaks_of_integers():
    model = cpgames.Model()
    x, y = model.int(0, 60, "x", encoding="log"), model.int(0, 60, "y", encoding="order")
    model.require(x + y == 50)
    model.require(x * 2 == y + 10)
    text = " ".join(step.text for step in cpgames.explain(model).steps)
    assert "x = 20" in text or "x is 20" in text
    assert not any(word in text for word in ("literal", "helper", "digit", "#"))


def test_a_broken_rule_is_quoted_as_it_was_written():
    model = cpgames.Model()
    x, y = model.int(0, 60, "x"), model.int(0, 60, "y")
    model.require(abs(x - y) == 10)
    model.require(x % 4 == 0)
    assert cpgames.check(model, {"x": 30, "y": 21}).violations == (
        "broken: abs(x - y) = 10",
        "broken: (x % 4) = 0",
    )


def test_a_model_with_integers_offers_the_families_of_sums():
    model = cpgames.Model()
    model.require(model.int(0, 3) + 2 * model.int(0, 3) <= 5)
    for family in ("integer", "pseudo_boolean", "cardinality", "at_most_one"):
        assert cpgames.count(model, encodings={family: cpgames.encodings(model)[family][0]}).count == 10


@pytest.mark.parametrize(
    ("named", "word", "times"), [({}, '"value"', 3), ({"integer": "order"}, '"at_least"', 2)]
)
def test_an_export_has_a_literal_for_each_value_unless_an_encoding_is_named(named, word, times, tmp_path):
    model = cpgames.Model()
    model.int(0, 2, encoding="order")
    cpgames.export(model, tmp_path / "model.cnf", encodings=named)
    assert (tmp_path / "model.cnf").read_text().count(word) == times
