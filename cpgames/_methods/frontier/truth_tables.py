"""A condition on a few variables as the bits of one integer, so that all its rows are worked on at once."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from cpgames._methods.frontier.sums import Sum
from cpgames._model.constraints import FALSE, TRUE


@cache
def _columns(size: int) -> list[int]:
    """For each variable, the rows in which it is true."""
    if not size:
        return []
    half = 1 << size - 1
    return [*(column | column << half for column in _columns(size - 1)), ((1 << half) - 1) << half]


def _all_rows(size: int) -> int:
    return (1 << (1 << size)) - 1


class TruthTable(NamedTuple):
    variables: tuple[int, ...]
    rows: int  # bit r is set if it holds where variable i has the value of bit i of r

    def given(self, variable: int, value: int) -> "TruthTable":
        """What is left once the variable has that value. It keeps its column, which no longer matters."""
        place = self.variables.index(variable)
        column = _columns(len(self.variables))[place]
        kept = (self.rows if value else self.rows << (1 << place)) & column
        return TruthTable(self.variables, kept | kept >> (1 << place))

    def for_some(self, variables: Iterable[int]) -> "TruthTable":
        """True where some values of these variables make it so."""
        table = self
        for each in variables:
            table = TruthTable(self.variables, table.given(each, 0).rows | table.given(each, 1).rows)
        return table

    def decides(self, variable: int, known: Container[int]) -> bool:
        """Whether the values of the other `known` variables leave this one no choice."""
        table = self.for_some(each for each in self.variables if each != variable and each not in known)
        return not table.given(variable, 0).rows & table.given(variable, 1).rows

    def trimmed(self) -> "TruthTable":
        """Without the variables that do not matter."""
        if self.rows in (0, _all_rows(len(self.variables))):
            return TruthTable((), self.rows & 1)
        kept = tuple([each for each in self.variables if self.given(each, 0).rows != self.rows])
        return self if kept == self.variables else TruthTable(kept, self._rows_over(kept))

    def _rows_over(self, variables: Sequence[int]) -> int:
        """Its rows with other columns. Any variable that these leave out is taken as false."""
        columns = dict(zip(variables, _columns(len(variables)), strict=True))
        found = {(0, 0): 0, (1, 0): _all_rows(len(variables))}

        def spread(rows: int, size: int) -> int:
            if rows and (rows, size) not in found:
                half, column = 1 << size - 1, columns.get(self.variables[size - 1], 0)
                off = spread(rows & (1 << half) - 1, size - 1)
                found[rows, size] = off ^ (off ^ spread(rows >> half, size - 1)) & column
            return rows and found[rows, size]

        return spread(self.rows, len(self.variables))


def joined(tables: Sequence[TruthTable]) -> TruthTable:
    """True where all of them are."""
    if len(tables) == 1:
        return tables[0]
    variables = tuple({variable for table in tables for variable in table.variables})
    rows = _all_rows(len(variables))
    for table in tables:
        rows &= table._rows_over(variables)
    return TruthTable(variables, rows)


def table_of(each: Sum) -> TruthTable:
    variables = each.variables
    every = _all_rows(len(variables))
    where = {TRUE: every, FALSE: 0}
    for variable, column in zip(variables, _columns(len(variables)), strict=True):
        where[variable], where[-variable] = column, every ^ column
    totals = {0: every}
    for variable, weight in each.weights.items():
        before, totals = totals, {total: rows & where[-variable] for total, rows in totals.items()}
        for total, rows in before.items():
            totals[total + weight] = totals.get(total + weight, 0) | rows & where[variable]
    rows = (
        sum(rows for total, rows in totals.items() if each.low <= total <= each.high) ^ where[-each.literal]
    )
    for guard in each.when:
        rows |= where[-guard]
    return TruthTable(variables, rows)
