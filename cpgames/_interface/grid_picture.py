"""A model over a grid as a picture."""

import math
from collections.abc import Mapping, Sequence

from cpgames._base import svg
from cpgames._base.limits import check_limit, limit
from cpgames._base.svg import Figure
from cpgames._interface.grid_board import Board, Layout
from cpgames._interface.grid_svg import drawn
from cpgames._interface.grid_terminal import side_by_side, typed
from cpgames._model.picture import GridPicture


def grid_figure(
    picture: GridPicture, values: Mapping[str, int], given: Mapping[str, int], labels: bool
) -> Figure:
    """`values` are those of a solution, or none for the challenge. `given` are those that the clues show."""
    layout = Layout(picture)
    check_limit("drawn_rooms", layout.size, "picture")
    boards = layout.boards(values, given)
    figures = [drawn(board, labels) for board in boards]
    across = math.ceil(math.sqrt(len(figures)))
    rows = [svg.beside(figures[first : first + across], 24) for first in range(0, len(figures), across)]
    note = "" if values else _undrawn(boards, given)
    return svg.stack(*rows, svg.caption(note, rows[0].width) if note else None)


def grid_text(picture: GridPicture, values: Mapping[str, int], given: Mapping[str, int], colour: bool) -> str:
    layout = Layout(picture)
    if layout.size > limit("drawn_rooms"):  # a solution must still be printed
        return "\n".join(f"{name} = {value}" for name, value in (values or given).items())
    boards = layout.boards(values, given)
    note = "" if values else _undrawn(boards, given)
    return "\n".join([*side_by_side([typed(board, colour) for board in boards]), *[note] * bool(note)])


def _undrawn(boards: Sequence[Board], given: Mapping[str, int]) -> str:
    """The clues that no board shows, without which the challenge could not be solved."""
    shown = set[str | None]().union(*(board.variables() for board in boards))
    rest = [f"{name} = {value}" for name, value in given.items() if name not in shown]
    return f"Also given: {'; '.join(rest)}" if rest else ""
