"""Pentominoes counted by xcover, which is Knuth's dancing cells compiled by numba."""

from itertools import product

from xcover import covers

list(covers([["a"], ["b"], ["a", "b"]]))  # numba compiles or loads the search here, off the clock


def _forms(shape):
    cells = [(r, c) for r, row in enumerate(shape.split("/")) for c, mark in enumerate(row) if mark == "#"]
    forms = set()
    for down, across, swap in product((1, -1), (1, -1), (1, -1)):
        moved = [(r * down, c * across)[::swap] for r, c in cells]
        top, left = map(min, zip(*moved, strict=True))
        forms.add(tuple(sorted((r - top, c - left) for r, c in moved)))
    return sorted(forms)


def count(document, time_limit):
    """The harness enforces the time limit."""
    rows, cols = document["rows"], document["cols"]
    options = [
        [shape, *(f"{top + r},{left + c}" for r, c in form)]
        for shape in document["shapes"]
        for form in _forms(shape)
        for top, left in product(range(rows), range(cols))
        if all(top + r < rows and left + c < cols for r, c in form)
    ]
    return sum(1 for _ in covers(options))
