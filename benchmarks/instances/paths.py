"""Paths from corner to corner, and single loops, on a square grid of nodes, as a user would write them."""

from itertools import product

import cpgames


def build(size, shape):
    model = cpgames.Model()
    nodes = list(product(range(size), repeat=2))
    pairs = [((r, c), other) for r, c in nodes for other in ((r, c + 1), (r + 1, c)) if max(other) < size]
    if shape == "loop":
        model.loop({pair: model.bool() for pair in pairs})
    else:
        arcs = {arc: model.bool() for pair in pairs for arc in (pair, pair[::-1])}
        model.path(arcs, start=nodes[0], end=nodes[-1], visited={node: model.bool() for node in nodes[1:-1]})
    return model
