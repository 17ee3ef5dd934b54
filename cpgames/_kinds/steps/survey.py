"""The survey of IQ-Steps equipment: its solutions, and its clue sets under both readings."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from cpgames._base.errors import Declined
from cpgames._interface.puzzle import AnyPuzzle
from cpgames._interface.survey import Plot, Stratum, Survey
from cpgames._kinds.steps.census import Census, ClueSets, count_arrangements
from cpgames._kinds.steps.equipment import Equipment
from cpgames._kinds.steps.search_space import StepsSpace
from cpgames._methods.cover.search import Search

MOST_PIECES = 14
MOST_SOLUTIONS = 200_000
MOST_WORK = 8_000_000  # 25 times what the standard equipment takes


def survey_equipment(puzzle: AnyPuzzle, equipment: Equipment, survey: Survey) -> None:
    budget = survey.budget
    if equipment.copies.total() > MOST_PIECES:
        raise Declined(f"there are more than {MOST_PIECES} pieces")
    space = StepsSpace(equipment, [], budget)
    search = Search(space, budget, most_work=MOST_WORK)
    solutions = []
    for solution in islice(search.found(), MOST_SOLUTIONS + 1):
        solutions.append(solution)
        budget.report(f"{len(solutions):,} solutions listed")
    if len(solutions) > MOST_SOLUTIONS:
        raise Declined(f"there are more than {MOST_SOLUTIONS:,} solutions")

    totals = survey.sheet("totals", "Totals for this equipment", "census", ("of", "count"))
    totals.row(of="placements", count=len(space.options))
    totals.row(of="solutions", count=len(solutions))
    census = Census(space, solutions, budget)
    _clue_sets(puzzle, equipment.reading, census, space, survey)

    def without_mutual_covers() -> int:
        lenient = StepsSpace(equipment, [], budget, pairs_only=True)
        return max(Search(lenient, budget, most_work=2 * MOST_WORK).bounds(), default=0)

    counters: dict[str, Callable[[], int]] = {
        "sequences of play": census.sequences,
        "arrangements": partial(count_arrangements, space, budget),
        "arrangements with no mutual cover": without_mutual_covers,
    }
    for name, counter in counters.items():
        budget.report(f"counting the {name}")
        try:
            totals.row(of=name, count=counter())
        except Declined as reason:
            survey.notes.append(f"The {name} were not counted: {reason}.")
    totals.complete = True


def _clue_sets(
    puzzle: AnyPuzzle, own_reading: str, census: Census, space: StepsSpace, survey: Survey
) -> None:
    def challenge(sets: ClueSets, number: int) -> AnyPuzzle:
        shown = [space.placement(placement) for placement in sets.unique[number].tolist()]
        return puzzle.replace(name=None, clues=[each._asdict() for each in shown])

    sheet = survey.sheet(
        "clue_sets",
        "Clue sets by size; fewest counts the solutions that need just so many clues",
        "census",
        ("reading", "clues", "solvable", "unique", "fewest"),
        Plot("Solutions by their fewest clues", "clues", ("fewest",), series="reading"),
        Plot("Clue sets with one solution", "clues", ("unique",), series="reading", logarithmic=True),
    )
    whole = True
    for reading in ("first", "position"):
        try:
            for sets in census.clue_sets(shown_first=reading == "first"):
                unique = len(sets.unique)
                sheet.row(
                    reading=reading,
                    clues=sets.size,
                    solvable=sets.solvable,
                    unique=unique,
                    fewest=sets.fewest,
                )
                survey.budget.report(f"sets of {sets.size} clues counted, read as {reading!r}")
                if (
                    reading == own_reading and sets.size < census.pieces
                ):  # showing every piece is no challenge
                    survey.strata.append(Stratum(reading, unique, partial(challenge, sets)))
        except Declined as reason:
            survey.notes.append(f"The reading {reading!r} stops early: {reason}.")
            whole = False
    sheet.complete = whole
