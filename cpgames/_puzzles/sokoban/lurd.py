"""Plans in the LURD notation: left, up, right and down, with a capital for a push."""

import re

from cpgames._puzzles.planning.rules import walk
from cpgames._puzzles.sokoban.document import Game
from cpgames._puzzles.sokoban.run_length import expanded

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
    passed, _ = walk(game.rooms, game.player, moves)
    for room, side in zip(passed[1:], moves, strict=True):
        letter = side.translate(_TO_LURD)
        if room in boxes:
            boxes ^= {room, walk(game.rooms, room, side)[0][-1]}
            letter = letter.upper()
        letters.append(letter)
    return "".join(letters)
