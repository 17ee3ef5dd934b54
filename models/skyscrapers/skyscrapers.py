"""Skyscrapers, after Masanori Natsuhara's puzzle, written with the public API alone."""

import cpgames


def skyscrapers(top: str, bottom: str, left: str, right: str) -> cpgames.Model:
    """Each side is a string of digits, from the left or from the top, with a dot where it shows none."""
    n = len(top)
    model = cpgames.Model()
    height = model.ints((n, n), 1, n, "height", says="{at} is {} high", denies="{at} is not {} high")

    with model.rule("each row and each column has each height once"):
        for kind, lines in (("row", height.rows), ("column", height.cols)):
            for number, line in enumerate(lines):
                model.all_different(line, says=f"{kind} {number} has each height once")

    views = [((-1, i), top[i], height[:, i]) for i in range(n)]
    views += [((n, i), bottom[i], height[::-1, i]) for i in range(n)]
    views += [((i, -1), left[i], height[i, :]) for i in range(n)]
    views += [((i, n), right[i], height[i, ::-1]) for i in range(n)]
    with model.rule("a number counts the buildings seen from it; a taller one hides those behind"):
        for at, shown, line in views:
            if shown != ".":
                seen = 1 + sum(line[i] > cpgames.maximum(line[:i]) for i in range(1, n))
                model.require(
                    seen == int(shown), says=f"the view from {list(at)} has {shown} of the buildings"
                )

    model.show(height, marks={at: shown for at, shown, _ in views})
    return model
