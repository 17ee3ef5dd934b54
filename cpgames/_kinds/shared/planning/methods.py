"""The planning games on the engine of layers."""

from collections.abc import Callable, Sequence
from typing import Any

from cpgames._base.run import Run
from cpgames._interface.documents import Json
from cpgames._interface.method import Method, Progress
from cpgames._kinds.shared.planning.document import AnyGame
from cpgames._methods.layers.method import Layers
from cpgames._methods.layers.plans import Plans, Space
from cpgames._methods.layers.rivals import Clue
from cpgames._methods.layers.shortest import search_shortest

SpaceOf = Callable[[Any, int | None, Run], Space[Any]]
"""A game's states, on the part of the map that so many moves can touch, or with None on all of it."""


class _OnStates(Method):
    def __init__(self, game: AnyGame, space_of: SpaceOf, run: Run) -> None:
        super().__init__(run)
        self._game, self._space_of = game, space_of


class PlanLayers(_OnStates, Layers):
    def plans(self, with_clues: bool) -> Plans[Any]:
        game, forced = self._game, [(clue.move, clue.dir) for clue in self._game.clues if with_clues]
        return Plans(self._space_of(game, game.moves, self.run), game.moves, self.run.memory_limit, forced)

    def clues(self) -> list[Clue]:
        return [(clue.move, clue.dir.__eq__) for clue in self._game.clues]

    def solution_of(self, moves: Sequence[str]) -> Json:
        return {"moves": "".join(moves)}

    def moves_of(self, solution: Json) -> Sequence[str]:
        return str(solution["moves"])


class BestFirst(_OnStates):
    name = "search"

    def shortest(self, progress: Progress) -> None:
        search_shortest(self._space_of(self._game, None, self.run), progress, self.run)
