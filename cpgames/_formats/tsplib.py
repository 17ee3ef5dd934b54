"""TSPLIB's syntax: `KEY : value` lines, and sections of whole numbers."""

import re
from typing import NamedTuple

from cpgames._base.errors import InputError
from cpgames._formats.dimacs import numbered_words, whole

Numbers = list[tuple[int, int]]
"""Each number, after the number of its line."""

_KEYWORD = re.compile(r"([A-Za-z]\w*) ?(:?) ?(.*)")


class Tsplib(NamedTuple):
    header: dict[str, tuple[int, str]]
    """Each keyword's line and value."""
    sections: dict[str, Numbers]
    has_eof: bool

    def setting(self, key: str, allowed: tuple[str, ...]) -> str:
        """One of `allowed`; the first, if the key is left out."""
        line, value = self.header.get(key, (0, allowed[0]))
        if value.upper() not in allowed:
            raise InputError(f"line {line}: {key} is {value!r}; only {' or '.join(allowed)} can be read")
        return value.upper()

    def refuse_cut_short(self, what: str) -> None:
        last = next(reversed(self.sections.values()))
        if not self.has_eof and (not last or last[-1][1] != -1):
            raise InputError(f"the {what} end with neither -1 nor EOF, so the file may be cut short")


def looks_like_tsplib(text: str) -> bool:
    opening = r"\s*(?:(?:NAME|TYPE|COMMENT|DIMENSION|EDGE_DATA_FORMAT)[ \t]*:|TOUR_SECTION\b(?![ \t]*=))"
    return re.match(opening, text, re.IGNORECASE) is not None


def read_tsplib(text: str, file_type: str, known_sections: tuple[str, ...]) -> Tsplib:
    file = Tsplib({}, {}, False)
    numbers: Numbers | None = None
    for line, words in numbered_words(text):
        keyword = _KEYWORD.fullmatch(" ".join(words))
        key, colon, value = (keyword[1].upper(), keyword[2], keyword[3]) if keyword else ("", "", "")
        if key == "FIXED_EDGES":  # as the library's own alb4000 spells it
            key += "_SECTION"
        if key == "EOF":
            return file._replace(has_eof=True)
        if key in file.sections or (key in file.header and key != "COMMENT"):
            raise InputError(f"line {line}: {key} is repeated")
        if key.endswith("_SECTION"):
            if key not in known_sections:
                raise InputError(
                    f"line {line}: {key} cannot be read; only {' and '.join(known_sections)} can"
                )
            numbers = file.sections[key] = [(line, whole(word, line)) for word in value.split()]
        elif colon:
            file.header[key] = line, value
            file.setting("TYPE", (file_type,))
        elif numbers is not None:
            numbers += [(line, whole(word, line)) for word in words]
    return file
