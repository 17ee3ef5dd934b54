"""The chart of some variants: how long games last, how often the lead changes, and where the cars land."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from cpgames._race.results import Variant

_DASHES = ("-", "--", "-.", ":")  # with the colours, so that the lines differ in grey too
_TAIL = 0.0005  # left out at either end of a distribution
_GLYPHS = {
    ">": "\N{RIGHTWARDS ARROW}",
    "v": "\N{DOWNWARDS ARROW}",
    "^": "\N{UPWARDS ARROW}",
    "=": "=",
    "F": "F",
}


def draw_variants(variants: Sequence[Variant], figure: Any) -> None:
    heights = [2.8 + 0.2 * math.ceil(len(variants) / 2), 0.5 + 0.85 * len(variants)]
    figure.set_size_inches(9, sum(heights))
    upper, lower = figure.subfigures(2, height_ratios=heights)
    for axes, name in zip(upper.subplots(1, 2), ("turns", "lead_changes"), strict=True):
        lines = _distributions(axes, variants, name)
    upper.legend(lines, [each.label for each in variants], loc="outside upper center", ncols=2, frameon=False)

    strips = lower.subplots(len(variants), squeeze=False)[:, 0]
    by_lap = [
        [[n / each.puzzle.document.laps for n in lane] for lane in each.analysis.landings]
        for each in variants
    ]
    most = max(max(map(max, landings)) for landings in by_lap) or 1
    for axes, variant, landings in zip(strips, variants, by_lap, strict=True):
        squares = _landings(axes, variant, landings, most)
    strips[-1].set_xlabel("column")
    lower.colorbar(squares, ax=list(strips), label="landings a lap", aspect=6 * len(variants), pad=0.02)


def _distributions(axes: Any, variants: Sequence[Variant], name: str) -> list[Any]:
    lines = []
    for number, variant in enumerate(variants):
        chances = variant.analysis.distributions[name]
        totals = list(accumulate(chances))
        first, last = (bisect_left(totals, share) for share in (_TAIL, 1 - _TAIL))
        shown = range(len(chances))[max(0, first - 1) : last + 2]
        dashes = _DASHES[number % len(_DASHES)]
        lines += axes.plot(shown, [chances[count] for count in shown], linestyle=dashes, marker=".", ms=4)
    axes.set(xlabel=f"{name.replace('_', ' ')} in a game", ylabel="chance", ylim=(0, None))
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    return lines


def _landings(axes: Any, variant: Variant, landings: list[list[float]], most: float) -> Any:
    columns = [column - 0.5 for column in range(len(landings[0]) + 1)]
    squares = axes.pcolormesh(
        columns, [-0.5, 0.5, 1.5], landings, cmap="Blues", vmin=0, vmax=most, edgecolors="0.8", linewidth=0.3
    )
    for lane, row in enumerate(variant.puzzle.document.track):
        for column, symbol in enumerate(row):
            if symbol in _GLYPHS:
                ink = "white" if landings[lane][column] > most / 2 else "black"
                axes.text(column, lane, _GLYPHS[symbol], ha="center", va="center", color=ink)
    axes.set(yticks=[0, 1], yticklabels=["lane 0", "lane 1"], ylim=(1.5, -0.5))
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.set_title(variant.label, loc="left", fontsize=9)
    return squares
