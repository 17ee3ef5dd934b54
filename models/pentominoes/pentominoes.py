"""Pentominoes, named by Solomon Golomb, written with the public API alone."""

from collections.abc import Sequence

import cpgames

SHAPES = {
    "F": [".##", "##.", ".#."],
    "I": ["#####"],
    "L": ["####", "#..."],
    "N": ["##..", ".###"],
    "P": ["###", "##."],
    "T": ["###", ".#.", ".#."],
    "U": ["#.#", "###"],
    "V": ["#..", "#..", "###"],
    "W": ["#..", "##.", ".##"],
    "X": [".#.", "###", ".#."],
    "Y": ["####", ".#.."],
    "Z": ["##.", ".#.", ".##"],
}


def pentominoes(rows: Sequence[str], pieces: str = "FILNPTUVWXYZ") -> cpgames.Model:
    """Each row has a dot for a square to cover, a piece's letter where that is shown, or `#` for a wall."""
    board = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}
    model = cpgames.Model()
    lies = {name: model.placements(SHAPES[name], board, name, says=name + " lies on {at}") for name in pieces}

    with model.rule(f"each of the pieces {', '.join(pieces)} is used once"):
        for name in pieces:
            model.exactly(1, lies[name].values(), says=f"{name} is used once")

    for square, mark in board.items():
        on = {name: model.any_of(x for cells, x in lies[name].items() if square in cells) for name in pieces}
        with model.rule("one piece covers each square"):
            model.exactly(1, on.values(), says=f"one piece covers the square {list(square)}")
        if mark != ".":
            model.clue(on[mark], f"{mark} covers {list(square)}")

    placed = {(name, cells): x for name in pieces for cells, x in lies[name].items()}
    model.show(regions=placed, marks={square: mark for square, mark in board.items() if mark != "."})
    return model
