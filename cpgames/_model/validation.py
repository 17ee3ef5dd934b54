"""Checking a model that was read from a file. One that `Model` built is right by construction."""

from collections.abc import Iterable, Sequence

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._model.constraints import (
    TRUE,
    Arc,
    Circuit,
    Connected,
    Defined,
    Linear,
    Order,
    Positions,
    Table,
    Transitions,
)
from cpgames._model.domains import domain_of
from cpgames._model.integers import Compared, Computed, Equals, IntegerConstraint, Rows, Stated, Total
from cpgames._model.store import Store


def validate(store: Store) -> None:
    check_limit("variables", store.size, "size")
    _need(store.size >= TRUE, "size", "must be at least 1")

    def check_literals(literals: Iterable[int], field: str) -> None:
        for literal in literals:
            _need(0 < abs(literal) <= store.size, field, f"the literal {literal} is outside 1..{store.size}")

    one_hot = {
        each.literals
        for each in store.constraints
        if isinstance(each, Linear) and each == Linear(each.literals, 1, 1)
    }
    for number, integer in enumerate(store.integers):
        field = f"integers[{number}]"
        _need(
            bool(integer.domain) and integer.domain == domain_of(integer.domain),
            field,
            "its spans must rise, with gaps",
        )
        _need(integer.encoding in (None, "direct", "order", "log"), field, "its encoding is unknown")
        _need(integer.literal is None or integer.domain == ((0, 1),), field, "a condition counts 0 or 1")
        check_literals([] if integer.literal is None else [integer.literal], field)
    named, declared = {TRUE}, set[int]()
    for number, variable in enumerate(store.variables.values()):
        field, literals = f"variables[{number}].literals", variable.literals
        check_literals(literals, field)
        _need(variable.values is None, field, "a saved model lists no values")
        if variable.integer is not None:
            is_own = 0 <= variable.integer < len(store.integers) and variable.integer not in declared
            _need(
                is_own and not literals and variable.low is None,
                field,
                "it needs an integer of its own, and no literals",
            )
            _need(
                store.integers[variable.integer].literal is None, field, "its integer only counts a condition"
            )
            declared.add(variable.integer)
            continue
        _need(
            len(literals) == 1 if variable.low is None else literals in one_hot,
            field,
            "exactly one must hold",
        )
        for literal in literals:
            _need(
                literal > 0 and literal not in named, field, f"{literal} is negative, or another variable's"
            )
            named.add(literal)
    for field, names in (("answers", store.answers), ("reveals", store.reveals)):
        for name in names or ():
            _need(name in store.variables, field, f"there is no variable {name!r}")
    for sign in store.picture.signs if store.picture else ():
        is_known = sign.variable is None or sign.variable in store.variables
        _need(is_known, "picture", f"there is no variable {sign.variable!r}")
    check_literals((clue.literal for clue in store.clues.values()), "clues")
    for number, each in enumerate(store.constraints):
        field = f"constraints[{number}]"
        check_literals((*each.scope(), *each.when), field)
        _need(each.part is None or 0 <= each.part < len(store.parts), field, f"there is no part {each.part}")
        if isinstance(each, IntegerConstraint):
            _need(all(0 <= x < len(store.integers) for x in each.reads()), field, "there is no such integer")
        if isinstance(each, Equals):
            is_own = (
                each.literal > 0
                and each.literal not in named
                and store.equals[each.integer, each.value] == each.literal
            )
            _need(is_own, field, "each value needs one positive literal of its own")
            named.add(each.literal)
        _need(
            not (each.when and isinstance(each, Equals | Compared | Computed)),
            field,
            "a definition has no `when`",
        )
        _check_shape(each, field)


def _check_shape(each: Stated, field: str) -> None:
    match each:
        case Linear():
            _need(
                each.weights is None or len(each.weights) == len(each.literals), field, "one weight a literal"
            )
        case Total():
            _need(
                len(each.weights) == len(each.integers) == len(set(each.integers)),
                field,
                "one weight an integer",
            )
        case Computed():
            size = len(each.integers)
            takes = {"sum": len(each.weights) == size, "product": size == 2, "element": size > 1}
            takes["quotient"] = size == 1 and each.constant != 0
            _need(takes.get(each.operator, size > 0), field, f"these are no arguments for a {each.operator}")
            _need(each.target not in each.integers, field, "a helper cannot rest on itself")
        case Rows():
            _need(all(len(row) == len(each.integers) for row in each.rows), field, "one value an integer")
        case Defined() | Compared():
            _check_shape(each.body, field)
        case Table():
            columns = [set(column) for column in each.columns]
            for row in each.rows:
                fits = len(row) == len(columns) and all(map(set.__contains__, columns, row))
                _need(fits, field, "a row takes one literal from each column")
        case Order():
            _check_arcs(each.arcs, each.size, field)
        case Connected():
            _check_arcs(each.links, len(each.active), field)
        case Circuit():
            _need(0 < each.size == len(each.visited), field, "one `visited` literal a node")
            _need(len(each.names) in (0, each.size), field, "one name a node")
            _check_arcs(each.arcs, each.size, field)
        case Positions():
            _check_shape(each.circuit, field)
            size = each.circuit.size
            _need(
                all(0 <= node < size and 0 <= step < size for node, step, _ in each.marks), field, "bad mark"
            )
        case Transitions():
            _need(len(each.symbols) == len(each.layers), field, "one list of symbols a layer")
            states = {0}
            for symbols, layer in zip(each.symbols, each.layers, strict=True):
                fits = all(tail in states and literal in symbols for tail, _, literal in layer)
                _need(fits, field, "an arc reads one of its layer's symbols, from a state that is reached")
                states = {head for _, head, _ in layer}


def _check_arcs(arcs: Sequence[Arc], size: int, field: str) -> None:
    check_limit("variables", size, field)
    _need(size >= 0, field, "the size must be at least 0")
    pairs = {(tail, head) for tail, head, _ in arcs if tail != head and 0 <= tail < size and 0 <= head < size}
    _need(len(pairs) == len(arcs), field, "an arc is repeated, is a loop or leaves the graph")


def _need(holds: bool, field: str, cause: str) -> None:
    if not holds:
        raise InputError(f"{field}: {cause}")
