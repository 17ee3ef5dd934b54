"""How puzzles, solutions and results show themselves in a notebook."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cpgames._base.errors import InputError
from cpgames._base.integers import digits
from cpgames._base.svg import escape

_MOST_ITEMS = 60


def picture_or_none(draw: Callable[[], str]) -> str | None:
    """None, for what is too large to draw, makes the notebook show the `repr`."""
    try:
        return draw()
    except InputError:
        return None


def preformatted(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def table(rows: Iterable[tuple[str, Any]]) -> str:
    """Named values as HTML, with a picture for each that has one."""
    cell = 'style="text-align:left;vertical-align:top"'
    body = "".join(
        f"<tr><th {cell}>{escape(name)}</th><td {cell}>{_shown(value)}</td></tr>" for name, value in rows
    )
    return f"<table>{body}</table>"


def _shown(value: Any) -> str:
    for method in ("_repr_svg_", "_repr_html_"):
        if hasattr(value, method) and (markup := getattr(value, method)()):
            return str(markup)
    if isinstance(value, Mapping):
        return table(list(value.items())[:_MOST_ITEMS]) + _rest(len(value))
    if isinstance(value, tuple | list) and not all(isinstance(each, int | float) for each in value):
        return "".join(f"<div>{_shown(each)}</div>" for each in value[:_MOST_ITEMS]) + _rest(len(value))
    if type(value) is int:
        return digits(value)
    return escape(value)


def _rest(items: int) -> str:
    return f"<div>and {items - _MOST_ITEMS:,} more</div>" if items > _MOST_ITEMS else ""
