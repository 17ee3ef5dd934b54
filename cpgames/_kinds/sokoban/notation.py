"""Sokoban's own notations: LURD moves, and run lengths."""

import re

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._kinds.shared.planning.rules import walk
from cpgames._kinds.sokoban.document import Game

_PART = re.compile(r"([0-9]*)([^0-9]|\Z)([^0-9()]*)")


def expanded(text: str, limit_name: str, field: str) -> str:
    """The limit is tested before each run is built, so a short text cannot fill the memory."""
    groups: list[tuple[int, list[str]]] = [(1, [])]
    size = 0
    for part in _PART.finditer(text):
        digits, sign, plain = part.groups()
        if digits and sign in ("", ")"):
            raise InputError(f"{field}: the run length {digits[:20]} has nothing to repeat")
        times = int(digits.lstrip("0")[:18] or 0) if digits else 1
        if times == 0:
            raise InputError(f"{field}: a run length must be at least 1")
        if sign == "(":
            groups.append((times, []))
            check_limit("nesting", len(groups) - 1, field)
            sign = ""
        elif sign == ")":
            if len(groups) == 1:
                raise InputError(f"{field}: a ')' has no '('")
            times, parts = groups.pop()
            sign = "".join(parts)
            size -= len(sign)
        size += times * len(sign) + len(plain)
        if times > 1 and size > len(text):
            check_limit(limit_name, size, field)
        groups[-1][1].append(sign * times + plain)
    if len(groups) > 1:
        raise InputError(f"{field}: a '(' is never closed")
    return "".join(groups[0][1])


_TO_COMPASS = str.maketrans("lurdLURD", "WNESWNES")
_TO_LURD = str.maketrans("WNES", "lurd")


def compass_moves(moves: str) -> str:
    """LURD as N, E, S and W. Case is ignored, as the replay finds the pushes; other text is left to it too."""
    if re.search("[NESW]", moves) or not re.search("[lurdLURD]", moves):
        return moves
    # A `*` only marks where a player stopped looking through a saved game.
    return expanded(re.sub(r"[\s*]", "", moves), "moves", "solution.moves").translate(_TO_COMPASS)


def lurd_moves(game: Game, moves: str) -> str:
    """The moves must be legal."""
    boxes, letters = set(game.boxes), []
    passed, _ = walk(game.rooms, game.start, moves)
    for room, side in zip(passed[1:], moves, strict=True):
        letter = side.translate(_TO_LURD)
        if room in boxes:
            boxes ^= {room, walk(game.rooms, room, side)[0][-1]}
            letter = letter.upper()
        letters.append(letter)
    return "".join(letters)
