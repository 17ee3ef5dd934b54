"""Numberlink, as Nikoli made it popular, written with the public API alone."""

from collections import defaultdict
from collections.abc import Sequence

import cpgames


def numberlink(rows: Sequence[Sequence[str]], fill: bool = True) -> cpgames.Model:
    """Each row has a label or a dot for each cell. With `fill`, the lines must use every cell."""
    ends = defaultdict(list)
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            if label != ".":
                ends[label].append((r, c))

    model = cpgames.Model()
    line = model.edges(
        (len(rows), len(rows[0])), "line", says="a line joins {at}", denies="no line joins {at}"
    )
    model.show(paths=line, marks=rows)
    with model.rule("lines that do not meet join the equal labels" + ", and use every cell" * fill):
        model.disjoint_paths(line, ends.values(), fill=fill, says="a line")
    return model
