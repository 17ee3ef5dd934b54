"""A survey's chart: one panel for each plot of each table."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from cpgames._interface.documents import Json
from cpgames._interface.survey import Plot

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_LINES = ("o-", "s--")
_MOST_BARS = 20


def draw_panels(panels: Sequence[tuple[str, Plot, list[Json]]], figure: Any) -> None:
    """Each panel is a title, a plot and its rows."""
    across = min(2, max(1, len(panels)))
    down = max(1, -(-len(panels) // across))
    figure.set_size_inches(5.6 * across, 3.8 * down)
    for number, (title, plot, rows) in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, number)
        axes.set_title(title, loc="left")
        _draw(axes, plot, rows)
    if not panels:
        figure.text(0.5, 0.5, "The survey stopped before it had any figures.", ha="center")


def _draw(axes: Any, plot: Plot, rows: list[Json]) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    rows = [row for row in rows if plot.share_of is None or row[plot.share_of]]
    places = list(dict.fromkeys(row[plot.x] for row in rows))[:_MOST_BARS]
    series = list(dict.fromkeys(row.get(plot.series or "") for row in rows))
    drawn = list(product(series, plot.y))
    for number, (each, column) in enumerate(drawn):
        points = {
            row[plot.x]: row[column] / (row[plot.share_of] if plot.share_of else 1)
            for row in rows
            if row.get(plot.series or "") == each
        }
        words = [] if each is None else [each if isinstance(each, str) else f"{each} {plot.series}"]
        label = ", ".join(words + [column] * (len(plot.y) > 1))
        if plot.lines:
            colour = _COLOURS[(number if each is None else series.index(each)) % len(_COLOURS)]
            style = _LINES[plot.y.index(column)]
            axes.plot(points.keys(), points.values(), style, color=colour, label=label, ms=4, clip_on=False)
        else:
            width = 0.8 / len(drawn)
            centres = [place - 0.4 + width * (number + 0.5) for place in range(len(places))]
            heights = [points.get(place, 0) for place in places]
            axes.bar(centres, heights, width, color=_COLOURS[number % len(_COLOURS)], label=label)
            axes.set_xticks(range(len(places)), map(str, places))

    if plot.lines and all(isinstance(place, int) for place in places):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if plot.logarithmic and any(row[column] for row in rows for column in plot.y):
        axes.set_yscale("log")
        axes.set_ylim(bottom=0.7)
    else:
        axes.set_ylim(bottom=0)
    if plot.share_of:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(plot.x)
    if len(drawn) == 1 or (plot.lines and len(plot.y) == 1):
        axes.set_ylabel(plot.y[0].replace("_", " "))
    if len(drawn) > 1:
        axes.legend(frameon=False, fontsize="small")
    axes.spines[["top", "right"]].set_visible(False)
