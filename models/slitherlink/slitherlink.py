"""Slitherlink, after Nikoli's puzzle, written with the public API alone."""

from collections.abc import Sequence

import cpgames


def slitherlink(rows: Sequence[str]) -> cpgames.Model:
    """Each row is a string of the numbers 0 to 4, with a dot for a square that shows none."""
    height, width = len(rows), len(rows[0])
    model = cpgames.Model()
    line = model.edges((height + 1, width + 1), "line", says="the loop runs between the dots {at}")
    number = model.ints((height, width), 0, 4, "number", says="the square {at} has {} sides on the loop")
    model.answer(line)
    model.reveal(number)
    model.show(number, lines=line)

    with model.rule("the lines form one loop, and a number counts its square's sides on the loop"):
        model.loop(line)
        for (r, c), shown in number.items():
            nw, ne, sw, se = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
            sides = line[nw, ne] + line[sw, se] + line[nw, sw] + line[ne, se]
            model.require(
                shown == sides, says=f"the number in square [{r}, {c}] counts its sides on the loop"
            )
            if rows[r][c] != ".":
                model.clue(shown == int(rows[r][c]))
    return model
