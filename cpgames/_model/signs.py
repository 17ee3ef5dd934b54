"""Reading the arguments of `Model.show` as the signs of a picture."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from typing import Any

from cpgames._base.errors import InputError
from cpgames._model.arrays import Array
from cpgames._model.expressions import Bool, Expression, Int, is_constant_truth
from cpgames._model.picture import EDGES, SWITCHES, Cell, Layer, Sign

Place = tuple[Any, ...]
"""The indices and keys that lead to an item."""
NameOf = Callable[[Bool | Int, str], str]
"""Gives the name of one of the model's own variables, and refuses any other at the field given."""

_EMPTY = ("", ".", " ")
_USE_BLOCKS = "give fixed groups as `blocks`"


class SignReader:
    def __init__(self, name_of: NameOf, earlier: Iterable[Sign]) -> None:
        self._name_of = name_of
        self.signs = list(earlier)

    def layer(self, layer: Layer, given: Any) -> None:
        if layer == "regions" and isinstance(given, list) and any(isinstance(each, Array) for each in given):
            raise InputError(f"regions: expected one array, got a list of them; {_USE_BLOCKS}")
        if layer in SWITCHES and _is_many(given) and not hasattr(given, "items"):
            given = _as_dict(list(given.tolist() if hasattr(given, "tolist") else given), layer)
        for place, item in _items(given, layer):
            if layer in EDGES:
                self._edge(layer, place, item)
            elif layer == "regions" and not _is_cell(place) and not all(map(_is_whole, place)):
                self._piece(place, item)
            else:
                self._add(layer, layer, place, item, *_cell_and_step(place, layer))

    def sums(self, given: Any) -> None:
        for place, pair in _items(given, "sums"):
            if pair is None:
                continue
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise InputError(f"{_field('sums', place)}: expected (down, across), got {pair!r}")
            self._add("down", "sums", place, pair[0], *_cell_and_step(place, "sums"))
            self._add("across", "sums", place, pair[1], *_cell_and_step(place, "sums"))

    def blocks(self, given: Any) -> None:
        """A variable stands for the cell in which it is shown."""
        cell_of = {sign.variable: sign.cells[0] for sign in self.signs if len(sign.cells) == 1}

        def cell(member: Any, field: str) -> Cell:
            if _is_cell(member):
                return _cell(member)
            if not isinstance(member, Bool | Int):
                raise InputError(f"{field}: expected a (row, col) or a variable, got {member!r}")
            if (name := self._name_of(member, field)) not in cell_of:
                raise InputError(f"{field}: no layer shows {name!r} in a cell")
            return cell_of[name]

        groups = given.values() if isinstance(given, Mapping) else _many(given, "blocks")
        for number, group in enumerate(groups):
            field = f"blocks[{number}]"
            cells = tuple([cell(member, field) for member in _many(group, field)])
            self._add("blocks", "blocks", (number,), True, cells)

    def _edge(self, layer: Layer, place: Place, item: Any) -> None:
        steps, ends = place[:-2], place[-2:]
        if len(place) not in (2, 3) or not all(map(_is_cell, ends)) or not all(map(_is_whole, steps)):
            raise InputError(f"{layer}: expected keys such as ((0, 0), (0, 1)), got {place!r}")
        self._add(layer, layer, place, item, tuple(map(_cell, ends)), int(steps[0]) if steps else None)

    def _piece(self, place: Place, item: Any) -> None:
        """Its key is its cells, or holds them beside other things, of which a text is its name."""
        parts = [place, *(part for part in place if _is_many(part))]
        cells = next((part for part in parts if all(map(_is_cell, part))), None)
        if cells is None:
            raise InputError(f"regions: expected a (row, col) or a placement's cells as a key, got {place!r}")
        label = next((part for part in place if isinstance(part, str)), "")
        self._add("pieces", "regions", place, item, tuple(sorted(map(_cell, cells))), label=label)

    def _add(
        self,
        layer: Layer,
        keyword: str,
        place: Place,
        item: Any,
        cells: tuple[Cell, ...],
        step: int | None = None,
        label: str = "",
    ) -> None:
        try:
            content = self._content(layer, item)
            if layer != "marks" or content != (None, False, None):
                self.signs.append(Sign(layer, cells, *content, label, step))
        except InputError as error:  # spelling each field beforehand would double the time
            raise InputError(f"{_field(keyword, place)}: {str(error).removeprefix(': ')}") from None

    def _content(self, layer: Layer, item: Any) -> tuple[str | None, bool, int | str | None]:
        if isinstance(item, Bool):
            return self._name_of(item, ""), item._literal < 0, None
        if isinstance(item, Int):
            if layer in SWITCHES and not 0 <= item.low <= item.high <= 1:
                raise InputError(f"expected a Boolean, got the integer {item.name!r}")
            return self._name_of(item, ""), False, None
        if isinstance(item, Expression):
            raise InputError("an expression cannot be drawn; show a variable that is required to equal it")
        if item is None or (isinstance(item, str) and item in _EMPTY):
            return None, False, None
        if is_constant_truth(item) or _is_whole(item):
            return None, False, int(item)
        if isinstance(item, str):
            return None, False, str(item)
        hint = f"; {_USE_BLOCKS}" * (layer == "regions")
        raise InputError(f"expected a variable, a whole number or text, got {item!r}{hint}")


def _as_dict(members: list[Any], layer: Layer) -> Any:
    """A list of cells, or of edges with their variables. Any other list is left as it is."""
    if layer in EDGES and all(isinstance(each, tuple) and len(each) in (2, 3) for each in members):
        return _Pairs((each[:2], each[2] if len(each) == 3 else True) for each in members)
    if all(isinstance(each, tuple) and all(map(_is_whole, each)) for each in members):
        return dict.fromkeys(members, True)
    return members


class _Pairs(list[tuple[Place, Any]]):
    """Keys with their values, where a key may repeat."""

    def items(self) -> Sequence[tuple[Place, Any]]:
        return self


def _items(given: Any, keyword: str, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """What stands in arrays, dicts and lists, however they nest. A text in the outermost list is a row."""
    if isinstance(given, Array | Mapping | _Pairs):
        for key, item in given.items():
            if isinstance(key, tuple):
                yield (*place, *key), item
            elif _is_many(item):
                yield from _items(item, keyword, (*place, key))
            else:
                yield (*place, key), item
        return
    if not place and (isinstance(given, set | frozenset) or not _is_many(given)):
        raise InputError(
            f"{keyword}: expected an array, a dict by (row, col) or a list of rows, got {given!r}"
        )
    for index, item in enumerate(given):
        is_row = _is_many(item) or (isinstance(item, str) and not place)
        if is_row and not (place and (isinstance(item, tuple) or keyword == "sums")):
            yield from _items(item, keyword, (*place, index))
        else:
            yield (*place, index), item


def _cell_and_step(place: Place, keyword: str) -> tuple[tuple[Cell], int | None]:
    if _is_cell(place):
        return (_cell(place),), None
    flat = (place[0], *place[1]) if len(place) == 2 and _is_cell(place[1]) else place
    if len(flat) != 3 or not all(map(_is_whole, flat)):
        raise InputError(f"{keyword}: expected items at (row, col) or (step, row, col), got one at {place!r}")
    return (_cell(flat[1:]),), int(flat[0])


def _field(keyword: str, place: Place) -> str:
    return f"{keyword}{list(place)}"


def _many(given: Any, field: str) -> Iterable[Any]:
    if not _is_many(given):
        raise InputError(f"{field}: expected a list, got {given!r}")
    return given  # type: ignore[no-any-return]


def _is_many(value: Any) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, str)


def _is_whole(value: Any) -> bool:
    """Whether it is one of Python's or numpy's integers."""
    return type(value) is int or (isinstance(value, Integral) and not is_constant_truth(value))


def _is_cell(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and _is_whole(value[0]) and _is_whole(value[1])


def _cell(value: Sequence[Any]) -> Cell:
    return int(value[0]), int(value[1])
