"""Arrays and grids of variables."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import product
from typing import Any, Generic, SupportsIndex, TypeVar, overload

from cpgames._base.errors import InputError
from cpgames._base.run import whole_number
from cpgames._model.expressions import (
    IS_NONE,
    IS_NOT_NONE,
    Broadcasting,
    Comparison,
    Condition,
    Expression,
    Operation,
    Sum,
    is_constant_truth,
    operand,
)

Item = TypeVar("Item")
Shape = int | Sequence[int]
Index = tuple[int, ...]

MANY_CONDITIONS = "an array holds a condition for each item; make them one with .all() or .any()"


class Array(Broadcasting, Generic[Item]):
    """Variables in one or more dimensions, from `Model.bools` or `Model.ints`.

    It is indexed as a numpy array is, by slices, masks and lists, and also by a variable.
    Iterating gives every variable, row by row, so a whole grid
    can go to `sum`, `answer` or `at_most`. Operators work item by item, and broadcast as numpy's do.

    >>> import cpgames
    >>> model = cpgames.Model()
    >>> grid = model.ints((2, 2), 0, 2)
    >>> model.require((grid[0] + [1, 2] == grid[1]).all())
    >>> cpgames.count(model).count
    2
    """

    __array_priority__ = 1  # so that numpy's arrays leave the operators to us
    _computed = False
    """Made by an operator, so that it may be mistaken for one condition."""

    def __init__(self, shape: Index, items: Sequence[Item]) -> None:
        self.shape = shape
        self._items = tuple(items)

    def __bool__(self) -> bool:
        if self._computed:
            raise TypeError(f"{MANY_CONDITIONS}, and pass that to model.require")
        return bool(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    def __repr__(self) -> str:
        return f"<Array of shape {self.shape}>"

    @overload
    def __getitem__(self, index: SupportsIndex | tuple[SupportsIndex, ...]) -> Item: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: slice | tuple[SupportsIndex | slice, ...]) -> Array[Item]: ...
    @overload
    def __getitem__(self, index: Any) -> Any: ...
    def __getitem__(self, index: Any) -> Any:
        given = index if isinstance(index, tuple) else (index,)
        if len(given) == 2 == len(self.shape) and type(row := given[0]) is int is type(col := given[1]):
            rows, cols = self.shape
            if 0 <= row < rows and 0 <= col < cols:  # most of a model's lines come here
                return self._items[row * cols + col]
        if any(isinstance(each, Expression) for each in given):
            return self._at_variable_places(given)
        if not all(map(_is_plain_index, given)):
            return self._indexed_by_numpy(index)
        if len(given) > len(self.shape):
            raise IndexError(f"{len(given)} indices for an array of shape {self.shape}")
        places, shape = [0], []
        for axis, size in enumerate(self.shape):
            choice = given[axis] if axis < len(given) else slice(None)
            if isinstance(choice, slice):
                picked: Sequence[int] = range(size)[choice]
                shape.append(len(picked))
            elif -size <= operator.index(choice) < size:
                picked = [operator.index(choice) % size]
            else:
                raise IndexError(f"the index {index} is outside an array of shape {self.shape}")
            places = [place * size + each for place in places for each in picked]
        items = [self._items[place] for place in places]
        if not shape:
            return items[0]
        return _computed(tuple(shape), items) if self._computed else Array(tuple(shape), items)

    def _indexed_by_numpy(self, index: Any) -> Any:
        if any(isinstance(each, Array) for each in (index if isinstance(index, tuple) else [index])):
            raise InputError(
                "index: an array of variables cannot pick items; use cpgames.where or cpgames.element"
            )
        picked = self.__array__()[index]
        if not hasattr(picked, "shape"):
            return picked
        return _computed(*_spread(picked)) if self._computed else Array(*_spread(picked))

    def _at_variable_places(self, given: tuple[Any, ...]) -> Any:
        """The first variable index picks among the arrays or items that each of its values gives."""
        axis = next(axis for axis, each in enumerate(given) if isinstance(each, Expression))
        if axis >= len(self.shape):
            raise IndexError(f"{len(given)} indices for an array of shape {self.shape}")
        options = [self[(*given[:axis], place, *given[axis + 1 :])] for place in range(self.shape[axis])]
        if options and isinstance(options[0], Array):
            return itemwise(lambda *items: pick(items, given[axis]), *options)
        return pick(options, given[axis])

    def items(self) -> Iterator[tuple[Index, Item]]:
        """Each index, such as `(row, col)`, with its variable."""
        return zip(product(*map(range, self.shape)), self._items, strict=True)

    @property
    def rows(self) -> list[Array[Item]]:
        self._need_grid("rows")
        return _Several(self[row, :] for row in range(self.shape[0]))

    @property
    def cols(self) -> list[Array[Item]]:
        self._need_grid("cols")
        return _Several(self[:, col] for col in range(self.shape[1]))

    def blocks(self, rows: int, cols: int) -> list[Array[Item]]:
        """The grid cut into blocks of this size, row by row."""
        self._need_grid("blocks")
        rows, cols = whole_number(rows, "rows", 1), whole_number(cols, "cols", 1)
        corners = product(range(0, self.shape[0], rows), range(0, self.shape[1], cols))
        return _Several(self[top : top + rows, left : left + cols] for top, left in corners)

    def neighbours(self, *index: int, diagonal: bool = False) -> list[Item]:
        """The variables that share a side with the one at this index, or with `diagonal` a side or a corner."""
        return _Several(self[each] for each in self._beside(index, diagonal))

    def pairs(self, *, diagonal: bool = False) -> list[tuple[Index, Index]]:
        """The indices of each two neighbours, once and the lower first."""
        indices = product(*map(range, self.shape))
        return [
            (index, other) for index in indices for other in self._beside(index, diagonal) if index < other
        ]

    # Operators

    def all(self) -> Condition:
        """The condition that every item is true."""
        return self._joined(operator.and_, "all") if self._items else Comparison(Sum(()), 0, 0)

    def any(self) -> Condition:
        """The condition that one or more items are true."""
        return self._joined(operator.or_, "any") if self._items else Comparison(Sum(()), 1, 1)

    def _joined(self, join: Callable[[Any, Any], Condition], field: str) -> Condition:
        conditions: list[Condition] = [item for item in self._items if isinstance(item, Condition)]
        if len(conditions) < len(self._items):
            raise InputError(f"{field}: the items are numbers, not conditions; compare them first")
        return reduce(join, conditions)

    def sum(self, axis: int | None = None, out: None = None) -> Any:
        """The sum of all items, or an array of the sums along one axis. `out` is there for `numpy.sum`."""
        if axis is None:
            return Sum(()) + sum(self._items)  # type: ignore[arg-type]
        return _from_numpy(self.__array__().sum(axis, initial=Sum(())))

    def implies(self, other: Any) -> Array[Condition]:
        """Item by item: true unless this is true and `other` is false."""
        return itemwise(operator.or_, ~self, other)

    def __invert__(self) -> Array[Condition]:
        return _computed(self.shape, [~item for item in self._items])  # type: ignore[operator]

    def __neg__(self) -> Array[Sum]:
        return self * -1

    def __add__(self, other: Any) -> Array[Sum]:
        return itemwise(operator.add, self, other)

    def __radd__(self, other: Any) -> Array[Sum]:
        if isinstance(other, list):  # `cells += array` extends the list
            return NotImplemented
        return itemwise(operator.add, other, self)

    def __sub__(self, other: Any) -> Array[Sum]:
        return itemwise(operator.sub, self, other)

    def __rsub__(self, other: Any) -> Array[Sum]:
        return itemwise(operator.sub, other, self)

    def __mul__(self, other: Any) -> Array[Sum]:
        return itemwise(operator.mul, self, other)

    def __floordiv__(self, other: Any) -> Array[Expression]:
        return itemwise(operator.floordiv, self, other)

    def __mod__(self, other: Any) -> Array[Expression]:
        return itemwise(operator.mod, self, other)

    def __abs__(self) -> Array[Expression]:
        return itemwise(abs, self)

    def __and__(self, other: Any) -> Array[Condition]:
        return itemwise(operator.and_, self, other)

    def __or__(self, other: Any) -> Array[Condition]:
        return itemwise(operator.or_, self, other)

    def __xor__(self, other: Any) -> Array[Condition]:
        return itemwise(operator.xor, self, other)

    __rmul__, __rand__, __ror__, __rxor__ = __mul__, __and__, __or__, __xor__

    def __eq__(self, other: Any) -> Array[Condition]:  # type: ignore[override]
        return IS_NONE if other is None else itemwise(operator.eq, self, other)

    def __ne__(self, other: Any) -> Array[Condition]:  # type: ignore[override]
        return IS_NOT_NONE if other is None else itemwise(operator.ne, self, other)

    def __lt__(self, other: Any) -> Array[Condition]:
        return itemwise(operator.lt, self, other)

    def __le__(self, other: Any) -> Array[Condition]:
        return itemwise(operator.le, self, other)

    def __gt__(self, other: Any) -> Array[Condition]:
        return itemwise(operator.gt, self, other)

    def __ge__(self, other: Any) -> Array[Condition]:
        return itemwise(operator.ge, self, other)

    __hash__ = object.__hash__

    def __matmul__(self, other: Any) -> Any:
        return _from_numpy(self.__array__() @ other)

    def __rmatmul__(self, other: Any) -> Any:
        return _from_numpy(other @ self.__array__())

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return _as_numpy(self.shape, self._items)

    def _beside(self, index: Index, diagonal: bool = False) -> Iterator[Index]:
        if diagonal:
            near = (
                range(max(0, place - 1), min(size, place + 2))
                for place, size in zip(index, self.shape, strict=True)
            )
            yield from (other for other in product(*near) if other != tuple(index))
            return
        for axis, size in enumerate(self.shape):
            for place in (index[axis] - 1, index[axis] + 1):
                if 0 <= place < size:
                    yield (*index[:axis], place, *index[axis + 1 :])

    def _need_grid(self, field: str) -> None:
        if len(self.shape) < 2:
            raise InputError(f"{field}: this array has only one dimension")


class _Several(list[Item]):
    """A list whose `==` with anything but a list is an error, where a plain list's is silently false."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | Array | None):
            raise InputError(f"==: a list is compared with {other!r}; compare its sum, or each of its items")
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal


def _computed(shape: Index, items: Sequence[Any]) -> Array[Any]:
    array = Array(shape, items)
    array._computed = True
    return array


def _is_plain_index(index: Any) -> bool:
    is_number = (
        hasattr(index, "__index__") and not getattr(index, "shape", ()) and not is_constant_truth(index)
    )
    return is_number or isinstance(index, slice | bool)


def pick(items: Sequence[Any], place: Expression | int) -> Any:
    """The item at a place that may be variable."""
    if not items:
        raise InputError("element: there are no items")
    picked = Operation("element", (place, *map(operand, items)))
    are_conditions = all(isinstance(item, Condition) or is_constant_truth(item) for item in items)
    return picked >= 1 if are_conditions else picked


def itemwise(operation: Callable[..., Any], *operands: Any) -> Array[Any]:
    sides = list(map(_spread, operands))
    shapes = {shape for shape, _ in sides if shape}
    if len(shapes) == 1:
        size = math.prod(shape := shapes.pop())
        return _computed(
            shape, list(map(operation, *(items if own else [*items] * size for own, items in sides)))
        )
    import numpy

    try:
        wide = numpy.broadcast_arrays(*(_as_numpy(*side) for side in sides))
    except ValueError:
        named = " and ".join(str(shape) for shape, _ in sides)
        raise InputError(f"expression: the shapes {named} do not fit together") from None
    return _computed(wide[0].shape, list(map(operation, *(side.ravel().tolist() for side in wide))))


def _spread(value: Any) -> tuple[Index, Sequence[Any]]:
    """The shape and the items of an array, of nested lists or of one value."""
    if isinstance(value, Array):
        return value.shape, value._items
    if hasattr(value, "tolist") and hasattr(value, "ravel"):  # numpy's
        return value.shape, value.ravel().tolist()
    if not isinstance(value, list | tuple | range):
        return (), [value]
    rows = [_spread(each) for each in value]
    shapes = {shape for shape, _ in rows} or {()}
    if len(shapes) > 1:
        raise InputError("expression: the rows of a list differ in length")
    return (len(rows), *shapes.pop()), [item for _, items in rows for item in items]


def _as_numpy(shape: Index, items: Sequence[Any]) -> Any:
    import numpy

    return numpy.fromiter(items, object, math.prod(shape)).reshape(shape)


def _from_numpy(value: Any) -> Any:
    return _computed(*_spread(value)) if getattr(value, "shape", ()) else value
