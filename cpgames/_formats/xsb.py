"""Collections of Sokoban levels in the XSB notation, or in the SOK format 0.17 that extends it."""

import re
from typing import NamedTuple

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit, limit
from cpgames._formats.xsb_boards import has_board, rows_of, runs_of
from cpgames._formats.xsb_notes import Gap, titles
from cpgames._interface.documents import Json

_DOCUMENT = re.compile(
    r"""\A\s*\{|^[ \t]*["']?(?:(?:puzzle|level)["']?[ \t]*=[ \t]*["']|(?-i:puzzle|level|moves)["']?[ \t]*=)""",
    re.MULTILINE | re.IGNORECASE,
)


class Level(NamedTuple):
    name: str
    board: str
    saved_games: list[str]

    @property
    def document(self) -> Json:
        """The notation has no limit on moves, so it gets the highest that is allowed."""
        return {"puzzle": "sokoban", "name": self.name, "level": self.board, "moves": limit("moves")}


def looks_like_xsb(text: str) -> bool:
    """Whether the text has a row of a level, and is no JSON or TOML document that merely holds one."""
    return re.search("[#@$.*]", text) is not None and not _DOCUMENT.search(text) and has_board(text)


def documents(text: str) -> list[Json]:
    return [level.document for level in levels(text)]


def levels(text: str) -> list[Level]:
    """Each is named by its title, or else by its place in the file, from 1."""
    runs = runs_of(text)
    if len(runs) == 1:
        raise InputError("level: the file holds no Sokoban level")
    gaps = [
        Gap([line for _, line in run.lines], follows_board=place > 0, precedes_board=run is not runs[-1])
        for place, run in enumerate(runs[::2])
    ]
    found: list[Level] = []
    size = 0
    for run, title, gap in zip(runs[1::2], titles(gaps), gaps[1:], strict=True):
        rows = []
        for number, line in run.lines:
            rows.append("\n".join(rows_of(line, number)))
            size += len(rows[-1])
            check_limit("file_bytes", size, f"line {number}: the rows so far, written out")
        found.append(Level(title or str(len(found) + 1), "\n".join(rows), gap.saved_games()))
    return found


def saved_games(text: str) -> list[str]:
    """The saved games in a text that has no board."""
    return Gap(text.split("\n"), follows_board=False, precedes_board=False).saved_games()
