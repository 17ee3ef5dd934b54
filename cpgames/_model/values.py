"""The value of a variable or an expression in a solution."""

from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any, TypeVar, overload

from cpgames._model.constraints import Assignment
from cpgames._model.expressions import (
    Bool,
    Comparison,
    Condition,
    Expression,
    HasValue,
    Int,
    Junction,
    Negation,
    Operation,
    Sum,
    unrecursed,
)
from cpgames._model.integers import Numbers, apply

Key = TypeVar("Key")


def evaluate(expression: Expression, value_of: Callable[[Any], int]) -> int:
    """`value_of` knows the variables. Raises `IndexError` for a number with an element that is out of range."""
    known: dict[Expression, int | None] = {}

    def step(node: Any) -> Generator[Any, int | None, int | None]:
        if not isinstance(node, Expression):
            return int(node)
        if node not in known:
            known[node] = yield from fresh(node)
        return known[node]

    def each(nodes: Iterable[Any]) -> Generator[Any, int | None, list[Any]]:
        values = []
        for node in nodes:
            values.append((yield node))
        return values

    def fresh(node: Expression) -> Generator[Any, int | None, int | None]:
        match node:
            case HasValue():
                return (value_of(node.integer) == node.value) == node.holds
            case Negation():
                return not (yield node.inner)
            case Junction():
                return (any if node.connective == "or" else all)((yield from each((node.left, node.right))))
            case Comparison():
                total = yield node.total
                return total is not None and node.admits(total)
            case Sum():
                values = yield from each(term for _, term in node._terms)
                return (
                    None
                    if None in values
                    else sum(w * v for (w, _), v in zip(node._terms, values, strict=True))
                )
            case Operation():
                values = yield from each(node.arguments)
                if None in values or (node.operator == "element" and not 0 <= values[0] < len(values) - 1):
                    return None
                if node.operator in ("element", "magnitude"):
                    return int(values[1 + values[0]] if node.operator == "element" else abs(values[0]))
                return int(apply(node.operator, values, node.constant))
        return value_of(node)

    if (value := unrecursed(step, expression)) is None:
        raise IndexError("the place of an element in this expression is out of range")
    return value


class Values:
    """One assignment of a model's variables: `values[x]` is the value of a variable or an expression."""

    __slots__ = ("_numbers", "_true")

    def __init__(self, true: Assignment, numbers: Numbers | None = None) -> None:
        self._true, self._numbers = true, {} if numbers is None else numbers

    @overload
    def __getitem__(self, variable: Condition) -> bool: ...
    @overload
    def __getitem__(self, variable: Expression) -> int: ...
    def __getitem__(self, variable: Expression) -> int:
        if type(variable) is Bool:
            return variable._literal in self._true
        if isinstance(variable, Int):
            return self._numbers[variable._number]
        return evaluate(variable, self.__getitem__)

    def chosen(self, variables: Mapping[Key, Bool] | Iterable[tuple[Key, Bool]]) -> list[Key]:
        """The keys whose variables are true."""
        true = self._true
        pairs = variables.items() if isinstance(variables, Mapping) else variables
        return [key for key, each in pairs if (each._literal in true if type(each) is Bool else self[each])]
