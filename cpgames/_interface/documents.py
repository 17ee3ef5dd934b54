"""Typed documents: reading them with errors that name the field, and writing them back."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from cpgames._base.errors import InputError
from cpgames._base.keywords import checked_keywords
from cpgames._interface.normalising import folded, normalised

FORMAT = 1

Json = dict[str, Any]
Shape = TypeVar("Shape")

Verbatim = Annotated[str, msgspec.Meta(extra={"letters": "verbatim"})]
"""Text in which the spaces at either end have meaning."""
Capitals = Annotated[str, msgspec.Meta(extra={"letters": "capitals"})]
"""Fixed letters, which may be typed in either case."""


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table inside a document or a solution."""


class Document(Record, frozen=True, kw_only=True):
    """The fields that every kind has, beside `puzzle` and `format`. A kind adds its own, and `clues`."""

    name: str | None = None


@checked_keywords
def read(data: Any, shape: type[Shape], field: str = "") -> Shape:
    """`data` as a value of the type `shape`, or an `InputError` that says it stands at `field`.

    >>> read(["1", "2"], tuple[str, ...], "solution.names")
    ('1', '2')
    """
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError):
        return read_as_typed(data, shape, field)


def read_as_typed(data: Any, shape: type[Shape], field: str = "") -> Shape:
    """Like `read`, for what a person may have typed."""
    return read_exactly(normalised(data, shape, field), shape, field)


def read_exactly(data: Any, shape: type[Shape], field: str = "") -> Shape:
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _, place = str(error).partition(" - at `$")
        place = (field + place.rstrip("`")).lstrip(".")
        raise InputError(f"{place or 'document'}: {cause[0].lower()}{cause[1:]}") from None


def to_json(value: Any) -> Any:
    """Records, tuples and the like as plain dicts and lists."""
    return msgspec.json.decode(msgspec.json.encode(value))


def frozen(value: Any) -> Hashable:
    """A hashable that is equal for equal records, also where they hold dicts or lists."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict):
        return frozenset((key, frozen(each)) for key, each in value.items())
    return tuple(map(frozen, value)) if isinstance(value, tuple | list) else value


def take_field(document: Json, name: str) -> Any:
    """Remove a field, in whatever letter case it was typed, and return its value. None if it is left out."""
    keys = [key for key in document if isinstance(key, str) and folded(key) == name]
    if len(keys) > 1:
        raise InputError(f"{name}: this field is given twice, as {keys[0]!r} and {keys[1]!r}")
    return document.pop(keys[0]) if keys else None


def own_fields(document: Mapping[str, Any], newest: int = FORMAT) -> Json:
    """A document without `format`, once that is known to be one that we read."""
    fields = dict(document)
    given = take_field(fields, "format")
    version = FORMAT if given is None else read_as_typed(given, int, "format")
    if version < 1:
        raise InputError(f"format: must be at least 1, got {version}")
    if version > newest:
        raise InputError(f"format: {version} is newer than this cpgames reads ({newest}); upgrade cpgames")
    return fields
