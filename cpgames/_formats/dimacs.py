"""Reading lines of words and numbers, as DIMACS and TSPLIB files have them."""

import re
from collections.abc import Iterator

from cpgames._base.errors import InputError


def dimacs_type(text: str) -> str | None:
    """The word after `p` in a DIMACS file, such as `cnf` or `edge`. Comments and weights may come first."""
    for line in re.finditer(r"^[ \t]*(?!w[ \t]+-?[0-9])([^c\s].*)", text, re.IGNORECASE | re.MULTILINE):
        header = re.match(r"p[ \t]+([a-z]+)[ \t]+\S", line[1], re.IGNORECASE)
        return header[1].lower() if header else None
    return None


def numbered_words(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that is not blank, with its number."""
    return ((number, line.split()) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def whole(word: str, line: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", word):
        raise InputError(f"line {line}: expected a whole number, got {word[:40]!r}")
    return int(word)
