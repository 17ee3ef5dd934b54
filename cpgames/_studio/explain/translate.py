"""From each sort of constraint to the small rules that a player applies."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from cpgames._base.budget import Budget
from cpgames._model.constraints import (
    TRUE,
    AnyConstraint,
    Circuit,
    Clause,
    Connected,
    Defined,
    Linear,
    Order,
    Positions,
    Table,
    Transitions,
)
from cpgames._model.store import Store
from cpgames._studio.explain.counting import StepRules
from cpgames._studio.explain.graphs import NoCycle, OnePiece
from cpgames._studio.explain.paths import PathRules
from cpgames._studio.explain.rulebook import Rule, Rulebook

_Range = tuple[int | None, int | None]


def translate(store: Store, budget: Budget, *, thorough: bool = True) -> Rulebook:
    """Without `thorough` it leaves out rules that are dear, and serves only to follow a given solution."""
    book = Rulebook(store, budget)
    constraints = list(book.constraints)
    paths = {each: PathRules(book, each) for each in constraints if isinstance(each, Circuit)}
    degrees = {part for circuit in paths for part in circuit.degrees}
    for path in paths.values():
        own = set(path.circuit.degrees)
        path.add_degrees([each for each in constraints if each.part in own])
    values = {each.literals: each.name for each in store.variables.values() if each.low is not None}
    for number, each in enumerate(constraints):
        if number % 512 == 0:
            budget.check()
        if each.part in degrees:
            continue
        if isinstance(each, Circuit):
            paths[each].add_shape()
        elif isinstance(each, Positions):
            book.constraints[number] = StepRules(paths[each.circuit], each).add(thorough)
        elif each.part is None and isinstance(each, Linear) and each.literals in values:
            name = values[each.literals]
            book.linear(
                Rule(each, f"{name} needs a value", "each variable needs a value"), replace(each, high=None)
            )
            book.linear(Rule(each, goes_without_saying=True), replace(each, low=None))
        else:
            _add(book, None if each.part is None else Rule(each), each)
    return book


def _add(book: Rulebook, rule: Rule | None, constraint: AnyConstraint) -> None:
    unless = [-literal for literal in constraint.when]
    if isinstance(constraint, Clause):
        book.clause(rule, [*constraint.literals, *unless])
    elif isinstance(constraint, Linear):
        book.linear(rule, constraint, constraint.when)
    elif isinstance(constraint, Defined):
        _add_definition(book, constraint.literal, constraint.body)
    elif isinstance(constraint, Order):
        book.inspections.append(NoCycle(rule, constraint))
    elif isinstance(constraint, Connected):
        book.inspections.append(OnePiece(Rule(constraint, is_need=False), constraint))
    else:
        if isinstance(constraint, Table):
            clauses = _rows(book, constraint)
        else:
            assert isinstance(constraint, Transitions)
            clauses = _runs(book, constraint)
        for clause in clauses:
            book.clause(rule, [*clause, *unless])


def _add_definition(book: Rulebook, helper: int, body: Clause | Linear) -> None:
    if isinstance(body, Clause):
        book.clause(None, [-helper, *body.literals])
        for literal in body.literals:
            book.imply(None, literal, helper)
        return
    sides: list[tuple[_Range, _Range]] = []  # what keeps each bound, and what breaks it
    if body.low is not None:
        sides.append(((body.low, None), (None, body.low - 1)))
    if body.high is not None:
        sides.append(((None, body.high), (body.high + 1, None)))
    kept = [book.new() for _ in sides]
    for literal, (holds, fails) in zip(kept, sides, strict=True):
        book.linear(None, Linear(body.literals, *holds, body.weights), [literal])
        book.linear(None, Linear(body.literals, *fails, body.weights), [-literal])
    _add_definition(book, -helper, Clause(tuple(-literal for literal in kept)))


def _rows(book: Rulebook, table: Table) -> Iterator[list[int]]:
    """A row is out once one of its values is, and a value once all of its rows are."""
    rows = [book.new() for _ in table.rows]
    yield rows
    supports = defaultdict(list)
    for row, literals in zip(rows, table.rows, strict=True):
        for column, literal in enumerate(literals):
            supports[column, literal].append(row)
            yield [-row, literal]
    for column, literals in enumerate(table.columns):
        for literal in literals:
            yield [-literal, *supports[column, literal]]


def _runs(book: Rulebook, automaton: Transitions) -> Iterator[list[int]]:
    """The same for the arcs of an automaton, where a state is out once it has no way in or no way on."""
    states = {0: TRUE}
    for symbols, layer in zip(automaton.symbols, automaton.layers, strict=True):
        reached = {head: book.new() for head in dict.fromkeys(head for _, head, _ in layer)}
        leaving, entering, reading = (defaultdict[int, list[int]](list) for _ in range(3))
        for tail, head, symbol in layer:
            arc = book.new()
            for ways, literal in ((leaving, states[tail]), (entering, reached[head]), (reading, symbol)):
                ways[literal].append(arc)
                yield [-arc, literal]
        for ways, literals in ((leaving, states.values()), (entering, reached.values()), (reading, symbols)):
            for literal in literals:
                yield [-literal, *ways[literal]]
        states = reached
