"""What a survey returns, and how it reads."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec

from cpgames._base.charts import write_chart
from cpgames._base.files import StrPath
from cpgames._base.keywords import checked_keywords
from cpgames._interface.documents import Json
from cpgames._interface.survey import Basis, Plot, Sheet
from cpgames._queries.results import Result
from cpgames._studio.survey.chart import draw_panels

FORMAT = 1


@dataclass(frozen=True)
class SurveyTable(Result):
    title: str
    basis: Basis
    """A `census` counts every case; a `sample` some."""
    complete: bool
    """If false, the rows cover only the cases that were reached."""
    _name: str = field(repr=False)
    _columns: tuple[str, ...] = field(repr=False)
    _plots: tuple[Plot, ...] = field(repr=False)
    _rows: bytes = field(repr=False)

    @classmethod
    def of(cls, sheet: Sheet) -> "SurveyTable":
        rows = msgspec.json.encode(sheet.rows)
        return cls(sheet.title, sheet.basis, sheet.complete, sheet.name, sheet.columns, sheet.plots, rows)

    @property
    def rows(self) -> list[Json]:
        return list(msgspec.json.decode(self._rows))

    @property
    def heading(self) -> str:
        return self.title + ("" if self.complete else " (unfinished)")

    def to_dict(self) -> Json:
        return {**super().to_dict(), "rows": self.rows}

    def __str__(self) -> str:
        rows, columns = self.rows, []
        for name in self._columns:
            cells = [name.replace("_", " "), *(_spelt(row[name]) for row in rows)]
            align = str.ljust if isinstance(rows[0][name], str) else str.rjust
            width = max(map(len, cells))
            columns.append([align(cell, width) for cell in cells])
        return "\n".join(
            [self.heading, *("  ".join(["", *line]).rstrip() for line in zip(*columns, strict=True))]
        )


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:,.1f}" if isinstance(value, float) else f"{value:,}"


@checked_keywords
@dataclass(frozen=True)
class SurveyResult(Result):
    complete: bool
    """If false, the survey was cut short, and has what it had finished."""
    puzzle: str
    """The kind."""
    seed: int
    notes: tuple[str, ...]
    _tables: tuple[SurveyTable, ...] = field(repr=False)

    @property
    def tables(self) -> dict[str, SurveyTable]:
        return {table._name: table for table in self._tables}

    def to_dict(self) -> Json:
        tables = {name: table.to_dict() for name, table in self.tables.items()}
        return {"format": FORMAT, **super().to_dict(), "tables": tables}

    def chart(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Draw the tables into an SVG, PNG or PDF file. This needs the `plot` extra."""
        panels = [
            (plot.title + " (unfinished)" * (not table.complete), plot, table.rows)
            for table in self._tables
            for plot in table._plots
        ]
        write_chart(path, overwrite, partial(draw_panels, panels))

    def __str__(self) -> str:
        ending = [] if self.complete else ["The survey is unfinished: these figures cover what it reached."]
        if not self._tables and not self.complete:
            ending = ["The survey stopped before it had any figures."]
        return "\n\n".join([*map(str, self._tables), *self.notes, *ending])
