"""Sokoban, replayed move by move."""

from cpgames._kinds.shared.geometry import SIDES
from cpgames._kinds.shared.planning.rules import too_long, walk
from cpgames._kinds.shared.planning.wording import after, move_name
from cpgames._kinds.sokoban.document import Game


def violations(game: Game, moves: str) -> list[str]:
    return _first_fault(game, moves) + too_long(moves, game.moves)


def _first_fault(game: Game, moves: str) -> list[str]:
    passed, blocked = walk(game.rooms, game.start, moves)
    boxes, goals = set(game.boxes), set(game.goals)
    for move, room in enumerate(passed[1:]):
        if boxes == goals:
            return [f"the plan goes on, but it must end {after(move)}, when every box is on a goal"]
        if room in boxes:
            beyond = game.rooms.exits[room].get(SIDES[SIDES.index(moves[move])])
            pushes = f"{move_name(move)} pushes the box in {game.rooms.name(room)}"
            if beyond is None:
                return [f"{pushes} against a side with no door"]
            if beyond in boxes:
                return [f"{pushes} into another box"]
            if beyond == passed[move]:
                return [f"{pushes} into the room that the player is leaving"]
            boxes ^= {room, beyond}
    return blocked or [f"the box in {game.rooms.name(box)} is not on a goal" for box in sorted(boxes - goals)]
