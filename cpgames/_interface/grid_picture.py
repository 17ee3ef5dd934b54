"""A model over a grid as a picture."""

from collections.abc import Mapping

from cpgames._base.svg import Figure
from cpgames._model.picture import GridPicture


def grid_figure(
    picture: GridPicture, values: Mapping[str, int], given: Mapping[str, int], labels: bool
) -> Figure:
    """`values` are those of a solution, or none for the challenge. `given` are those that the clues show."""
    raise NotImplementedError


def grid_text(picture: GridPicture, values: Mapping[str, int], given: Mapping[str, int], colour: bool) -> str:
    raise NotImplementedError
