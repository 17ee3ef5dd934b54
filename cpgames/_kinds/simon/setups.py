"""Set-ups of Simon for `generate`: the colours along a random walk are the sequence."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._base.run import Run
from cpgames._interface.documents import read
from cpgames._interface.puzzle import AnyPuzzle, Draft, Drafter
from cpgames._kinds.shared.planning.setups import Boards, drafted, map_field, number_setting, spelt
from cpgames._kinds.shared.rooms import RoomMap
from cpgames._kinds.simon.document import Game, SimonDocument

_COLOURS = "RGBYMC"
# By level
_ROOMS = (7, 11, 15, 20, 26)
_MOVES = (3, 6, 9, 12, 16)
_COLOURS_USED = (4, 3, 3, 2, 2)


def drafter(
    make: Callable[[SimonDocument], AnyPuzzle], like: Game | None, settings: Mapping[str, Any], run: Run
) -> Drafter:
    """`like` lends its map, the rooms' colours and `revisit`."""
    boards = Boards(None if like is None else like.rooms, settings, _ROOMS, 0.6)
    moves, palette = number_setting(settings, "moves", 1), number_setting(settings, "colours", 1)
    check_limit("moves", moves or 0, "moves")
    if palette is not None and palette > len(_COLOURS):
        raise InputError(f"colours: must be at most {len(_COLOURS)}, got {palette}")
    revisit = read(settings.get("revisit", like is not None and like.revisit), bool, "revisit")

    def draw(rng: Random, aim: int) -> Draft | None:
        rooms = boards.draw(rng, aim)
        if like is not None and palette is None:
            colours = like.colours
        else:
            used = _COLOURS[: palette or _COLOURS_USED[aim]]
            cells = len(rooms.rooms) if like is None else len(like.colours)
            colours = "".join(rng.choice(used) if room in rooms.exits else "#" for room in range(cells))
        walk = _random_walk(rooms, moves or rng.randint(_MOVES[aim], _MOVES[aim] + 3), revisit, rng)
        if len(walk) <= (moves or min(_MOVES[aim], max(1, len(rooms.rooms) // 2))):
            return None
        sequence = "".join(colours[room] for room in walk[1:])
        start = spelt(rooms, walk[0])
        document = SimonDocument(
            **map_field(rooms), colours=colours, sequence=sequence, start=start, revisit=revisit
        )
        return drafted(make(document), rng, aim, run)

    return draw


def _random_walk(rooms: RoomMap, moves: int, revisit: bool, rng: Random) -> list[int]:
    """It ends early if it is stuck."""
    walk = [rng.choice(rooms.rooms)]
    while len(walk) <= moves:
        onward = [room for room in rooms.exits[walk[-1]].values() if revisit or room not in walk]
        if not onward:
            break
        walk.append(rng.choice(onward))
    return walk
