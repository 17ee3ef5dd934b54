"""A plug-in's model as the release of format 1 stated it: each integer becomes its literals as it is made.

Stored certificates of plug-ins' kinds rest on these very constraints, in this order, so they never change.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Self

from msgspec.structs import replace

from cpgames._model.constraints import FALSE, Clause, Linear, Table
from cpgames._model.domains import Domain, size_of
from cpgames._model.expressions import (
    Bool,
    Comparison,
    Condition,
    Expression,
    Int,
    Junction,
    Negation,
    Operand,
    Operation,
    Truth,
    is_constant_truth,
    unrecursed,
)
from cpgames._model.integers import Automaton, Integer
from cpgames._model.stating import Guard, StatingStore
from cpgames._model.store import Variable
from cpgames._model.unrolling import unrolled

_MOST_VALUES, _MOST_PAIRS = 100_000, 10_000


class NewerLanguage(Exception):
    """The model says something that format 1 cannot."""


class _Format1Int(Int):
    """`x == 3` is a plain `Bool`. Python would swap the sides of `lit == (x == 3)` for a subclass of that."""

    __slots__ = ("_bools",)
    _bools: dict[int, Bool]

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        if not isinstance(other, int):
            return super().__eq__(other)
        return self._bools[other] if other in self._bools else Bool(self._owner, FALSE)

    __hash__ = object.__hash__


class Format1Store(StatingStore):
    repeats = True

    def __init__(self) -> None:
        super().__init__()
        self._values: list[dict[int, int]] = []
        self._thresholds: list[Sequence[int]] = []

    def add_integer(
        self, name: str, domain: Domain, encoding: str | None, says: str | None, denies: str | None
    ) -> Int:
        if len(domain) > 1 or size_of(domain) > _MOST_VALUES or encoding == "log":
            raise NewerLanguage
        literals = tuple([self.new() for _ in range(size_of(domain))])
        self.variables[name] = Variable(name, literals, domain[0][0], says, denies, len(self.integers))
        self.add(Linear(literals, 1, 1))
        thresholds = [FALSE]
        for literal in reversed(literals[1:] if encoding == "order" else ()):
            thresholds.append(self.any_of([literal, thresholds[-1]]))
        return self._int(name, domain[0][0], literals, thresholds[:0:-1])

    def add_ladder(self, name: str, at_least: Sequence[int]) -> Int:
        literals = [self.all_of([this, -following]) for this, following in pairwise([*at_least, FALSE])]
        return self._int(name, 1, literals, at_least[1:])

    def _int(self, name: str, low: int, literals: Sequence[int], thresholds: Sequence[int]) -> Int:
        self._values.append(dict(enumerate(literals, low)))
        self._thresholds.append(thresholds)
        self.integers.append(Integer(((low, low + len(literals) - 1),)))
        made = _Format1Int(self.owner, len(self._values) - 1, name, low, low + len(literals) - 1)
        made._bools = {
            value: Bool(self.owner, x, f"{name} = {value}") for value, x in enumerate(literals, low)
        }
        return made

    def _new_integer(self, integer: Integer) -> int:
        raise NewerLanguage

    def saved(self) -> Self:
        """A copy without the integers' numbers, which served only to tell variables from helpers."""
        twin = self.copy()
        twin.integers = []
        twin.variables = {name: replace(each, integer=None) for name, each in self.variables.items()}
        return twin

    def equals_literal(self, integer: int, value: int) -> int:
        return self._values[integer].get(value, FALSE)

    def require(self, condition: Truth, when: Guard, part: int) -> None:
        if (
            isinstance(condition, Negation)
            and isinstance(inner := condition.inner, Comparison)
            and inner.outside
        ):
            condition = Comparison(inner.total, inner.low, inner.high)
        if isinstance(condition, Junction) and condition.connective == "and":
            for member in condition.members(repeats=True):
                self.require(member, when, part)
        elif isinstance(condition, Junction):
            self.add(Clause(self.literals(condition.members(repeats=True), "require"), when=when, part=part))
        elif (clauses := self._value_by_value(condition)) is not None:
            for literals in clauses:
                self.add(Clause(literals, when=when, part=part))
        elif isinstance(condition, Comparison) and not condition.outside:
            atoms = _atoms(condition)[0]
            ready = (self.literal(atom, "require") for _, atom in atoms if isinstance(atom, Condition))
            self.add(replace(self._linear(condition, ready), when=when, part=part))
        else:
            self.add(Clause((self.literal(condition, "require"),), when=when, part=part))

    def add_all_different(self, items: Iterable[Operand], when: Guard, part: int) -> None:
        takers, columns = defaultdict(list), self._columns(items)
        for column in columns:
            for value, literal in column.items():
                takers[value].append(literal)
        if len(takers) < len(columns):
            self.add(Clause((), when=when, part=part))
        for literals in takers.values():
            self.add(
                Linear(tuple(literals), 1 if len(takers) == len(columns) else None, 1, when=when, part=part)
            )

    def add_table(
        self, items: Iterable[Operand], rows: Sequence[tuple[int, ...]], when: Guard, part: int
    ) -> None:
        columns = self._columns(items)
        spelt = (
            tuple(column.get(value, 0) for column, value in zip(columns, row, strict=True)) for row in rows
        )
        kept = tuple(dict.fromkeys(filter(all, spelt)))
        self.add(Table(tuple(tuple(column.values()) for column in columns), kept, when=when, part=part))

    def add_automaton(self, symbols: Iterable[Operand], automaton: Automaton, when: Guard, part: int) -> None:
        self.add(replace(unrolled(automaton, self._columns(symbols), self.budget), when=when, part=part))

    def _columns(self, items: Iterable[Any]) -> list[dict[int, int]]:
        columns = []
        for item in items:
            if not (isinstance(item, Int | Condition) or is_constant_truth(item)):
                raise NewerLanguage
            if isinstance(item, Int):
                columns.append(self._values[item._number])
            else:
                columns.append({0: -(literal := self.literal(item, "table")), 1: literal})
        return columns

    def _literal_of(self, condition: Condition, field: str) -> int:
        def step(node: Truth) -> Generator[Truth, int, int]:
            if isinstance(node, Negation):
                return -(yield node.inner)
            if isinstance(node, Bool) or not isinstance(node, Junction | Comparison):
                return self.literal(node, field)
            members = []
            for member in node.members(repeats=True) if isinstance(node, Junction) else _conditions_in(node):
                members.append((yield member))
            if isinstance(node, Junction):
                return self.any_of(members) if node.connective == "or" else self.all_of(members)
            helper = self.define(self._linear(node, iter(members)))
            return -helper if node.outside else helper

        return unrecursed(step, condition)

    def _linear(self, comparison: Comparison, conditions: Iterator[int]) -> Linear:
        """It leaves `outside` to the caller."""
        atoms, constant = _atoms(comparison)
        terms: list[tuple[int, int]] = []
        for weight, atom in atoms:
            if not isinstance(atom, Int):
                terms.append((weight, next(conditions)))
                continue
            constant += weight * atom.low
            if thresholds := self._thresholds[atom._number]:
                terms += [(weight, threshold) for threshold in thresholds]
            else:
                terms += [
                    (weight * k, each) for k, each in enumerate(self._values[atom._number].values()) if k
                ]
        weights = tuple(weight for weight, _ in terms)
        return Linear(
            tuple(literal for _, literal in terms),
            None if comparison.low is None else comparison.low - constant,
            None if comparison.high is None else comparison.high - constant,
            None if set(weights) <= {1} else weights,
        )

    def _value_by_value(self, condition: Truth) -> list[tuple[int, ...]] | None:
        """Clauses for a comparison of one or two integers."""
        wanted = not isinstance(condition, Negation)
        comparison = condition.inner if isinstance(condition, Negation) else condition
        if not isinstance(comparison, Comparison):
            return None
        atoms, constant = _atoms(comparison)
        domains = [
            [(weight * value, literal) for value, literal in self._values[atom._number].items()]
            for weight, atom in atoms
            if isinstance(atom, Int)
        ]

        def allowed(domain: list[tuple[int, int]], rest: int) -> list[int]:
            return [
                literal for value, literal in domain if comparison.admits(value + rest + constant) == wanted
            ]

        if len(domains) == len(atoms) == 1:
            return [tuple(allowed(domains[0], 0))]
        if not len(domains) == len(atoms) == 2 or len(domains[0]) * len(domains[1]) > _MOST_PAIRS:
            return None
        return [
            (-literal, *supports)
            for mine, other in (domains, domains[::-1])
            for value, literal in mine
            if len(supports := allowed(other, value)) < len(other)
        ]


def _atoms(comparison: Comparison) -> tuple[Sequence[tuple[int, Expression]], int]:
    atoms, constant = comparison.total._flattened()
    if any(isinstance(atom, Operation) for _, atom in atoms):
        raise NewerLanguage
    return atoms, constant


def _conditions_in(comparison: Comparison) -> list[Truth]:
    return [atom for _, atom in _atoms(comparison)[0] if isinstance(atom, Condition)]
