"""Variables, and the expressions that Python's operators make of them. Nothing here changes a model."""

from __future__ import annotations

import operator
from collections.abc import Callable, Generator
from typing import Any, Literal, NoReturn, Self, SupportsIndex, TypeAlias, TypeVar, overload

from cpgames._base.errors import InputError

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
        return Sum(((own_weight, self), (weight, operand(other))))

    def __neg__(self) -> Sum:
        return Sum(((-1, self),))

    def __pos__(self) -> Self:
        return self

    @overload
    def __mul__(self, factor: SupportsIndex) -> Sum: ...
    @overload
    def __mul__(self, factor: Expression) -> Expression: ...
    def __mul__(self, factor: Operand) -> Expression:
        if isinstance(factor, Broadcasting):
            return NotImplemented
        other = operand(factor)
        return Sum(((other, self),)) if isinstance(other, int) else Operation("product", (self, other))

    __rmul__ = __mul__

    def __abs__(self) -> Expression:
        return Operation("magnitude", (self,))

    def __floordiv__(self, divisor: SupportsIndex) -> Expression:
        return self._divided("quotient", "//", divisor)

    def __mod__(self, divisor: SupportsIndex) -> Expression:
        return self._divided("remainder", "%", divisor)

    def _divided(self, name: str, sign: str, divisor: Operand) -> Expression:
        if isinstance(divisor, Broadcasting):
            return NotImplemented  # type: ignore[no-any-return]
        number = operand(divisor)
        if not isinstance(number, int) or number == 0:
            raise InputError(f"{sign}: the divisor must be a whole number other than 0, got {divisor!r}")
        return Operation(name, (self,), number)

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        return IS_NONE if other is None else self._exceeds_by(other, 0, 0)

    def __ne__(self, other: Operand) -> Condition:  # type: ignore[override]
        if other is None:
            return IS_NOT_NONE
        equal = self.__eq__(other)
        if isinstance(equal, Comparison):
            return Comparison(equal.total, 0, 0, outside=True)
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


def operand(value: Operand, field: str = "expression") -> Expression | int:
    if isinstance(value, Expression):
        return value
    try:
        return int(bool(value)) if is_constant_truth(value) else operator.index(value)
    except TypeError:
        raise InputError(f"{field}: expected a variable or a whole number, got {value!r}") from None


class Sum(Expression):
    """Weighted terms. They nest, so that Python's `sum` takes linear time."""

    __slots__ = ("_terms",)

    def __init__(self, terms: tuple[tuple[int, Expression | int], ...]) -> None:
        self._terms = terms

    def _flattened(self) -> tuple[list[tuple[int, Atom]], int]:
        """Each distinct atom with its weight, and the constant. An operation stays at 0, as it may have no value."""
        weights: dict[Atom, int] = {}
        factors: dict[Sum, int] = {self: 1}
        # A sum may be a term of several others. It is walked once, and weighed after all of those.
        inner_first: list[Sum] = []
        walking = [(self, iter(self._terms))]
        while walking:
            for _, term in walking[-1][1]:
                if isinstance(term, _ATOMS):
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
                elif isinstance(term, _ATOMS):
                    weights[term] += factor * weight
        return [
            (weight, atom) for atom, weight in weights.items() if weight or type(atom) is Operation
        ], constant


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
    """The total lies in `low`..`high`, or with `outside` it does not. Either is false if the total has no value."""

    __slots__ = ("high", "low", "outside", "total")

    def __init__(self, total: Sum, low: int | None, high: int | None, outside: bool = False) -> None:
        self.total, self.low, self.high, self.outside = total, low, high, outside

    def admits(self, value: int) -> bool:
        return (
            (self.low is None or self.low <= value) and (self.high is None or value <= self.high)
        ) != self.outside


class Operation(Expression):
    """A product, a magnitude, a quotient or remainder by `constant`, a maximum, a minimum, or an element.

    An element's first argument is its place among the others. It has no value where that is out of range.
    """

    __slots__ = ("arguments", "constant", "operator")

    def __init__(self, operator: str, arguments: tuple[Expression | int, ...], constant: int = 0) -> None:
        self.operator, self.arguments, self.constant = operator, arguments, constant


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


class HasValue(Bool):
    """`x == 3` or its negation. It gets a literal only when a model uses it."""

    __slots__ = ("holds", "integer", "value")

    def __init__(self, integer: Int, value: int, holds: bool = True) -> None:
        self.integer, self.value, self.holds, self._negation = integer, value, holds, None

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"{'~' * (not self.holds)}{self.integer.name} = {self.value}"

    def __invert__(self) -> Bool:
        if self._negation is None:
            self._negation = HasValue(self.integer, self.value, not self.holds)
            self._negation._negation = self
        return self._negation

    def __reduce__(self) -> tuple[Any, ...]:
        return HasValue, (self.integer, self.value, self.holds)


class Int(Expression):
    """An integer variable, from `low` to `high` inclusive. `Model.int` makes one."""

    __slots__ = ("_has", "_number", "_owner", "high", "low", "name")

    def __init__(self, owner: bytes, number: int, name: str, low: int, high: int) -> None:
        self._owner, self._number, self.name, self.low, self.high = owner, number, name, low, high
        self._has: dict[int, HasValue] = {}

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        if not isinstance(other, int):
            return super().__eq__(other)
        if (found := self._has.get(other)) is None:
            found = self._has[other] = HasValue(self, int(other))
        return found

    __hash__ = object.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return Int, (self._owner, self._number, self.name, self.low, self.high)

    def __repr__(self) -> str:
        return f"Int({self.name!r}, {self.low}..{self.high})"


Atom: TypeAlias = Condition | Int | Operation
_ATOMS = (Condition, Int, Operation)
Result = TypeVar("Result")


def unrecursed(step: Callable[[Any], Generator[Any, Result, Result]], first: Any) -> Result:
    """Runs a recursive `step`, which yields an argument to call itself, on a stack of its own.

    A chain such as `a ^ b ^ c` may nest deeper than Python recurses.
    """
    pending = [step(first)]
    found: Any = None
    while pending:
        try:
            pending.append(step(pending[-1].send(found)))
            found = None
        except StopIteration as done:
            pending.pop()
            found = done.value
    return found  # type: ignore[no-any-return]
