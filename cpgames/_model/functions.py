"""The functions of the language that are no operator of Python's."""

from collections.abc import Iterable
from typing import Any

from cpgames._base.errors import InputError
from cpgames._base.keywords import checked_keywords
from cpgames._model.arrays import Array, itemwise, pick
from cpgames._model.expressions import (
    Condition,
    Expression,
    Operand,
    Operation,
    Sum,
    is_constant_truth,
    operand,
)
from cpgames._model.store import listed


def _extreme(name: str, items: Iterable[Operand]) -> Expression:
    if not (arguments := tuple(map(operand, listed(items, name)))):
        raise InputError(f"{name}: there are no items")
    return Operation(name, arguments)


@checked_keywords
def maximum(items: Iterable[Operand]) -> Expression:
    """An expression for the largest of the `items`, which are expressions or numbers.

    >>> import cpgames; model = cpgames.Model()
    >>> model.require(cpgames.maximum(model.ints(2, 1, 6)) == 3); cpgames.count(model).count
    5
    """
    return _extreme("maximum", items)


@checked_keywords
def minimum(items: Iterable[Operand]) -> Expression:
    """An expression for the least of the `items`, which are expressions or numbers.

    >>> import cpgames; model = cpgames.Model()
    >>> model.require(cpgames.minimum(model.ints(2, 1, 6)) == 5); cpgames.count(model).count
    3
    """
    return _extreme("minimum", items)


@checked_keywords
def element(items: Iterable[Operand], place: Operand) -> Any:
    """An expression for the one of the `items` at a variable `place`, from 0; a condition if all of them are.

    The comparison around it is false where the place is out of range.

    >>> import cpgames; model = cpgames.Model()
    >>> model.require(cpgames.element([3, 1, 4, 1], model.int(0, 9)) == 1); cpgames.count(model).count
    2
    """
    return pick(list(listed(items, "element")), operand(place))


@checked_keywords
def where(condition: Any, a: Any, b: Any) -> Any:
    """An expression that is `a` where the `condition` is true, and else `b`. With arrays it works item by item.

    >>> import cpgames; model = cpgames.Model()
    >>> x = model.int(-3, 3)
    >>> model.require(cpgames.where(x > 0, 2 * x, -x) == 2); cpgames.count(model).count
    2
    """
    if any(
        isinstance(each, Array | list | tuple) or getattr(each, "shape", ()) for each in (condition, a, b)
    ):
        return itemwise(where, condition, a, b)
    if not (isinstance(condition, Condition) or is_constant_truth(condition)):
        raise InputError(f"where: expected a condition first, got {condition!r}")
    return pick([b, a], operand(condition))


def comes_before(first: Iterable[Operand], second: Iterable[Operand], strictly: bool) -> Condition:
    """Lexicographic order, as between Python's lists."""
    left, right = (list(map(operand, listed(side, "lexicographic"))) for side in (first, second))
    rest: Any = Sum(()) + len(left) < len(right) + (not strictly)
    for a, b in reversed(list(zip(left, right, strict=False))):
        difference = Sum(((1, a), (-1, b)))
        rest = (difference <= 0) & ((difference < 0) | rest)
    return rest  # type: ignore[no-any-return]
