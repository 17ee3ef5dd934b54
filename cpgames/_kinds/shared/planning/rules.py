"""The part of the replay that the planning games share: doors and clues."""

from collections.abc import Sequence

from cpgames._kinds.shared.geometry import COMPASS_WORD, SIDES
from cpgames._kinds.shared.planning.document import Clue
from cpgames._kinds.shared.planning.wording import goes, move_name
from cpgames._kinds.shared.rooms import RoomMap


def walk(rooms: RoomMap, start: int, moves: str) -> tuple[list[int], list[str]]:
    """The rooms passed, `start` first, up to the first move that has no door; and that violation."""
    passed = [start]
    for move, side in enumerate(moves):
        if side not in SIDES:
            return passed, [f"{move_name(move)} is {side!r}, but a move is N, E, S or W"]
        if side not in rooms.exits[passed[-1]]:
            return passed, [f"{goes(move, side)}, but {rooms.name(passed[-1])} has no door on that side"]
        passed.append(rooms.exits[passed[-1]][side])
    return passed, []


def too_long(moves: str, most: int) -> list[str]:
    return [f"the plan is too long: it has {len(moves)} of at most {most} moves"] if len(moves) > most else []


def broken_clues(clues: Sequence[Clue], moves: str) -> list[str]:
    return [
        f"a clue says that {move_name(clue.move)} goes {COMPASS_WORD[clue.dir]}, but "
        + (f"it is {moves[clue.move]}" if clue.move < len(moves) else "the plan ends before it")
        for clue in dict.fromkeys(clues)
        if moves[clue.move : clue.move + 1] != clue.dir
    ]
