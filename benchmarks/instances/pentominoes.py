"""Pentominoes in a rectangle, as a user would write it with only the API of cpgames 0.1.0."""

from itertools import product

import cpgames


def build(rows, cols, shapes):
    """Each shape is its rows of text, joined by slashes."""
    model, board = cpgames.Model(), list(product(range(rows), range(cols)))
    pieces = [{cells: model.bool() for cells in sorted(_placements(shape, board))} for shape in shapes]
    for lies in pieces:
        model.exactly(1, lies.values())
    for cell in board:
        model.exactly(1, [used for lies in pieces for cells, used in lies.items() if cell in cells])
    return model


def _placements(shape, board):
    form = [(r, c) for r, row in enumerate(shape.split("/")) for c, mark in enumerate(row) if mark == "#"]
    inside, found = set(board), set()
    for turn in range(8):
        form = sorted((c, r if turn == 4 else -r) for r, c in form)
        top, left = form[0]
        found.update(tuple((row + r - top, col + c - left) for r, c in form) for row, col in board)
    return filter(inside.issuperset, found)
