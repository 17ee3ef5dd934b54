"""The measure of difficulty, and the levels. `docs/levels.md` gives the reasons and the evidence."""

import math
from bisect import bisect_right
from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import InputError, Timeout
from cpgames._base.run import Run
from cpgames._interface.documents import Json
from cpgames._interface.puzzle import AnyPuzzle
from cpgames._methods.formulated import Formulated
from cpgames._queries.solve import unique_within
from cpgames._studio.explain.player import Player
from cpgames._studio.explain.rulebook import said
from cpgames._studio.explain.translate import translate

LEVELS = ("starter", "junior", "expert", "master", "wizard")
PLAIN_RULES = 10
"""The most rules that a plain deduction uses."""


class Grade(NamedTuple):
    level: str
    difficulty: float


def grade(puzzle: AnyPuzzle, budget: Budget, solution: Json | None = None) -> Grade:
    """Of a puzzle with exactly one solution; else `InputError`. Pass `solution` only if that is proven."""
    run = Run.within(budget)
    if solution is None:
        result = unique_within(puzzle, run)
        if result.status == "unknown":
            raise Timeout("the time limit passed before the challenge was graded")
        if result.status != "unique":
            count = "no solution" if result.status == "none" else "more than one solution"
            raise InputError(f"puzzle: it has {count}, so it has no level")
        solution = result.solutions[0].to_dict()
    built = Formulated(puzzle).built(run, purpose="explain")
    player = Player(translate(built.problem.as_store(), budget), built.answer_of(solution))
    player.play()
    return grade_of(puzzle, player)


def grade_of(puzzle: AnyPuzzle, player: Player) -> Grade:
    """From a player that has played to the puzzle's one solution."""
    plain, hard = _moves(player)
    difficulty = round(hard + math.log2(1 + plain) + math.log10(1 + _effort(player)), 2)
    return Grade(LEVELS[bisect_right(puzzle.level_bounds, difficulty)], difficulty)


def _moves(player: Player) -> tuple[int, int]:
    """How many of the moves that the clues do not show are plain, and how many are hard.

    A fact is plain if a few rules force it from the clues and from other plain facts.
    """
    book, notes = player.book, player.notes
    known: set[int] = set()
    shown: set[int] = set()
    hard: set[int] = set()
    for fact in filter(book.facts.__contains__, notes.trail):
        book.budget.check()
        derived, rules, needs = notes.trace([fact], known=known)
        if len(said(rules)) > PLAIN_RULES or not hard.isdisjoint(needs) or player.settled.keys() & derived:
            hard.add(fact)
        elif not rules and shown.issuperset(needs):
            shown.add(fact)
        known.add(fact)
    return len(book.answers & (known - shown - hard)), len(book.answers & hard)


def _effort(player: Player) -> float:
    """The rules applied in all. A deduction counts once, and only if a move or a look-ahead rests on it."""
    notes = player.notes
    done: set[int] = set()
    effort = math.fsum(settled.effort for settled in player.settled.values())
    for literal in notes.trail:
        if literal in player.book.answers or literal in player.settled:
            derived, rules, _ = notes.trace([literal], known=done)
            done.update(derived)
            effort += len(said(rules))
    return effort
