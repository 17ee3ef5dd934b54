"""Simon in words, for a book and a terminal."""

from cpgames._kinds.shared.planning.wording import MAZES, PLANS, Mark, draw_map
from cpgames._kinds.shared.terminal import PALETTE, paint
from cpgames._kinds.simon.document import Game

INSTRUCTIONS = [
    "Simon",
    "Every room has a colour, shown by its letter. From START, go through one door for each colour of the sequence, "
    "so that the rooms you enter have those colours in that order. The colour of the room where you begin does not "
    "count. You may enter a room again, unless the challenge forbids it.",
    PLANS,
    MAZES,
    "After an idea by the author of the game Mindbender.",
]

_STYLE_OF_INITIAL = {style[0].upper(): style for style in PALETTE}


def challenge(game: Game, colour: bool) -> list[str]:
    def style(letter: str) -> str | None:
        return _STYLE_OF_INITIAL.get(letter)

    marks = {room: Mark(each, each, style(each)) for room, each in enumerate(game.colours)}
    letter = game.colours[game.start]
    marks[game.start] = Mark(f"@{letter}", f"{letter}, start", style(letter))
    return [
        *draw_map(game.rooms, marks, "@ start, # wall", colour),
        f"start: {game.rooms.name(game.start)}" + ("" if game.revisit else "; no room is visited twice"),
        f"sequence: {''.join(paint(each, style(each), colour) for each in game.sequence)}".rstrip(),
    ]
