"""Refusing a misspelt keyword in the words of the public function that was called."""

import functools
from collections.abc import Callable, Collection
from types import FunctionType
from typing import Any, TypeVar, Unpack, cast, get_args, get_origin

from cpgames._base.errors import UnknownKeyword, nearest

Public = TypeVar("Public", bound=Callable[..., Any])

_HAS_VAR_KEYWORDS = 8  # `inspect.CO_VARKEYWORDS`, without the import
_LIKENESS = 0.5  # low enough for `timeout` to find `time_limit`


def checked_keywords(public: Public) -> Public:
    """Decorates a function, or a class for its constructor and public methods, to raise `UnknownKeyword`.

    `**options: Unpack[SomeTypedDict]` stands for that dict's keys. Any other `**` is the function's to check.
    """
    if not isinstance(public, type):
        return cast(Public, _checked(public, public.__name__))
    for name, member in list(vars(public).items()):
        if isinstance(member, FunctionType) and (name == "__init__" or not name.startswith("_")):
            setattr(public, name, _checked(member, public.__name__ if name == "__init__" else name))
    return public


def keyword_hint(keyword: str, known: Collection[str]) -> str:
    if (near := nearest(keyword, known, _LIKENESS)) is not None:
        return f"did you mean {near!r}?"
    return f"did you mean one of {', '.join(known)}?" if known else "it takes none"


def _checked(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    known = functools.cache(lambda: keywords_of(function))
    takes_any = bool(function.__code__.co_flags & _HAS_VAR_KEYWORDS)

    def refuse_unknown(keywords: Collection[str]) -> None:
        for keyword in keywords:
            if (names := known()) is not None and keyword not in names:
                hint = keyword_hint(keyword, names)
                raise UnknownKeyword(f"{keyword}: not a keyword of {name}(); {hint}") from None

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if takes_any and keywords:
            refuse_unknown(keywords)
        try:
            return function(*arguments, **keywords)
        except TypeError:  # Python's own check is free, and a model makes millions of calls
            refuse_unknown(keywords)
            raise

    return call


def keywords_of(function: Callable[..., Any]) -> list[str] | None:
    """None if it takes any."""
    import inspect

    names: list[str] = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.VAR_KEYWORD:
            if get_origin(each.annotation) is not Unpack:
                return None
            names += get_args(each.annotation)[0].__annotations__
        elif each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) and each.name != "self":
            names.append(each.name)
    return names
