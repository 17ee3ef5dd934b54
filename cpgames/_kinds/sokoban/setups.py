"""Set-ups of Sokoban for `generate`: boxes are pulled back from random goals, and no move is spare."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from cpgames._base.errors import InputError
from cpgames._base.run import Run
from cpgames._interface.puzzle import AnyPuzzle, Draft, Drafter
from cpgames._kinds.shared.geometry import OPPOSITE
from cpgames._kinds.shared.planning.setups import (
    Boards,
    drafted,
    map_field,
    number_setting,
    rooms_in_play,
    spelt,
)
from cpgames._kinds.shared.rooms import RoomMap
from cpgames._kinds.sokoban.document import Game, SokobanDocument
from cpgames._kinds.sokoban.states import State

_MOST_STATES = 20_000
# By level
_ROOMS = (7, 10, 12, 14, 16)
_BOXES = (1, 1, 2, 2, 3)
_MOVES = (3, 6, 8, 11, 15)


def drafter(
    make: Callable[[SokobanDocument], AnyPuzzle], like: Game | None, settings: Mapping[str, Any], run: Run
) -> Drafter:
    """`like` lends its map and its number of boxes."""
    boards = Boards(None if like is None else like.rooms, settings, _ROOMS, 0.6)
    boxes = number_setting(settings, "boxes", 1) or (None if like is None else len(like.boxes))
    moves = number_setting(settings, "moves", 1)
    lent = None if like is None else rooms_in_play(like.rooms, like.start, run)
    size = settings.get("rooms") if lent is None else len(lent)
    if size is not None and (boxes or 1) + 2 > size:
        raise InputError(f"boxes: {size} rooms leave no space to push {boxes or 1}")

    def draw(rng: Random, aim: int) -> Draft | None:
        rooms = boards.draw(rng, aim)
        floor = lent or rooms.rooms
        wanted = boxes or min(_BOXES[aim], max(1, len(floor) // 4))
        if wanted >= len(floor):
            return None
        goals = tuple(sorted(rng.sample(floor, wanted)))
        solved = [(player, goals) for player in floor if player not in goals]
        depth, starts = _pulled_back(rooms, solved, moves or rng.randint(_MOVES[aim], _MOVES[aim] + 4), run)
        if depth < (moves or 2):
            return None
        player, placed = rng.choice(starts)
        document = SokobanDocument(
            **map_field(rooms),
            player=spelt(rooms, player),
            boxes=tuple(spelt(rooms, room) for room in placed),
            goals=tuple(spelt(rooms, room) for room in goals),
            moves=depth,
        )
        return drafted(make(document), rng, aim, run)

    return draw


def _pulled_back(rooms: RoomMap, layer: list[State], most: int, run: Run) -> tuple[int, list[State]]:
    """The states furthest from the solved ones in `layer`, up to `most` moves, and how far that is."""
    seen, depth = set(layer), 0
    while depth < most and len(seen) < _MOST_STATES:
        run.budget.check()
        earlier: list[State] = []
        for player, boxes in layer:
            exits = rooms.exits[player]
            for side, origin in exits.items():
                if origin not in boxes:
                    earlier.append((origin, boxes))
                    if (pulled := exits.get(OPPOSITE[side])) in boxes:
                        earlier.append(
                            (origin, tuple(sorted(player if box == pulled else box for box in boxes)))
                        )
        earlier = [state for state in dict.fromkeys(earlier) if state not in seen]
        if not earlier:
            break
        seen.update(earlier)
        layer, depth = earlier, depth + 1
    return depth, layer
