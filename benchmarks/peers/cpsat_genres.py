"""The plain CP-SAT model of each genre, on one worker: solve, forbid that answer, and solve again."""

from importlib import import_module

from _genre_records import BASELINES, parsed


def unique(document, time_limit):
    genre, puzzle = parsed(document["name"])
    verdict, _ = import_module("baselines.genres").unique(BASELINES[genre], puzzle, time_limit)
    return None if verdict == "unknown" else verdict
