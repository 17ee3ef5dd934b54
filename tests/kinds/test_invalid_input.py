import re

import pytest

import cpgames
from cpgames import InputError

RED = {"start": [4, 2], "heading": "W", "destinations": [[3, 3]]}
ARROW = {"colour": "red", "face": "RF", "at": [1, 1], "heading": "N"}
BASES = {
    "citymaze": {"red": RED},
    "steps": {},
    "tour": {"grid": {"rows": 2, "cols": 3, "walls": [[0, 2]]}},
}


def board(**fields):
    return {"board": {"rows": 6, "cols": 6, **fields}}


def curve(*joins):
    return board(curves=[{"at": [0, 0], "joins": list(joins)}])


def maze(*doors):
    return {"grid": None, "maze": {"rooms": 3, "doors": list(doors)}}


CASES = {
    "citymaze": [
        ({"format": 2}, "format: 2 is newer"),
        ({"format": "1"}, "format: expected a whole number"),
        ({"peices": []}, "peices: unknown field; did you mean 'pieces'?"),
        ({"red": None}, "red, blue: no route"),
        ({"red": {"start": [4, 2], "heading": "W"}}, "red.destinations: this field is required"),
        ({"red": {**RED, "destinations": []}}, "red.destinations: give one or more"),
        ({"red": {**RED, "heading": "up"}}, "red.heading: unknown value 'up'"),
        ({"red": {**RED, "start": [4, 1.5]}}, "red.start[1]: expected a whole number, got 1.5"),
        ({"red": {**RED, "start": [4]}}, "red.start: expected a list of 2"),
        ({"red": {**RED, "start": [6, 2]}}, "red.start: [6, 2] is off the board"),
        ({"red": {**RED, "start": [4, 0]}}, "red.start (its second cell): [4, -1] is off the board"),
        ({"red": {**RED, "destinations": [[2, 3]]}}, "red.destinations[0]: [2, 3] is a curve"),
        ({"red": {**RED, "destinations": [[1, 1], [1, 1]]}}, "red.destinations[1]: [1, 1] is already taken"),
        (
            {"blue": {**RED, "start": [5, 1], "heading": "N"}},
            "blue.start (its second cell): [4, 1] is already",
        ),
        (board(rows=0), "board.rows: must be at least 1"),
        (board(rows=10**9), "CPGAMES_MAX_BOARD_CELLS"),
        (board(blocked=[[3, 3]]), "red.destinations[0]: [3, 3] is blocked"),
        (board(blocked=[[0, 6]]), "board.blocked[0]: [0, 6] is off the board"),
        (board(blocked=[[0, 0], [0, 0]]), "board.blocked[1]: [0, 0] is listed twice"),
        (curve(), "board.curves[0].joins: give one or two"),
        (curve("E"), "board.curves[0].joins: expected two of the letters"),
        (curve("EX"), "board.curves[0].joins: expected two of the letters"),
        (curve("EE"), "board.curves[0].joins: the side E is named twice"),
        (curve("ES", "SN"), "board.curves[0].joins: the side S is named twice"),
        ({"pieces": [""]}, "pieces[0]: a face is one or more"),
        ({"pieces": [{"blue": "RX"}]}, "pieces[0].blue: a face is one or more"),
        ({"pieces": ["RRRRF"]}, "pieces[0]: the face 'RRRRF' covers a cell twice"),
        ({"pieces": [{}]}, "pieces[0]: a piece needs a red side"),
        ({"pieces": [3]}, "pieces[0]: expected text or a table, got 3"),
        ({"clues": [{**ARROW, "colour": "green"}]}, "clues[0].colour: unknown value 'green'"),
        ({"clues": [{**ARROW, "colour": "blue"}]}, "clues[0].colour: there is no blue route"),
        ({"clues": [{**ARROW, "face": "LF"}]}, "clues[0].face: no piece shows 'LF' in red"),
        ({"clues": [{**ARROW, "at": [9, 9]}]}, "clues[0].at: [9, 9] is off the board"),
    ],
    "steps": [
        ({"rows": 0}, "rows: must be at least 1"),
        ({"rows": True}, "rows: expected a whole number, got true"),
        ({"rows": 10**9}, "CPGAMES_MAX_BOARD_CELLS"),
        ({"pegs": "all"}, "pegs: unknown value"),
        ({"reading": "frist"}, "reading: unknown value 'frist'; did you mean 'first'?"),
        ({"blocked": [[5, 0]]}, "blocked[0]: [5, 0] is off the board"),
        ({"blocked": [[0, 0], [0, 0]]}, "blocked[1]: [0, 0] is repeated"),
        ({"shapes": {"a b": ["LU"]}}, "shapes: the name 'a b'"),
        (
            {"shapes": {"a": ["LU", "U"]}, "pieces": ["A"]},
            "shapes.a: the lines of a drawing must be equally long",
        ),
        ({"shapes": {"a": ["LX"]}}, "shapes.a: a drawing has only"),
        ({"shapes": {"a": ["L."]}}, "shapes.a: a piece has at least two rings"),
        ({"shapes": {"a": ["LU.LU"]}}, "shapes.a: the rings must all be joined"),
        ({"shapes": {"a": ["LLU"]}}, "shapes.a: neighbouring rings must be in different layers"),
        ({"shapes": {}}, "shapes: the table is empty"),
        ({"pieces": []}, "pieces: the list is empty"),
        ({"pieces": ["a"]}, "pieces[0]: unknown piece 'a'"),
        ({"clues": ["BAZ"]}, "clues[0]: 'BAZ' is no code"),
        ({"clues": ["bal"]}, "clues[0]: 'bal' is no code"),
        ({"clues": ["BAA"]}, "clues[0]: not a placement of B: [-1, 0] is blocked or off the board"),
        ({"clues": ["BAM"]}, "clues[0]: 'BAM' is not a placement: its lower rings"),
        ({"clues": ["BAL", "BAL"]}, "clues[1]: this clue is repeated"),
        ({"clues": ["BAL", "BAN"]}, "clues[1]: more clues show B than it has copies"),
        ({"clues": ["BAL"], "pieces": ["A"]}, "clues[0]: 'B' is not one of the pieces"),
        ({"clues": ["BAL"], "cols": 9}, "clues[0]: a code needs a standard piece"),
        ({"clues": ["BAL"], "shapes": {"B": ["LU"]}}, "clues[0]: a code needs a standard piece"),
        ({"clues": [{"piece": "B", "cells": []}]}, "clues[0]: not a placement of B: the cells do not have"),
        ({"clues": [{"piece": "B"}]}, "clues[0].cells: this field is required"),
    ],
    "tour": [
        ({"grid": None}, "no map is given"),
        ({"graph": {"nodes": 2}}, "grid and graph are given together"),
        ({"grid": {"rows": 10**9, "cols": 1}}, "CPGAMES_MAX_ROOMS"),
        ({"grid": {"rows": 1, "cols": 1, "walls": [[1, 0]]}}, "grid.walls[0]: [1, 0] is off the board"),
        ({"grid": {"rows": 1, "cols": 1, "walls": [[0, 0]]}}, "grid.walls: every cell is a wall"),
        ({"grid": None, "graph": {"nodes": 2, "edges": [[0, 2]]}}, "graph.edges[0]: 2 is not a room"),
        (maze([0, "X", 1]), "maze.doors[0][1]: unknown value 'X'"),
        (maze([0, "E", 3]), "maze.doors[0]: 3 is not a room"),
        (maze([0, "E", 1], [1, "W", 0]), "maze.doors[1]: side W of room 1 already has a door"),
        ({"start": 2}, "start: 2 is not a room; it is a wall"),
        ({"start": True}, "start: expected a whole number"),
        ({"closed": "yes"}, "closed: expected true or false"),
        ({"closed": True, "end": 0}, "end: a closed tour"),
        ({"closed": True, "locks": [{"link": [0, 1], "key": 3}]}, "locks: a loop has no beginning"),
        ({"locks": [{"link": [0, 4], "key": 3}]}, "locks[0].link: rooms 0 and 4 are not linked"),
        ({"locks": [{"link": [0, 1], "key": 9}]}, "locks[0].key: 9 is not a room"),
        ({"clues": [{"link": [0, 0]}]}, "clues[0].link: rooms 0 and 0 are not linked"),
        ({"clues": [{"room": 0, "step": 5}]}, "clues[0].step: 5 is outside 0..4"),
        ({"clues": [{"room": 0}]}, "clues[0]: a clue is either"),
        ({"clues": [{"room": 0, "step": 0, "used": True}]}, "clues[0]: a clue is either"),
        ({"reveal": "rooms"}, "reveal: unknown value"),
        ({"Start": 0, "start": 0}, "start: this field is given twice"),
        ({"puzzle": "tuor"}, "puzzle: unknown kind 'tuor'; did you mean 'tour'?"),
    ],
}


@pytest.mark.parametrize(
    ("kind", "change", "message"), [(kind, *case) for kind in CASES for case in CASES[kind]]
)
def test_the_error_names_the_field_and_the_cause(kind, change, message):
    document = {
        key: value for key, value in {"puzzle": kind, **BASES[kind], **change}.items() if value is not None
    }
    with pytest.raises(InputError, match=re.escape(message)):
        cpgames.from_dict(document)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"backend": "cp-sat"}, "backend: unknown backend 'cp-sat'; did you mean 'cpsat'?"),
        ({"encodings": {"path": "subtuor"}}, "did you mean 'subtour'?"),
        ({"encodings": {"paths": "subtour"}}, "unknown family 'paths'; did you mean 'path'?"),
        ({"encodings": {"order": "unary"}}, "'unary' cannot serve this model, which has no order constraint"),
        ({"encodings": {"path": "native"}, "backend": "sat"}, "'native' is CP-SAT's own"),
        ({"encodings": {"path": "crt(modulus=3)"}}, "crt has no parameter 'modulus'"),
        ({"solver": "glucose"}, "solver: unknown solver 'glucose'; did you mean"),
        ({"solver": "glucose4", "backend": "cpsat"}, "cannot serve the cpsat backend"),
        ({"solver": "external:no-such-solver"}, "solver: found no program"),
        ({"time_limit": -1}, "time_limit: expected 0 or more seconds"),
        ({"time_limit": float("nan")}, "time_limit: expected 0 or more seconds"),
        ({"workers": 0}, "workers: must be at least 1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        cpgames.solve(cpgames.load("example:citymaze/starter"), **options)


def test_minimise_needs_one_valid_target():
    puzzle = cpgames.from_dict({"puzzle": "tour", **BASES["tour"]})
    with pytest.raises(InputError, match="solution: the puzzle has more than one"):
        cpgames.minimise(puzzle)
    with pytest.raises(InputError, match="solution: it does not solve the puzzle"):
        cpgames.minimise(puzzle, {"rooms": [0, 1]})
    with pytest.raises(InputError, match=r"solution.rooms\[0\]: expected a whole number"):
        cpgames.check(puzzle, {"rooms": ["a"]})
