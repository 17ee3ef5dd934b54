"""Writing TOML for people to edit: a cell, a door or a clue is never split over lines."""

import re
import textwrap
from typing import Any

from cpgames._interface.documents import Json

_WIDTH = 100
_INDENT = "    "


def toml_text(document: Json) -> str:
    sections = {
        key: value
        for key, value in document.items()
        if isinstance(value, dict) and len(_pair(key, value)) > _WIDTH
    }
    lines = [_entry(key, value) for key, value in document.items() if key not in sections]
    for name, table in sections.items():
        lines += ["", f"[{_key(name)}]", *(_entry(key, value) for key, value in table.items())]
    return "\n".join(lines).lstrip("\n") + "\n"


def _entry(key: str, value: Any) -> str:
    if isinstance(value, str):
        # A multi-line string would lose its carriage returns.
        return f"{_key(key)} = {_scalar(value, multiline=chr(13) not in value)}"
    line = _pair(key, value)
    if not isinstance(value, list) or not value or (len(line) <= _WIDTH and not isinstance(value[0], dict)):
        return line
    items = [f"{_inline(item)}," for item in value]
    if all(isinstance(item, int) for item in value):
        items = textwrap.wrap(" ".join(items), _WIDTH - len(_INDENT))
    return "\n".join([f"{_key(key)} = [", *(_INDENT + item for item in items), "]"])


def _pair(key: str, value: Any) -> str:
    return f"{_key(key)} = {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(key, each) for key, each in value.items())} }}" if value else "{}"
    return str(value).lower() if isinstance(value, int) else _scalar(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _scalar(key)


def _scalar(value: Any, multiline: bool = False) -> str:
    import tomli_w

    return tomli_w.dumps({"k": value}, multiline_strings=multiline).removeprefix("k = ").removesuffix("\n")
