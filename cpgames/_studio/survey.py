"""`survey`: what a board and its equipment have to offer."""

import threading
from collections.abc import Iterable

from cpgames._base.errors import Declined, InputError, Timeout
from cpgames._base.keywords import checked_keywords
from cpgames._base.limits import check_limit
from cpgames._base.run import start_budget, whole_number
from cpgames._interface.survey import Survey
from cpgames._interface.user_model import as_puzzle
from cpgames._queries.common import Subject
from cpgames._studio.survey_result import SurveyResult, SurveyTable
from cpgames._studio.survey_samples import estimate_levels, sample_clue_sets

SAMPLES = 100
GRADED = 50


@checked_keywords
def survey(
    puzzle: Subject,
    *,
    family: str | None = None,
    variants: int | None = None,
    sizes: Iterable[int] | None = None,
    samples: int = SAMPLES,
    graded: int = GRADED,
    seed: int | None = None,
    time_limit: float | None = None,
    cancel: threading.Event | None = None,
) -> SurveyResult:
    """Count how many set-ups or clue sets of a puzzle's board are solvable and unique, and estimate their levels.

    The puzzle lends its board and equipment; its own clues, and a City Maze's routes, play no part.
    `family` picks one of City Maze's, and `variants` is how many changed boards to rank. `sizes` are the rooms
    of random mazes. `samples` is the size of each sampled row, and `graded` how many unique challenges of each
    group are graded. If the time runs out, the result holds what is finished and is not `complete`.
    """
    surveyor = Surveyor(puzzle, family, variants, sizes, samples, graded, seed, time_limit, cancel)
    surveyor.run()
    return surveyor.result()


class Surveyor:
    """`result` may be asked for at any moment, also after an interrupt."""

    def __init__(
        self,
        puzzle: Subject,
        family: str | None,
        variants: int | None,
        sizes: Iterable[int] | None,
        samples: int,
        graded: int,
        seed: int | None,
        time_limit: float | None,
        cancel: threading.Event | None = None,
    ) -> None:
        if not isinstance(family, str | None):
            raise InputError(f"family: expected a name, got {family!r}")
        self._puzzle = as_puzzle(puzzle)
        self._graded = whole_number(graded, "graded", 0)
        self._finished = False
        self._survey = Survey(
            start_budget(time_limit, cancel),
            0 if seed is None else whole_number(seed, "seed"),
            whole_number(samples, "samples", 1),
            family,
            None if variants is None else whole_number(variants, "variants", 0),
            None if sizes is None else _checked_sizes(sizes),
        )

    def run(self) -> None:
        try:
            try:
                self._puzzle._fill_survey(self._survey)
            except Declined as reason:
                if reason.args:
                    self._survey.notes.append(f"The clue sets were sampled, not counted: {reason}.")
                sample_clue_sets(self._puzzle, self._survey)
            estimate_levels(self._survey, self._graded)
            self._finished = True
        except Timeout:
            pass

    def result(self) -> SurveyResult:
        tables = tuple(SurveyTable.of(sheet) for sheet in self._survey.sheets if sheet.rows)
        complete = self._finished and all(table.complete for table in tables)
        return SurveyResult(complete, self._puzzle.kind, self._survey.seed, tuple(self._survey.notes), tables)


def _checked_sizes(sizes: Iterable[int]) -> list[int]:
    if isinstance(sizes, str) or not isinstance(sizes, Iterable):
        raise InputError(f"sizes: expected a list of numbers of rooms, got {sizes!r}")
    checked = sorted({whole_number(size, "sizes", 1) for size in sizes})
    if not checked:
        raise InputError("sizes: the list is empty; give at least one number of rooms")
    check_limit("rooms", checked[-1], "sizes")
    return checked
