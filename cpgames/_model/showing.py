"""The part of `Model` that says how its variables are drawn."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from cpgames._base.errors import InputError
from cpgames._base.keywords import checked_keywords
from cpgames._model.core import ModelCore
from cpgames._model.picture import GridPicture, Layer
from cpgames._model.signs import SignReader

Shown: TypeAlias = Iterable[Any] | None


@checked_keywords
class Showing(ModelCore):
    def show(
        self,
        digits: Shown = None,
        *,
        marks: Shown = None,
        sums: Shown = None,
        shading: Shown = None,
        discs: Shown = None,
        rings: Shown = None,
        blocked: Shown = None,
        lines: Shown = None,
        paths: Shown = None,
        regions: Shown = None,
        blocks: Shown = None,
    ) -> None:
        """Draw the model as a grid, in pictures, books and `print`. Calls add up, and change no solution.

        Each layer is an array, a dict by `(row, col)` or a list of rows, of variables or fixed values. With
        `(step, row, col)` there is a board for each step. A variable that is no answer is drawn only where a
        clue gives its value.

        `digits` and `marks` are numbers or text, and marks may lie outside the grid. `sums` are Kakuro's
        `(down, across)`. `shading`, black `discs`, white `rings` and `blocked` are Booleans, or a set of cells.
        `lines` join corners and `paths` join centres; both map `((row, col), (row, col))` to a Boolean.
        `regions` get borders where their values differ, or map each placement's cells to a Boolean. `blocks`
        are fixed groups, of cells or of variables that are shown.

        >>> import cpgames
        >>> model = cpgames.Model()
        >>> cell = model.ints((1, 3), 1, 3, "cell")
        >>> model.require((cell[0, :-1] < cell[0, 1:]).all())
        >>> model.show(cell, blocks=cell.blocks(1, 2))
        >>> print(cpgames.solve(model).solution)
        +-----+---+
        | 1 2 | 3 |
        +-----+---+
        """
        earlier = self._store.picture
        reader = SignReader(
            lambda each, field: self._declared(each, field).name, earlier.signs if earlier else ()
        )
        layers: dict[Layer, Shown] = {
            "digits": digits,
            "marks": marks,
            "shading": shading,
            "discs": discs,
            "rings": rings,
            "blocked": blocked,
            "lines": lines,
            "paths": paths,
            "regions": regions,
        }
        for layer, given in layers.items():
            if given is not None:
                reader.layer(layer, given)
        if sums is not None:
            reader.sums(sums)
        if blocks is not None:
            reader.blocks(blocks)
        if not reader.signs:
            raise InputError("show: there is nothing to show; give a layer, such as digits")
        self._store.picture = GridPicture(tuple(reader.signs))
