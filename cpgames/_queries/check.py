"""The two queries that solve nothing."""

from collections.abc import Mapping
from typing import Any

from cpgames._base.keywords import checked_keywords
from cpgames._base.run import Run
from cpgames._encodings.compiler import families_of
from cpgames._encodings.registry import CATALOGUE, plug_in_encodings
from cpgames._interface.solution import solution_object
from cpgames._interface.user_model import as_puzzle
from cpgames._queries.common import Subject, formulate
from cpgames._queries.results import CheckResult, SolveResult


@checked_keywords
def check(puzzle: Subject, solution: Mapping[str, Any] | SolveResult) -> CheckResult:
    """Play the rules on a solution, and name each one that it breaks."""
    violations = as_puzzle(puzzle).violations(solution_object(solution))
    return CheckResult(not violations, tuple(violations))


@checked_keywords
def encodings(puzzle: Subject) -> dict[str, list[str]]:
    """The names of the encodings that this puzzle's model offers, by family. `native` needs CP-SAT."""
    plug_in_encodings()
    used = families_of(formulate(as_puzzle(puzzle), Run()).model._store.constraints)
    return {family: list(names) for family, names in CATALOGUE.items() if family in used}
