"""The solutions of a model that is a cover, by the search."""

from collections.abc import Iterator

from cpgames._base.run import Run
from cpgames._interface.solution import Solution
from cpgames._methods.cover.items import highest_first
from cpgames._methods.cover.pieces import space_of
from cpgames._methods.cover.reading import read_cover
from cpgames._methods.cover.search import Search
from cpgames._methods.formulated import Formulated

_BITS_BETWEEN_PAUSES = 40_000_000  # that the search reads; each set costs as much again as `_BITS_A_SET`
_BITS_A_SET = 2_000


def listed(model: Formulated, run: Run) -> Iterator[Solution | None]:
    """None is a pause."""
    built = model.built(run)
    problem = built.problem
    with run.meter.timing("build_time"):
        if (reading := read_cover(problem, run.budget)) is None:
            return
        space, option_of = space_of(reading.cover, run.budget)
    literal_of = {number: reading.literals[option] for number, option in option_of.items()}
    blank = reading.known.union(-literal for literal in reading.literals)
    valued = {*map(abs, blank), *(each.literal for each in reading.definitions)}
    blank.update(-variable for variable in range(1, problem.size + 1) if variable not in valued)

    bits_a_node = (len(space.places) + len(space.stock) + 8) * (len(space.options) + _BITS_A_SET)
    search = Search(space, run.budget, stride=1 + _BITS_BETWEEN_PAUSES // bits_a_node)
    for found in search.found_with_pauses():
        if found is None:
            yield None
            continue
        chosen = [literal_of[number] for number in highest_first(found) if number in literal_of]
        true = blank.difference([-literal for literal in chosen])
        true.update(chosen)
        for each in reading.definitions:
            true.add(each.literal if each.body.satisfied(true) else -each.literal)
        yield built.decoded(true)
