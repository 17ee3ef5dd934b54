"""The cactus plot: for each configuration, how many instances it solves within a given time each."""

import math
from collections.abc import Sequence
from typing import Any

from cpgames._bench.records import RunRecord
from cpgames._bench.report import printable
from cpgames._bench.summary import sections, times

_MARKERS = "os^Dv<>"  # seven against ten colours, so that seventy lines differ


def draw_cactus(records: Sequence[RunRecord], figure: Any) -> None:
    """One panel for each group and query."""
    from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

    panels = sections(records)
    names = list(dict.fromkeys(record.configuration for record in records))
    figure.set_size_inches(8, 3.6 * len(panels))
    for number, (section, configurations) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(len(panels), 1, number)
        lines, labels = [], []
        for name, runs in configurations.items():
            solved = sorted(time for time in times(runs).values() if time < math.inf)
            style = names.index(name)
            marker, colour = _MARKERS[style % len(_MARKERS)], f"C{style % 10}"
            lines += axes.plot(range(1, len(solved) + 1), solved, marker=marker, color=colour, ms=3, lw=1)
            labels.append(f" {printable(name)} ({len(solved)})")  # a label that starts with _ is hidden
        limit = max(run.time_limit for runs in configurations.values() for run in runs)
        axes.axhline(limit, color="grey", linestyle=":", linewidth=1)
        axes.set(yscale="log", xlabel="instances solved", ylabel="seconds for each (median over seeds)")
        axes.set_title(printable(": ".join(filter(None, section))))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: f"{seconds:g}"))
        axes.yaxis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
        axes.legend(lines, labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
