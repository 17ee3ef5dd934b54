"""Snake, replayed move by move."""

from collections import deque

from cpgames._kinds.shared.planning.rules import too_long, walk
from cpgames._kinds.shared.planning.wording import after, move_name
from cpgames._kinds.snake.document import Game


def violations(game: Game, moves: str) -> list[str]:
    return _first_fault(game, moves) + too_long(moves, game.moves)


def _first_fault(game: Game, moves: str) -> list[str]:
    passed, blocked = walk(game.rooms, game.body[0], moves)
    body, apples = deque(game.body), set(game.apples)
    for move, room in enumerate(passed[1:]):
        if not apples:
            return [f"the plan goes on, but it must end {after(move)}, when no apple is left"]
        if len(body) > 1 and room == body[1]:
            return [f"{move_name(move)} reverses into the second segment, in {game.rooms.name(room)}"]
        if room in apples:
            apples.remove(room)
        else:
            body.pop()
        if room in body:
            return [f"{move_name(move)} runs into the snake's own body, in {game.rooms.name(room)}"]
        body.appendleft(room)
    return blocked or [f"the apple in {game.rooms.name(apple)} is not eaten" for apple in sorted(apples)]
