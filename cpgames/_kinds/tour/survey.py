"""The survey of random mazes: solvable and unique tours, and the solver's effort, against connectivity."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean, median

from cpgames._base.errors import Declined, InputError
from cpgames._base.limits import check_limit
from cpgames._base.run import Run, whole_number
from cpgames._interface.puzzle import AnyPuzzle, Puzzle
from cpgames._interface.survey import OUTCOMES, SECONDS_FOR_ONE_SAMPLE, Plot, Stratum, Survey
from cpgames._kinds.shared.mazes import random_maze
from cpgames._kinds.tour.document import TourDocument
from cpgames._queries.solve import unique_within

CONNECTIVITIES = [tenths / 10 for tenths in range(11)]


def _checked_sizes(sizes: Iterable[int]) -> list[int]:
    if isinstance(sizes, str) or not isinstance(sizes, Iterable):
        raise InputError(f"sizes: expected a list of numbers of rooms, got {sizes!r}")
    checked = sorted({whole_number(size, "sizes", 1) for size in sizes})
    if not checked:
        raise InputError("sizes: the list is empty; give at least one number of rooms")
    check_limit("rooms", checked[-1], "sizes")
    return checked


def survey_mazes(puzzle: Puzzle[TourDocument], survey: Survey, sizes: Iterable[int] | None) -> None:
    """`sizes` are the rooms of the mazes. Without them, the puzzle's own maze gives the size."""
    if sizes is not None:
        sizes = _checked_sizes(sizes)
    elif puzzle.document.maze is not None:
        sizes = [puzzle.document.maze.rooms]
    else:
        raise Declined
    closed = puzzle.document.closed
    sheet = survey.sheet(
        "mazes",
        f"Random mazes with {'a closed' if closed else 'an open'} tour from the start",
        "sample",
        ("rooms", "connectivity", *OUTCOMES, "mean_conflicts", "median_ms"),
        Plot("Mazes with a tour", "connectivity", ("solvable", "unique"), "rooms", True, share_of="sampled"),
        Plot("Effort to decide uniqueness", "connectivity", ("mean_conflicts",), "rooms", True),
    )
    for rooms in sizes:
        rows = [sheet.row(rooms=rooms, connectivity=each) for each in CONNECTIVITIES]
        conflicts, seconds = defaultdict(list), defaultdict(list)
        unique: list[AnyPuzzle] = []
        # Round by round, so that a survey which is cut short has the whole curve.
        for sample in range(survey.samples):
            survey.budget.report(f"{rooms} rooms: round {sample + 1} of {survey.samples}")
            for connectivity, row in zip(CONNECTIVITIES, rows, strict=True):
                made = random_maze(rooms, connectivity, survey.random(rooms, connectivity, sample))
                challenge = type(puzzle)(TourDocument(maze=made.maze, start=made.start, closed=closed))
                run = Run(backend="sat")  # conflicts are a measure of effort that no machine changes
                run.budget = survey.budget.share(SECONDS_FOR_ONE_SAMPLE)
                status = unique_within(challenge, run).status
                survey.tally(row, status)
                conflicts[connectivity].append(run.meter.conflicts)
                seconds[connectivity].append(run.meter.build_time + run.meter.solve_time)
                row["mean_conflicts"] = round(fmean(conflicts[connectivity]), 2)
                row["median_ms"] = round(1000 * median(seconds[connectivity]), 2)
                if status == "unique":
                    unique.append(challenge)
        survey.strata.append(Stratum(f"sampled mazes of {rooms} rooms", len(unique), unique.__getitem__))
    sheet.complete = True
