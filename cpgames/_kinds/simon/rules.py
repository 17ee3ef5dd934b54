"""Simon, replayed move by move."""

from cpgames._kinds.shared.planning.rules import walk
from cpgames._kinds.shared.planning.wording import move_name, moves_text
from cpgames._kinds.simon.document import Game


def violations(game: Game, moves: str) -> list[str]:
    passed, blocked = walk(game.rooms, game.start, moves)
    broken = []
    if len(moves) != len(game.sequence):
        broken.append(f"the sequence takes {moves_text(len(game.sequence))}, but the plan has {len(moves)}")
    visited = {game.start}
    for move, (room, wanted) in enumerate(zip(passed[1:], game.sequence, strict=False)):
        if game.colours[room] != wanted:
            broken.append(
                f"{move_name(move)} enters {game.rooms.name(room)}, of colour {game.colours[room]}, "
                f"but the sequence asks for {wanted}"
            )
        if room in visited and not game.revisit:
            broken.append(f"{move_name(move)} enters {game.rooms.name(room)}, which was visited before")
        visited.add(room)
    return broken + blocked
