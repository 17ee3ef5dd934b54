"""What a model holds, as plain data, and the one place where expressions become literals."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from cpgames._base.budget import Budget
from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._model.arrays import MANY_CONDITIONS, Array
from cpgames._model.constraints import FALSE, TRUE, AnyConstraint, Clause, Defined, Linear
from cpgames._model.expressions import (
    Bool,
    Comparison,
    Condition,
    Int,
    Junction,
    Negation,
    Truth,
    is_constant_truth,
)
from cpgames._model.picture import GridPicture

Key = TypeVar("Key")
_CHECK_EVERY = 1024


class Part(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The smallest piece of a rule that can be switched off, in a player's words."""

    rule: str
    says: str
    redundant: bool = False


class Variable(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A named variable: one literal for a Boolean, else one for each value from `low` up."""

    name: str
    literals: tuple[int, ...]
    low: int | None = None
    says: str | None = None
    denies: str | None = None


class StoredClue(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A literal that the challenge shows, and the names of the clues that must be shown with it."""

    name: str
    literal: int
    requires: tuple[str, ...] = ()
    says: str | None = None


class Store:
    """A model's contents. `Model` is the public face of this."""

    def __init__(self) -> None:
        self.owner = os.urandom(8)  # survives pickling, unlike an identity
        self.inherited: dict[bytes, int] = {}  # each earlier owner's size when this was forked from it
        self.size = TRUE
        self.variables: dict[str, Variable] = {}
        self.answers: dict[str, None] | None = None
        self.reveals: dict[str, None] | None = None
        self.constraints: list[AnyConstraint] = []
        self.parts: list[Part] = []
        self.clues: dict[str, StoredClue] = {}
        self.rule = Part("", "")
        """The rule that is being stated."""
        self.picture: GridPicture | None = None
        self.budget = Budget()
        self.repeats = False
        """Whether a condition gets a new helper each time it is used, as `cpgames-cnf-1` has it."""
        self._part_numbers: dict[tuple[str, str, bool], int] = {}
        self._steps = 0
        self._helpers: dict[Condition, int] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_helpers": {}}  # conditions may nest deeper than pickle recurses

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Store()) | state)

    def copy(self) -> Store:
        twin = Store()
        for field, value in vars(self).items():
            setattr(twin, field, value.copy() if isinstance(value, list | dict) else value)
        return twin

    def fork(self) -> Store:
        """A copy that shares the variables made so far, and none that either side makes later."""
        twin = self.copy()
        twin.owner, twin.inherited[self.owner] = os.urandom(8), self.size
        return twin

    def answer_variables(self) -> list[Variable]:
        return [self.variables[name] for name in (self.variables if self.answers is None else self.answers)]

    def answer_literals(self) -> list[int]:
        return [literal for variable in self.answer_variables() for literal in variable.literals]

    def new(self) -> int:
        """A fresh variable's literal."""
        self.size += 1
        if self.size % _CHECK_EVERY == 0:
            self.budget.check()
            check_limit("variables", self.size, "model")
        return self.size

    def add(self, constraint: AnyConstraint) -> None:
        self.constraints.append(constraint)
        if len(self.constraints) % _CHECK_EVERY == 0:
            self.budget.check()
            check_limit("clauses", len(self.constraints), "model")

    def part(self, says: str | None) -> int:
        """The number of the part with this wording. Each constraint with no wording is a part alone."""
        rule = self.rule
        key = (rule.rule, (says if type(says) is str else worded(says, "says")) or rule.rule, rule.redundant)
        number = self._part_numbers.get(key)
        if number is None:
            number = len(self.parts)
            self.parts.append(Part(*key))
            if key[1]:
                self._part_numbers[key] = number
        return number

    def wrap(self, literal: int) -> Bool:
        return Bool(self.owner, literal)

    def literals(self, conditions: Iterable[Truth], field: str) -> tuple[int, ...]:
        owner = self.owner
        return tuple(
            [
                each._literal if type(each) is Bool and each._owner == owner else self.literal(each, field)
                for each in (conditions if type(conditions) is list else listed(conditions, field))
            ]
        )

    def guard(self, when: Truth | Iterable[Truth] | None) -> tuple[int, ...]:
        """The literals of a `when` argument."""
        if when is None:
            return ()
        if type(when) is not list and (
            not isinstance(when, Iterable) or (isinstance(when, Array) and when._computed)
        ):
            when = [when]  # type: ignore[list-item]
        literals = self.literals(when, "when")
        return tuple([each for each in literals if each != TRUE]) if TRUE in literals else literals

    def own(self, variable: Bool | Int, field: str) -> None:
        if variable._owner == self.owner:
            return
        values = [variable] if isinstance(variable, Bool) else variable._equals
        if max(abs(each._literal) for each in values) > self.inherited.get(variable._owner, 0):
            raise InputError(f"{field}: {variable!r} belongs to another model")

    def literal(self, condition: Truth, field: str) -> int:
        """A literal that is true exactly when the condition is. It defines helpers as needed."""
        if isinstance(condition, Bool):
            self.own(condition, field)
            return condition._literal
        # A stack of its own, as a chain such as `a ^ b ^ c` may nest deeper than Python recurses.
        pending = [self._defining(condition, field)]
        found: Any = None
        while pending:
            try:
                pending.append(self._defining(pending[-1].send(found), field))
                found = None
            except StopIteration as done:
                pending.pop()
                found = done.value
        return int(found)

    def _defining(self, condition: Truth, field: str) -> Generator[Truth, int, int]:
        """Yields each operand in exchange for its literal, and returns the condition's own."""
        if isinstance(condition, Bool):
            return self.literal(condition, field)
        if isinstance(condition, Negation):
            return -(yield condition.inner)
        if not isinstance(condition, Junction | Comparison):
            if is_constant_truth(condition):
                return TRUE if condition else FALSE
            if isinstance(condition, Array):
                raise InputError(f"{field}: {MANY_CONDITIONS}")
            raise InputError(f"{field}: expected a Boolean variable or a condition, got {condition!r}")
        if condition in self._helpers and not self.repeats:
            return self._helpers[condition]
        members = []
        if isinstance(condition, Junction):
            for member in condition.members(self.repeats):
                members.append((yield member))
            helper = self.any_of(members) if condition.connective == "or" else self.all_of(members)
        else:
            for _, atom in condition.total._flattened()[0]:
                if isinstance(atom, Condition):
                    members.append((yield atom))
            helper = self.define(self.linear(condition, field, iter(members)))
        self._helpers[condition] = helper
        return helper

    def define(self, body: Clause | Linear) -> int:
        literal = self.new()
        self.add(Defined(literal, body))
        return literal

    def any_of(self, literals: Sequence[int]) -> int:
        self._steps += 1  # a long loop of these may add nothing, and must still see the deadline
        if self._steps % _CHECK_EVERY == 0:
            self.budget.check()
        if TRUE in literals:
            return TRUE
        open_ones = tuple(literal for literal in literals if literal != FALSE)
        if len(open_ones) > 1:
            return self.define(Clause(open_ones))
        return open_ones[0] if open_ones else FALSE

    def all_of(self, literals: Sequence[int]) -> int:
        return -self.any_of([-literal for literal in literals])

    def linear(self, comparison: Comparison, field: str, ready: Iterator[int] | None = None) -> Linear:
        """The comparison as bounds on a weighted sum of literals. `ready` has those of its conditions."""
        atoms, constant = comparison.total._flattened()
        terms: list[tuple[int, int]] = []
        for weight, atom in atoms:
            if isinstance(atom, Condition):
                terms.append((weight, self.literal(atom, field) if ready is None else next(ready)))
                continue
            self.own(atom, field)
            constant += weight * atom.low
            if atom._thresholds:
                terms += [(weight, threshold) for threshold in atom._thresholds]
            else:
                terms += [(weight * k, value._literal) for k, value in enumerate(atom._equals) if k]
        weights = tuple(weight for weight, _ in terms)
        return Linear(
            tuple(literal for _, literal in terms),
            None if comparison.low is None else comparison.low - constant,
            None if comparison.high is None else comparison.high - constant,
            None if set(weights) <= {1} else weights,
        )


def listed(values: Any, field: str) -> Iterable[Any]:
    """`values`, if they can be gone through."""
    if not hasattr(values, "__iter__") or isinstance(values, str):
        raise InputError(f"{field}: expected a list, got {values!r}")
    return values  # type: ignore[no-any-return]


def worded(text: str | None, field: str) -> str | None:
    if text is not None and not isinstance(text, str):
        raise InputError(f"{field}: expected text, got {text!r}")
    return text


def hashable(value: Key, field: str) -> Key:
    """`value`, if it can name a node or a state."""
    try:
        hash(value)
    except TypeError:
        raise InputError(
            f"{field}: {value!r} cannot name a node or state; use a tuple, number or text"
        ) from None
    return value
