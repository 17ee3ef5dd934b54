"""Peg solitaire, a traditional game, written with the public API alone."""

from collections.abc import Sequence

import cpgames

DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def pegs(rows: Sequence[str], last: tuple[int, int]):
    """Each row has `o` for a peg, a dot for an empty hole, and a space for no hole. Returns the model and plan."""
    start = {(r, c): mark == "o" for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != " "}
    jumps = {}
    for r, c in start:
        for down, across in DIRECTIONS:
            over, to = (r + down, c + across), (r + 2 * down, c + 2 * across)
            if over in start and to in start:
                needs = {(r, c): True, over: True, to: False}
                jumps[(r, c), to] = needs, {hole: not peg for hole, peg in needs.items()}

    model = cpgames.Model()
    goal = {hole: hole == last for hole in start}
    with model.rule(f"jump pegs over pegs, taking those off, until one is left at {list(last)}"):
        game = model.plan(start, jumps, sum(start.values()) - 1, goal, "game", says="the game")
    model.show(rings=set(start), discs=[start, *game.facts[1:]])
    return model, game
