"""Variables, and the expressions that Python's operators make of them. Nothing here changes a model."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NoReturn, SupportsIndex, TypeAlias, TypeVar, overload

from cpgames._base.errors import InputError
from cpgames._model.constraints import FALSE, Assignment

Key = TypeVar("Key")
Operand: TypeAlias = "Expression | SupportsIndex"


class Broadcasting:
    """The base of `Array`. An expression leaves an operator to it, which applies it item by item."""

    __slots__ = ()


class Expression:
    """Something with a whole-number value in each solution. A true condition counts 1."""

    __slots__ = ()
    __array_ufunc__ = None  # so that numpy's integers leave the operators to us

    def __add__(self, other: Operand) -> Sum:
        return self._plus(1, 1, other)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Sum:
        return self._plus(1, -1, other)

    def __rsub__(self, other: Operand) -> Sum:
        return self._plus(-1, 1, other)

    def _plus(self, own_weight: int, weight: int, other: Operand) -> Sum:
        if isinstance(other, Broadcasting):
            return NotImplemented  # type: ignore[no-any-return]
        return Sum(((own_weight, self), (weight, _operand(other))))

    def __neg__(self) -> Sum:
        return Sum(((-1, self),))

    def __mul__(self, factor: SupportsIndex) -> Sum:
        if isinstance(factor, Broadcasting):
            return NotImplemented
        weight = _operand(factor)
        if not isinstance(weight, int):
            raise InputError("*: two variables cannot be multiplied; use & for conditions, or a table")
        return Sum(((weight, self),))

    __rmul__ = __mul__

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        return IS_NONE if other is None else self._exceeds_by(other, 0, 0)

    def __ne__(self, other: Operand) -> Condition:  # type: ignore[override]
        if other is None:
            return IS_NOT_NONE
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else ~equal

    def __le__(self, other: Operand) -> Condition:
        return self._exceeds_by(other, None, 0)

    def __lt__(self, other: Operand) -> Condition:
        return self._exceeds_by(other, None, -1)

    def __ge__(self, other: Operand) -> Condition:
        return self._exceeds_by(other, 0, None)

    def __gt__(self, other: Operand) -> Condition:
        return self._exceeds_by(other, 1, None)

    def _exceeds_by(self, other: Operand, low: int | None, high: int | None) -> Condition:
        if isinstance(other, Broadcasting):
            return NotImplemented  # type: ignore[no-any-return]
        return Comparison(self - other, low, high)

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a variable or expression has no truth value until it is solved, so Python's if, and, or, not, "
            "in and a < b < c cannot use it; combine with &, | and ~, and pass the result to model.require"
        )


class NoneTest:
    """What `x == None` gives. Python's `if` reads it as `x is None`, and a model refuses it."""

    def __init__(self, outcome: bool) -> None:
        self._outcome = outcome

    def __bool__(self) -> bool:
        return self._outcome

    def __repr__(self) -> str:
        return "a comparison with None"


IS_NONE: Any = NoneTest(False)
IS_NOT_NONE: Any = NoneTest(True)


def is_constant_truth(value: object) -> bool:
    """Whether it is Python's or numpy's `True` or `False`."""
    return type(value).__name__ == "bool"


def _operand(value: Operand) -> Expression | int:
    if isinstance(value, Expression):
        return value
    try:
        return int(bool(value)) if is_constant_truth(value) else operator.index(value)
    except TypeError:
        raise InputError(f"expression: expected a variable or a whole number, got {value!r}") from None


class Sum(Expression):
    """Weighted terms. They nest, so that Python's `sum` takes linear time."""

    __slots__ = ("_terms",)

    def __init__(self, terms: tuple[tuple[int, Expression | int], ...]) -> None:
        self._terms = terms

    def _flattened(self) -> tuple[list[tuple[int, Condition | Int]], int]:
        """Each distinct atom with its weight, and the constant."""
        weights: dict[Condition | Int, int] = {}
        factors: dict[Sum, int] = {self: 1}
        # A sum may be a term of several others. It is walked once, and weighed after all of those.
        inner_first: list[Sum] = []
        walking = [(self, iter(self._terms))]
        while walking:
            for _, term in walking[-1][1]:
                if isinstance(term, Condition | Int):
                    weights[term] = 0
                elif isinstance(term, Sum) and term not in factors:
                    factors[term] = 0
                    walking.append((term, iter(term._terms)))
                    break
            else:
                inner_first.append(walking.pop()[0])
        constant = 0
        for each in reversed(inner_first):
            factor = factors[each]
            for weight, term in each._terms:
                if isinstance(term, int):
                    constant += factor * weight * term
                elif isinstance(term, Sum):
                    factors[term] += factor * weight
                elif isinstance(term, Condition | Int):
                    weights[term] += factor * weight
        return [(weight, atom) for atom, weight in weights.items() if weight], constant


class Condition(Expression):
    """Something that is true or false in each solution. Combine with `&`, `|`, `^` and `~`."""

    __slots__ = ()

    def __invert__(self) -> Condition:
        return Negation(self)

    def __and__(self, other: Truth) -> Condition:
        return NotImplemented if isinstance(other, Broadcasting) else Junction("and", self, other)

    __rand__ = __and__

    def __or__(self, other: Truth) -> Condition:
        return NotImplemented if isinstance(other, Broadcasting) else Junction("or", self, other)

    __ror__ = __or__

    def __xor__(self, other: Truth) -> Condition:
        return self.__ne__(other)

    __rxor__ = __xor__

    def implies(self, other: Truth) -> Condition:
        """True unless this is true and `other` is false."""
        return ~self | other


Truth: TypeAlias = Condition | bool


class Negation(Condition):
    __slots__ = ("inner",)

    def __init__(self, inner: Condition) -> None:
        self.inner = inner

    def __invert__(self) -> Condition:
        return self.inner


class Junction(Condition):
    __slots__ = ("connective", "left", "right")

    def __init__(self, connective: Literal["and", "or"], left: Truth, right: Truth) -> None:
        self.connective, self.left, self.right = connective, left, right

    def members(self, repeats: bool = False) -> list[Truth]:
        """The operands of a whole chain such as `a | b | c`. Without `repeats`, a shared link is walked once."""
        members: list[Truth] = []
        pending: list[Truth] = [self]
        seen: set[Junction] = set()
        while pending:
            member = pending.pop()
            if not isinstance(member, Junction) or member.connective != self.connective:
                members.append(member)
            elif repeats or member not in seen:
                seen.add(member)
                pending += (member.right, member.left)
        return members


class Comparison(Condition):
    __slots__ = ("high", "low", "total")

    def __init__(self, total: Sum, low: int | None, high: int | None) -> None:
        self.total, self.low, self.high = total, low, high

    def admits(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


class Bool(Condition):
    """A Boolean variable or its negation. `Model.bool` makes one."""

    __slots__ = ("_literal", "_negation", "_owner", "name")

    def __init__(self, owner: bytes, literal: int, name: str = "") -> None:
        self._owner, self._literal, self.name = owner, literal, name
        self._negation: Bool | None = None

    def __invert__(self) -> Bool:
        if self._negation is None:
            self._negation = Bool(self._owner, -self._literal, f"~{self.name}" if self.name else "")
            self._negation._negation = self
        return self._negation

    def __repr__(self) -> str:
        return f"Bool({self.name or self._literal!r})"


class Int(Expression):
    """A small integer variable, from `low` to `high` inclusive. `Model.int` makes one."""

    __slots__ = ("_equals", "_owner", "_thresholds", "high", "low", "name")

    def __init__(self, owner: bytes, name: str, low: int, equals: list[Bool], thresholds: list[int]) -> None:
        self._owner, self.name, self.low, self.high = owner, name, low, low + len(equals) - 1
        self._equals = equals
        self._thresholds = thresholds  # if order encoded: "at least low + 1", "at least low + 2", ...

    def _is(self, value: int) -> Bool:
        return self._equals[value - self.low] if self.low <= value <= self.high else Bool(self._owner, FALSE)

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        if type(other) is int and self.low <= other <= self.high:  # most of a model's lines come here
            return self._equals[other - self.low]
        return self._is(other) if isinstance(other, int) else super().__eq__(other)

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"Int({self.name!r}, {self.low}..{self.high})"


class Values:
    """One assignment of a model's variables: `values[x]` is a variable's value."""

    __slots__ = ("_true",)

    def __init__(self, true: Assignment) -> None:
        self._true = true

    @overload
    def __getitem__(self, variable: Bool) -> bool: ...
    @overload
    def __getitem__(self, variable: Int) -> int: ...
    def __getitem__(self, variable: Bool | Int) -> int:
        if isinstance(variable, Bool):
            return variable._literal in self._true
        return self.chosen(enumerate(variable._equals, variable.low))[0]

    def chosen(self, variables: Mapping[Key, Bool] | Iterable[tuple[Key, Bool]]) -> list[Key]:
        """The keys whose variables are true."""
        true = self._true
        pairs = variables.items() if isinstance(variables, Mapping) else variables
        return [key for key, variable in pairs if variable._literal in true]
