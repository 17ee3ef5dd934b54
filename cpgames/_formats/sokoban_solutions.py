"""Sokoban solutions as other programs keep them: LURD moves, alone or under their board in a SOK file."""

import re
import textwrap
from collections.abc import Hashable
from contextlib import suppress

from cpgames._base.errors import InputError
from cpgames._formats import xsb
from cpgames._interface.documents import Json
from cpgames._kinds.shared.geometry import SIDES, Cell, ahead
from cpgames._kinds.shared.rooms import Grid
from cpgames._kinds.sokoban.notation import compass_moves, lurd_moves
from cpgames._kinds.sokoban.puzzle import Sokoban
from cpgames._kinds.sokoban.wording import marks_of

_LINE_LENGTH = 70
_DOCUMENT = re.compile(r"""\A\s*(\{\s*["}]|\[\s*\{)|^[ \t]*[\w"']++[ \t]*=""", re.MULTILINE)


def looks_like_moves(text: str) -> bool:
    return not _DOCUMENT.search(text) and bool(xsb.saved_games(text))


def bare_solution(text: str, puzzle: Sokoban) -> Json:
    """From moves with no board. Blank lines may part one plan, so text of nothing but moves is read whole."""
    if re.fullmatch(r"[lurdLURD0-9()*\s]*", text):
        return {"moves": compass_moves(text.strip())}
    for number, line in enumerate(text.split("\n"), 1):
        stray = re.sub(r"[lurdLURD0-9()\[\]{}*\s]", "", line)
        if len(stray) == 1 and len(line.strip()) > 1 and stray not in ";:":
            raise InputError(f"line {number}: {stray!r} is no move; a move is l, u, r or d")
    return _best(xsb.saved_games(text), puzzle)


def saved_solution(levels: list[xsb.Level], puzzle: Sokoban) -> Json:
    """From the games saved under the puzzle's own board, whatever its title or place in the file."""
    wanted = _as_played(_rows(puzzle))
    same = [level for level in levels if _as_played(level.board.split("\n")) == wanted]
    if not same:
        raise InputError("no level in the file has this puzzle's board")
    games = [game for level in same for game in level.saved_games]
    if not games and puzzle.violations({"moves": ""}):
        raise InputError(f"the level {same[0].name!r} has no saved solution")
    return _best(games or [""], puzzle)


def _best(games: list[str], puzzle: Sokoban) -> Json:
    """The first that solves the puzzle, as others may be unfinished; or else the first."""
    for game in games:
        with suppress(InputError):
            if not puzzle.violations({"moves": game}):
                return {"moves": compass_moves(game)}
    if games[0].lstrip().startswith("["):
        raise InputError("the saved game is in reverse mode, which cannot be read")
    return {"moves": compass_moves(games[0])}


def lurd_text(puzzle: Sokoban, moves: str) -> str:
    return lurd_moves(puzzle._game, moves) + "\n"


def sok_text(puzzle: Sokoban, moves: str) -> str:
    # As a note, since a title line such as "Dull" could be read as moves.
    title = [f"Title: {' '.join(puzzle.name.split())}"] if puzzle.name and puzzle.name.strip() else []
    lines = textwrap.wrap(lurd_moves(puzzle._game, moves), _LINE_LENGTH)
    return "\n".join([*_rows(puzzle), *title, *(["", "Solution", *lines] if lines else []), ""])


def require_flat_grid(puzzle: Sokoban) -> Grid:
    grid = puzzle._game.rooms.layout
    if not isinstance(grid, Grid) or grid.wrap:
        raise InputError("a SOK board is a grid that does not wrap; for this map use .lurd, .json or .toml")
    return grid


def _rows(puzzle: Sokoban) -> list[str]:
    """The board as it was typed if walls close it in, as the format requires; else drawn with a wall round it."""
    grid = require_flat_grid(puzzle)
    typed = [row.rstrip(" ") for row in (puzzle.document.level or "").strip("\r\n").splitlines()]
    if typed and all(re.fullmatch("[ _-]*#(.*#)?", row) for row in typed):
        signs = _signs(typed)
        if all(near in signs for cell in _reached(signs) for near in _around(cell)):
            return typed
    marks, rooms = marks_of(puzzle._game), puzzle._game.rooms.exits
    cells = "".join(
        marks[room].sign if room in marks else " " if room in rooms else "#"
        for room in range(grid.rows * grid.cols)
    )
    wall = "#" * (grid.cols + 2)
    return [
        wall,
        *(f"#{cells[start : start + grid.cols]}#" for start in range(0, len(cells), grid.cols)),
        wall,
    ]


def _as_played(rows: list[str]) -> Hashable:
    """What matters of a board, seen from the player, so that margins and outer walls make no difference."""
    signs = _signs(rows)
    reached = _reached(signs)
    if not reached:
        return None
    top, left = reached[0]
    cells = {*reached, *(cell for cell, sign in signs.items() if sign in "$.")}
    return frozenset((row - top, col - left, signs[row, col]) for row, col in cells)


def _signs(rows: list[str]) -> dict[Cell, str]:
    return {
        (row, col): " " if sign in "-_" else sign
        for row, line in enumerate(rows)
        for col, sign in enumerate(line)
    }


def _reached(signs: dict[Cell, str]) -> list[Cell]:
    """The player's cell, and then all that no wall parts from it."""
    cells = [cell for cell, sign in signs.items() if sign in "@+"]
    seen = set(cells)
    for cell in cells:
        fresh = [near for near in _around(cell) if near not in seen and signs.get(near, "#") != "#"]
        seen.update(fresh)
        cells.extend(fresh)
    return cells


def _around(cell: Cell) -> list[Cell]:
    return [ahead(cell, side) for side in SIDES]
