"""Pentominoes in a rectangle, as a user would write it."""

from itertools import product

import cpgames


def build(rows, cols, shapes):
    """Each shape is its rows of text, joined by slashes."""
    model, board = cpgames.Model(), list(product(range(rows), range(cols)))
    pieces = [model.placements(shape.split("/"), board) for shape in shapes]
    for lies in pieces:
        model.exactly(1, lies.values())
    for cell in board:
        model.exactly(1, [used for lies in pieces for cells, used in lies.items() if cell in cells])
    return model
