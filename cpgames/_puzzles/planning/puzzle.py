"""The base of the kinds whose solution is a plan."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

from cpgames._base.run import Run
from cpgames._interface.documents import Json, read
from cpgames._interface.open_ended import OpenEnded, Progress
from cpgames._interface.puzzle import Method, Puzzle
from cpgames._puzzles.planning import rules, text
from cpgames._puzzles.planning.document import PlanDocument, PlanSolution, check_clues
from cpgames._puzzles.planning.words import goes
from cpgames._puzzles.rooms import RoomMap

if TYPE_CHECKING:
    from cpgames._counting.layers import Space

Fields = TypeVar("Fields", bound=PlanDocument)


class PlanPuzzle(Puzzle[Fields]):
    def __init__(self, document: Fields, rooms: RoomMap, start: int, most_moves: int) -> None:
        super().__init__(document)
        check_clues(document.clues, most_moves)
        self._map, self._start, self._most_moves = rooms, start, most_moves

    @abstractmethod
    def _replay(self, moves: str) -> list[str]:
        """The game's own rules that these moves break."""

    @abstractmethod
    def _picture(self, colour: bool) -> list[str]:
        """The lines that show the challenge, without its clues."""

    @abstractmethod
    def _space(self, run: Run) -> "Space[Any]":
        """The game's states, for the special methods. They may leave out what takes too many moves."""

    @abstractmethod
    def _essence(self) -> tuple[Mapping[int, str], Any]:
        """What the rooms hold, and all else that tells two challenges apart but for the doors and the clues."""

    def canonical(self, solution: Json) -> Json:
        return {"moves": self._moves(solution)}

    def _moves(self, solution: Json) -> str:
        return read(solution, PlanSolution, "solution").moves

    def violations(self, solution: Json) -> list[str]:
        moves = self._moves(solution)
        return self._replay(moves) + rules.broken_clues(self.document.clues, moves)

    def pool(self, target: Json) -> list[Any]:
        return [{"move": move, "dir": side} for move, side in enumerate(target["moves"])]

    def _methods(self) -> Sequence[Method]:
        from cpgames._puzzles.planning.methods import layers_method

        return [layers_method(self._space, self._most_moves, self.document.clues)]

    def text(self, solution: Json | None = None, colour: bool = False) -> str:
        if solution is None:
            return "\n".join([*self._picture(colour), *text.draw_clues(self.document.clues)])
        passed, _ = rules.walk(self._map, self._start, solution["moves"])
        return "\n".join([*self._picture(colour), *text.draw_plan(self._map, solution["moves"], passed)])

    def facts(self, solution: Json) -> list[str]:
        return [goes(move, side) for move, side in enumerate(solution["moves"])]

    def images(self) -> Iterable[Any]:
        from cpgames._puzzles.symmetry import room_images

        labels, rest = self._essence()
        for symmetry, image in room_images(self._map, labels):
            yield image, rest, sorted({(clue.move, symmetry.side(clue.dir)) for clue in self.document.clues})


class GoalPuzzle(PlanPuzzle[Fields], OpenEnded):
    """A game that ends at a goal, within a limit of `moves`."""

    @abstractmethod
    def _space_within(self, moves: int | None, run: Run) -> "Space[Any]":
        """The states on the part of the map that so many moves can touch, or with None on all of it."""

    def _space(self, run: Run) -> "Space[Any]":
        return self._space_within(self._most_moves, run)

    def within(self, moves: int) -> Self:
        return self.replace(moves=moves, clues=[])

    def length(self, solution: Json) -> int:
        return len(solution["moves"])

    def search_shortest(self, progress: Progress, run: Run) -> None:
        from cpgames._puzzles.planning.shortest import search_shortest

        search_shortest(self._space_within(None, run), progress, run)
