"""Set-ups of Snake for `generate`: a random snake and apples, with no move to spare."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from cpgames._base.errors import Declined, InputError
from cpgames._base.run import Run
from cpgames._interface.puzzle import AnyPuzzle, Draft, Drafter
from cpgames._kinds.shared.planning.setups import (
    Boards,
    drafted,
    map_field,
    number_setting,
    rooms_in_play,
    spelt,
)
from cpgames._kinds.snake.document import Game, SnakeDocument
from cpgames._kinds.snake.states import Snakes
from cpgames._methods.layers.plans import Plans
from cpgames._methods.layers.search import Finder

_MOST_DETOUR = 8  # moves that the body may add to the shortest walk through the apples
_MOST_STATES = 20_000
# By level
_ROOMS = (7, 11, 15, 19, 24)
_SEGMENTS = (2, 3, 3, 4, 4)
_APPLES = (2, 3, 4, 5, 6)


def drafter(
    make: Callable[[SnakeDocument], AnyPuzzle], like: Game | None, settings: Mapping[str, Any], run: Run
) -> Drafter:
    """`like` lends its map and the length of its snake."""
    boards = Boards(None if like is None else like.rooms, settings, _ROOMS, 0.5)
    segments = number_setting(settings, "segments", 1) or (None if like is None else len(like.body))
    apples = number_setting(settings, "apples", 1)
    size = settings.get("rooms") if like is None else len(like.rooms.rooms)
    if size is not None and (segments or 1) + (apples or 1) > size:
        raise InputError(f"segments, apples: together they need more than the map's {size} rooms")

    def draw(rng: Random, aim: int) -> Draft | None:
        rooms = boards.draw(rng, aim)
        body = [rng.choice(rooms.rooms)]
        while len(body) < (segments or min(_SEGMENTS[aim], len(rooms.rooms) // 2)):
            onward = [room for room in rooms.exits[body[-1]].values() if room not in body]
            if not onward:
                return None
            body.append(rng.choice(onward))
        free = [room for room in rooms_in_play(rooms, body[0], run) if room not in body]
        wanted = apples or min(_APPLES[aim] - rng.randrange(2), (len(free) + 1) // 2)
        if not 0 < wanted <= len(free):
            return None
        game = Game(rooms, tuple(body), tuple(sorted(rng.sample(free, wanted))), 0)
        moves = _fewest_moves(game, run)
        if moves is None or moves < 2:
            return None
        document = SnakeDocument(
            **map_field(rooms),
            body=tuple(spelt(rooms, room) for room in body),
            apples=tuple(spelt(rooms, room) for room in game.apples),
            moves=moves,
        )
        return drafted(make(document), rng, aim, run)

    return draw


def _fewest_moves(game: Game, run: Run) -> int | None:
    """None also where a plan is long or hard to find. The effort is capped in states, so that seeds repeat."""
    try:
        space = Snakes(game, run)
        assert space.start_need is not None
        for moves in range(space.start_need, space.start_need + _MOST_DETOUR + 1):
            if any(Finder(Plans(space, moves, run.memory_limit), run.budget, _MOST_STATES).listing()):
                return moves
    except Declined:
        pass
    return None
