"""The route search, as a method."""

from collections.abc import Iterator, Sequence
from itertools import islice

from cpgames._base.run import Run
from cpgames._interface.documents import Json
from cpgames._interface.method import Method
from cpgames._kinds.citymaze.city import City, arrows_of, solution_of
from cpgames._kinds.citymaze.search import Search

_RIVALS_COMPARED = 30


def fast_methods(city: City, run: Run) -> list[Method]:
    return [RouteSearch(city, run)]


class RouteSearch(Method):
    name = "search"
    prerequisites = ()

    def __init__(self, city: City, run: Run) -> None:
        super().__init__(run)
        self._city = city

    def solutions(self, limit: int | None) -> Iterator[Json]:
        return map(solution_of, Search(self._city, self._city.clues, self.run.budget).solutions())

    def count(self) -> Iterator[int]:
        for found, _ in enumerate(Search(self._city, self._city.clues, self.run.budget).trails(), 1):
            yield found

    def rival(self, target: Json, shown: Sequence[int], nearest: bool) -> list[int] | None:
        clues, wanted = self._city.clues, set(arrows_of(target))
        allowed = map(
            set, Search(self._city, [clues[number] for number in shown], self.run.budget).solutions()
        )
        rivals = islice((arrows for arrows in allowed if arrows != wanted), _RIVALS_COMPARED)
        cuts = ([number for number, clue in enumerate(clues) if clue not in arrows] for arrows in rivals)
        return min(cuts, key=len, default=None)
