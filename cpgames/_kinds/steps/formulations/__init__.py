"""The rules of IQ-Steps as models. Here is what they leave out: reading a solution off the variables."""

from collections.abc import Callable, Mapping

from cpgames._interface.documents import Json
from cpgames._interface.puzzle import Formulation
from cpgames._kinds.steps.equipment import Placement, placements_of
from cpgames._kinds.steps.rules import solution_of
from cpgames._model.expressions import Bool
from cpgames._model.model import Model
from cpgames._model.values import Values

Choices = dict[Placement, Bool]


def answered_by(
    model: Model, lies: Mapping[str, Choices], steps: Callable[[Values], Mapping[str, int]]
) -> Formulation:
    """`lies` has the pieces in the order of their names, and the copies of one in board order."""
    model.answer(lies)

    def decode(values: Values) -> Json:
        return solution_of({values.chosen(lies[piece])[0]: step for piece, step in steps(values).items()})

    def encode(solution: Json) -> list[Bool]:
        return [
            choices[each]
            for choices, each in zip(lies.values(), sorted(placements_of(solution)), strict=True)
        ]

    return Formulation(model, decode, encode)
