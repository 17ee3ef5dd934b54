"""Tables, automata and all-different, over variables with a few values each."""

import operator
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from cpgames._base.errors import InputError
from cpgames._model.constraints import Arc, Clause, Linear, Table, Transitions
from cpgames._model.expressions import Int, Truth, is_constant_truth
from cpgames._model.store import Store, hashable, listed

Move = tuple[Hashable, int, Hashable]
"""A state, the value read, and the next state."""


def _literal_by_value(store: Store, variable: Int | Truth, field: str) -> dict[int, int]:
    if isinstance(variable, Int):
        store.own(variable, field)
        return {value: each._literal for value, each in enumerate(variable._equals, variable.low)}
    literal = store.literal(variable, field)
    return {0: -literal, 1: literal}


def _value(value: Any, field: str) -> int:
    if not hasattr(value, "__index__") and not is_constant_truth(value):
        raise InputError(f"{field}: expected a whole number or a Boolean, got {value!r}")
    return operator.index(int(value))


def add_table(
    store: Store,
    variables: Iterable[Int | Truth],
    rows: Iterable[Sequence[int]],
    when: tuple[int, ...],
    part: int,
) -> None:
    columns = [_literal_by_value(store, variable, "table") for variable in listed(variables, "table")]
    kept: dict[tuple[int, ...], None] = {}
    for number, row in enumerate(listed(rows, "rows")):
        if number % 4096 == 0:
            store.budget.check()
        values = [_value(value, f"rows[{number}]") for value in listed(row, f"rows[{number}]")]
        if len(values) != len(columns):
            raise InputError(f"rows[{number}]: expected {len(columns)} values, got {len(values)}")
        literals = tuple(column.get(value, 0) for column, value in zip(columns, values, strict=True))
        if all(literals):  # a row with a value out of range can never match
            kept[literals] = None
    store.add(Table(tuple(tuple(column.values()) for column in columns), tuple(kept), when=when, part=part))


def add_transitions(
    store: Store,
    symbols: Iterable[Int | Truth],
    start: Hashable,
    moves: Iterable[Move],
    accepting: Iterable[Hashable],
    when: tuple[int, ...],
    part: int,
) -> None:
    columns = [_literal_by_value(store, symbol, "symbols") for symbol in listed(symbols, "symbols")]
    following: dict[Hashable, dict[tuple[int, Hashable], None]] = defaultdict(dict)
    for move in listed(moves, "moves"):
        if not isinstance(move, Sequence) or len(move) != 3:
            raise InputError(f"moves: expected (state, value, next state), got {move!r}")
        following[hashable(move[0], "moves")][_value(move[1], "moves"), hashable(move[2], "moves")] = None

    layers: list[list[Arc]] = []
    states = {hashable(start, "start"): 0}
    for column in columns:
        store.budget.check()
        reached: dict[Hashable, int] = {}
        layers.append(
            [
                (number, reached.setdefault(after, len(reached)), column[value])
                for state, number in states.items()
                for value, after in following[state]
                if value in column
            ]
        )
        states = reached

    alive = {
        states[state] for state in listed(accepting, "accepting") if hashable(state, "accepting") in states
    }
    for layer in reversed(layers):
        layer[:] = [arc for arc in layer if arc[1] in alive]
        alive = {tail for tail, _, _ in layer}
    if alive:
        literals = tuple(tuple(column.values()) for column in columns)
        store.add(Transitions(literals, tuple(map(tuple, layers)), when=when, part=part))
    else:
        store.add(Clause((), when=when, part=part))


def add_all_different(store: Store, variables: Iterable[Int], when: tuple[int, ...], part: int) -> None:
    takers: dict[int, list[int]] = defaultdict(list)
    integers = list(listed(variables, "all_different"))
    for variable in integers:
        for value, literal in _literal_by_value(store, variable, "all_different").items():
            takers[value].append(literal)
    if len(takers) < len(integers):
        store.add(Clause((), when=when, part=part))
    least = 1 if len(takers) == len(integers) else None  # redundant: with no value to spare, each is taken
    for literals in takers.values():
        store.add(Linear(tuple(literals), least, 1, when=when, part=part))
