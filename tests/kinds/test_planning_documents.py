"""Simon, Snake and Sokoban: input, wording, drawings, repeats and set-ups."""

import pickle
import random

import pytest

import cpgames
from cpgames._base.run import Run
from cpgames._formats.examples import example_paths
from cpgames._kinds.registry import kind_named
from cpgames._studio.sameness import fingerprint

KINDS = ("simon", "snake", "sokoban")
GRID = {"rows": 2, "cols": 3, "walls": [[1, 2]]}
RING = {"rooms": 2, "doors": [[0, "E", 1], [1, "E", 0]]}
SIMON = {"puzzle": "simon", "grid": GRID, "colours": "RGB GR#", "start": [0, 0], "sequence": "GR"}
SNAKE = {"puzzle": "snake", "grid": GRID, "body": [1, 0], "apples": [3], "moves": 4}
SOKOBAN = {"puzzle": "sokoban", "grid": GRID, "player": 0, "boxes": [1], "goals": [2], "moves": 4}
LEVEL = {"puzzle": "sokoban", "level": "@$.", "moves": 4}


def made(base, **changes):
    return cpgames.from_dict({key: value for key, value in (base | changes).items() if value is not None})


@pytest.mark.parametrize(
    ("base", "changes", "message"),
    [
        (SIMON, {"grid": None}, "maze, grid: no map"),
        (SIMON, {"maze": RING}, "maze and grid are given together"),
        (SIMON, {"graph": {"nodes": 2}}, "graph: unknown field"),
        (SIMON, {"sequence": None}, "sequence: this field is required"),
        (SIMON, {"start": True}, "start: expected"),
        (SIMON, {"start": [1, 2]}, "start: 5 is not a room; it is a wall"),
        (SIMON, {"start": [0, 3]}, "start: .* is off the board"),
        (SIMON, {"grid": None, "maze": RING, "colours": "RG"}, "start: only a grid's rooms"),
        (SIMON, {"revisit": 1}, "revisit: expected"),
        (SIMON, {"colours": "RGBGR"}, "colours: expected one character for each cell, 6 in all, got 5"),
        (SIMON, {"colours": "RGBGé#"}, "colours: 'é' is not a colour"),
        (SIMON, {"colours": "RGBGRR"}, r"colours: cell \[1, 2\] is a wall"),
        (SIMON, {"colours": "R#BGR#"}, r"colours: '#' marks a wall, but cell \[0, 1\]"),
        (SIMON, {"sequence": "G#"}, "sequence: '#' is not a colour"),
        (SIMON, {"sequence": "G" * 10_001}, "sequence: 10,001 is past the limit"),
        (SIMON, {"clues": [{"move": 2, "dir": "N"}]}, r"clues\[0\].move: 2 is outside 0..1"),
        (SIMON, {"clues": [{"move": 0, "dir": "X"}]}, r"clues\[0\].dir: "),
        (SNAKE, {"body": []}, "body: it is empty"),
        (SNAKE, {"body": [1, 0, [0, 1]]}, r"body\[2\]: cell \[0, 1\] is listed twice"),
        (SNAKE, {"body": [2, 0]}, r"body\[1\]: .* shares no door"),
        (SNAKE, {"apples": [3, 3]}, r"apples\[1\]: .* is listed twice"),
        (SNAKE, {"apples": [3, 0]}, r"apples\[1\]: .* is under the snake's body"),
        (SNAKE, {"apples": [9]}, r"apples\[0\]: 9 is not a room"),
        (SNAKE, {"apples": None}, "apples: this field is required"),
        (SNAKE, {"moves": -1}, "moves: .* 0"),
        (SNAKE, {"moves": 10**12}, "moves: .* past the limit"),
        (SNAKE, {"clues": [{"move": -1, "dir": "N"}]}, r"clues\[0\].move: -1 is outside 0..3"),
        (SNAKE, {"moves": 0, "clues": [{"move": 0, "dir": "N"}]}, "outside the plan, which has no moves"),
        (SOKOBAN, {"grid": None}, "maze, grid, level: no map"),
        (SOKOBAN, {"goals": None}, "goals: this field is required"),
        (SOKOBAN, {"boxes": [1, 1], "goals": [2, 3]}, r"boxes\[1\]: .* is listed twice"),
        (SOKOBAN, {"boxes": [1, 3], "goals": [2, 2]}, r"goals\[1\]: .* is listed twice"),
        (SOKOBAN, {"goals": []}, "boxes, goals: there must be equally many, got 1 and 0"),
        (SOKOBAN, {"player": 1}, "player: .* holds a box"),
        (SOKOBAN, {"moves": 10_001}, "moves: .* past the limit"),
        (LEVEL, {"moves": None}, "moves: this field is required"),
        (LEVEL, {"grid": GRID}, "level: .* leave out `grid`"),
        (LEVEL, {"boxes": []}, "level: .* leave out `boxes`"),
        (LEVEL, {"level": "@$.\n#x"}, r"level: 'x' at \[1, 1\]"),
        (LEVEL, {"level": "@$\r."}, r"level: '\\r' at"),
        (LEVEL, {"level": ""}, "level: there must be exactly one player .* got 0"),
        (LEVEL, {"level": "@$+"}, "level: there must be exactly one player .* got 2"),
        (LEVEL, {"level": "@$$."}, "level: there must be equally many boxes and goals"),
        (LEVEL, {"level": "@" * 2000 + "\n#" * 2000}, "level: .* past the limit"),
    ],
)
def test_invalid_input_names_the_field_and_the_cause(base, changes, message):
    with pytest.raises(cpgames.InputError, match=message):
        made(base, **changes)


def test_a_formula_too_large_is_refused_before_it_is_built(monkeypatch):
    monkeypatch.setenv("CPGAMES_MAX_CLAUSES", "1000")
    monkeypatch.setattr(cpgames.Model, "bool", None)
    with pytest.raises(cpgames.InputError, match=r"moves \(the formula for 500 moves .*CPGAMES_MAX_CLAUSES"):
        cpgames.solve(made(SNAKE, moves=500), backend="sat")


def test_a_level_keeps_its_spaces_and_walls_off_short_lines():
    puzzle = made(LEVEL, level="\r\n  @\r\n.$_ \r\n\r\n")
    assert puzzle.text().splitlines()[1:3] == ["0  - - @ #", "1  . $ - -"]
    assert made(LEVEL, level=" @$. ").text().splitlines()[1] == "0  - @ $ . -"


@pytest.mark.parametrize(
    ("base", "changes", "moves", "violation"),
    [
        (SIMON, {}, "E", "the sequence takes 2 moves, but the plan has 1"),
        (SIMON, {}, "EE", "the 2nd move enters cell [0, 2], of colour B, but the sequence asks for R"),
        (SIMON, {"revisit": False}, "EW", "the 2nd move enters cell [0, 0], which was visited before"),
        (SIMON, {}, "EN", "the 2nd move goes north, but cell [0, 1] has no door on that side"),
        (SIMON, {}, "E?", "the 2nd move is '?', but a move is N, E, S or W"),
        (SNAKE, {}, "W", "the 1st move reverses into the second segment, in cell [0, 0]"),
        (
            SNAKE,
            {"body": [4, 3, 0, 1, 2], "apples": []},
            "N",
            "the plan goes on, but it must end at the start",
        ),
        (SNAKE, {"body": [0, 3, 4, 1], "apples": [2]}, "E", "the apple in cell [0, 2] is not eaten"),
        (SNAKE, {"grid": {"rows": 2, "cols": 3}, "body": [0, 3, 4, 1, 2], "apples": [5]}, "E", "own body"),
        (SNAKE, {"moves": 1}, "SW", "the plan is too long: it has 2 of at most 1 moves"),
        (
            SNAKE,
            {"clues": [{"move": 3, "dir": "N"}]},
            "SW",
            "4th move goes north, but the plan ends before it",
        ),
        (SOKOBAN, {}, "SEN", "the 3rd move pushes the box in cell [0, 1] against a side with no door"),
        (SOKOBAN, {}, "", "the box in cell [0, 1] is not on a goal"),
        (
            SOKOBAN,
            {"grid": None, "maze": RING, "goals": [0]},
            "E",
            "into the room that the player is leaving",
        ),
        (LEVEL, {"level": "@$$.."}, "E", "the 1st move pushes the box in cell [0, 1] into another box"),
    ],
)
def test_a_violation_names_the_rule(base, changes, moves, violation):
    (found,) = cpgames.check(made(base, **changes), {"moves": moves}).violations
    assert violation in found


@pytest.mark.parametrize("solution", [{}, {"moves": 3}, {"moves": "E", "rooms": []}])
def test_a_malformed_solution_is_bad_input(solution):
    with pytest.raises(cpgames.InputError, match=r"solution\.(moves|rooms)"):
        cpgames.check(made(LEVEL), solution)


@pytest.mark.parametrize("name", [name for name in example_paths() if name[8:].split("/")[0] in KINDS])
def test_examples_are_unique_and_survive_a_round_trip(name):
    puzzle = cpgames.load(name)
    result = cpgames.unique(puzzle)
    assert result.status == cpgames.unique(puzzle, backend="sat").status == "unique"
    assert cpgames.from_dict(puzzle.to_dict()) == puzzle == pickle.loads(pickle.dumps(puzzle))
    moves = result.solutions[0]["moves"]
    assert moves in str(result.solutions[0])
    assert moves not in puzzle.text()


def test_drawings():
    assert made(SNAKE).text({"moves": "SW"}).splitlines() == [
        "   0 1 2",
        "0  2 @ -",
        "1  * - #",
        "@ head, 2 3 ... body, * apple, # wall",
        "eat every apple within 4 moves",
        "2 moves: SW",
        "cells: 0,1 > 1,1 > 1,0",
    ]
    ring = made(SIMON, grid=None, maze=RING, colours="RG", start=0, clues=[{"move": 1, "dir": "W"}])
    assert ring.text().splitlines() == [
        "room 0 (R, start): E 1, W 1",
        "room 1 (G): W 0, E 0",
        "start: room 0",
        "sequence: GR",
        "clue: the 2nd move goes west",
    ]


def test_repeats_are_found_up_to_a_turn_and_a_swap_of_colours():
    def level(text, side, **changes):
        return fingerprint(made(LEVEL, level=text, clues=[{"move": 0, "dir": side}], **changes))

    assert level("@$.", "E") == level(".\n$\n@", "N")
    assert len({level("@$.", "E"), level("@$.", "W"), level("@.$", "E"), level("@$.", "E", moves=5)}) == 4
    assert fingerprint(made(SIMON)) == fingerprint(made(SIMON, colours="GRY RG#", sequence="RG"))
    assert fingerprint(made(SIMON)) != fingerprint(made(SIMON, sequence="RG"))
    assert fingerprint(made(SNAKE)) != fingerprint(made(SNAKE, body=[0, 1]))


def drafts(kind, like=None, aims=(0, 1, 2, 3) * 4, **settings):
    draw, rng = kind_named(kind).setups(like, settings, Run()), random.Random(5)
    found = [draft for aim in aims if (draft := draw(rng, aim))]
    assert found
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_setups_repeat_and_their_solutions_hold(kind):
    found = drafts(kind)
    assert found == drafts(kind)
    for draft in found:
        assert cpgames.check(draft.puzzle, draft.solution).valid
        assert kind == "simon" or cpgames.shortest(draft.puzzle).moves == draft.puzzle.document.moves


@pytest.mark.parametrize("kind", KINDS)
def test_setups_keep_the_map_that_is_lent(kind):
    like = cpgames.load(f"example:{kind}/starter").replace(clues=[])
    assert all(draft.puzzle._game.rooms.exits == like._game.rooms.exits for draft in drafts(kind, like))
    with pytest.raises(cpgames.InputError, match="rooms: `like` already gives the map"):
        drafts(kind, like, rooms=9)


def test_setups_obey_their_settings():
    for draft in drafts("simon", rooms=9, moves=4, colours=2, revisit=True):
        document = draft.puzzle.document
        assert (document.maze.rooms, len(document.sequence), document.revisit) == (9, 4, True)
        assert set(document.colours) <= set("RG")
    for draft in drafts("snake", segments=4, apples=2):
        assert (len(draft.puzzle.document.body), len(draft.puzzle.document.apples)) == (4, 2)
    for draft in drafts("sokoban", boxes=2, moves=5, connectivity=1):
        assert (len(draft.puzzle.document.boxes), draft.puzzle.document.moves) == (2, 5)
    with pytest.raises(cpgames.InputError, match="boxes: 4 rooms leave no space"):
        drafts("sokoban", rooms=4, boxes=3)
