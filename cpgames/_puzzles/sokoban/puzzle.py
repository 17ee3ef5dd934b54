"""The kind `sokoban`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from cpgames._base.budget import Budget
from cpgames._base.run import Run
from cpgames._interface.documents import Json
from cpgames._interface.puzzle import Drafter, Formulation
from cpgames._model.model import Model
from cpgames._puzzles.planning.distances import nearby
from cpgames._puzzles.planning.puzzle import GoalPuzzle
from cpgames._puzzles.sokoban import rules, text
from cpgames._puzzles.sokoban.document import SokobanDocument, checked
from cpgames._puzzles.sokoban.lurd import compass_moves
from cpgames._puzzles.sokoban.model import state_rules

if TYPE_CHECKING:
    from cpgames._base.svg import Figure
    from cpgames._counting.layers import Space
    from cpgames._interface.play import Play


class Sokoban(GoalPuzzle[SokobanDocument]):
    kind = "sokoban"
    schema = SokobanDocument
    level_bounds = (6.8, 10.0, 13.0, 18.6)
    settings = ("rooms", "connectivity", "boxes", "moves")

    def __init__(self, document: SokobanDocument) -> None:
        game = self._game = checked(document)
        super().__init__(document, game.rooms, game.player, game.moves)

    def formulate(self, model: Model) -> Formulation:
        return state_rules(model, self._game).formulation(self.document.clues)

    def enough_moves(self, budget: Budget) -> int:
        from cpgames._puzzles.sokoban.states import enough_moves

        return enough_moves(self._game, budget)

    @classmethod
    def setups(cls, like: Self | None, settings: Mapping[str, Any], run: Run) -> Drafter:
        from cpgames._puzzles.sokoban.setups import drafter

        return drafter(cls, None if like is None else like._game, settings, run)

    def _moves(self, solution: Json) -> str:
        return compass_moves(super()._moves(solution))

    def _replay(self, moves: str) -> list[str]:
        return rules.violations(self._game, moves)

    def _picture(self, colour: bool) -> list[str]:
        return text.draw(self._game, colour)

    def instructions(self) -> list[str]:
        from cpgames._puzzles.sokoban.play import INSTRUCTIONS

        return INSTRUCTIONS

    def _figure(self, solution: Json | None, coordinates: bool) -> "Figure":
        from cpgames._puzzles.sokoban.picture import draw

        return draw(self.document, self._game, None if solution is None else solution["moves"], coordinates)

    def _play(self) -> "Play | None":
        from cpgames._puzzles.sokoban.play import prepare

        return prepare(self.document, self._game)

    def _essence(self) -> tuple[Mapping[int, str], Any]:
        return {room: mark.sign for room, mark in text.marks_of(self._game).items()}, self._game.moves

    def _space_within(self, moves: int | None, run: Run) -> "Space[Any]":
        from cpgames._puzzles.sokoban.states import Warehouse

        game = self._game
        if moves is not None:  # the last push may land a box one room further than the player goes
            game = game._replace(
                rooms=nearby(game.rooms, game.player, moves + 1, game.boxes + game.goals, run.budget)
            )
        return Warehouse(game, run)
