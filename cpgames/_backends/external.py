"""One-shot solvers, each solve a child process that can be killed: any DIMACS program, Kissat and Lingeling."""

import re
import shlex
import shutil
import sys
from collections.abc import Sequence

from cpgames._backends.dimacs import dimacs_text
from cpgames._backends.protocol import Backend
from cpgames._base.children import Family, Finished, ending, tail
from cpgames._base.errors import InputError, Timeout, WrongAnswer
from cpgames._base.run import Run

PREFIX = "external:"
ONE_SHOT = ("kissat404", "lingeling")

# MiniSat's family prints the bare word, and CaDiCaL a comment.
_GAVE_UP = re.compile(r"(?:[sc]\s+)?(?:UNKNOWN|INDETERMINATE)")
_WINDOWS_PATH = re.compile(r"""(?:^|[\s="])(?:[A-Za-z]:|\.\.?|\\)\\[\w.]""")
_EXITS_WITH_A_MODEL = (0, 10)

_PYSAT_PROGRAM = """
import sys
from pysat.formula import CNF
from pysat.solvers import Solver
solver = Solver(name=sys.argv[1], bootstrap_with=CNF(from_file=sys.argv[2]).clauses)
print("s SATISFIABLE\\nv " + " ".join(map(str, solver.get_model())) if solver.solve() else "s UNSATISFIABLE")
"""


def command_of(solver: str) -> list[str]:
    """The words that run it; the formula's path is put after them. No shell is involved."""
    if solver in ONE_SHOT:
        return [sys.executable, "-P", "-c", _PYSAT_PROGRAM, solver]
    try:
        words = split_command(solver.removeprefix(PREFIX))
    except ValueError as error:
        raise InputError(f"solver: cannot read the command in {solver!r}: {error}") from None
    if not words or shutil.which(words[0]) is None:
        raise InputError(f"solver: found no program to run for {solver!r}")
    return words


def split_command(command: str) -> list[str]:
    """As a POSIX shell would, but on Windows, or beside a Windows path, a backslash is an ordinary character."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32" or _WINDOWS_PATH.search(command):
        words.escape = ""
        if not re.search(r"(?:^|[\s=])'", command):  # an apostrophe inside a name is no quote
            words.quotes = '"'
    return list(words)


class ExternalBackend(Backend):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        assert run.solver is not None
        run.meter.solver = run.solver
        run.meter.unknowable.add("conflicts")
        self._command = command_of(run.solver)
        self._clauses: list[Sequence[int]] = []

    def add(self, clauses: Sequence[Sequence[int]]) -> None:
        self._clauses += clauses

    def solve(self, assumptions: Sequence[int]) -> Sequence[int] | None:
        clauses = [*self._clauses, *((literal,) for literal in assumptions)]
        size = max(abs(literal) for clause in clauses for literal in clause)
        finished = self._run(dimacs_text(size, clauses))
        lines = [line.strip() for line in finished.output.decode(errors="replace").splitlines()]
        verdicts = {line[2:].strip() for line in lines if line.startswith("s ")}
        if verdicts == {"UNSATISFIABLE"}:
            return None
        if verdicts != {"SATISFIABLE"}:
            if "SATISFIABLE" not in verdicts and any(map(_GAVE_UP.fullmatch, lines)):
                raise Timeout(f"the solver {self.run.solver!r} gave up")
            raise self._failure("printed no 's SATISFIABLE' or 's UNSATISFIABLE' line", finished)
        words = {word for line in lines if line.startswith("v ") for word in line.split()}
        assignment = [variable if str(variable) in words else -variable for variable in range(1, size + 1)]
        true = set(assignment)
        if any(true.isdisjoint(clause) for clause in clauses):
            if not words or finished.status not in _EXITS_WITH_A_MODEL:
                raise self._failure("printed no whole assignment in 'v' lines", finished)
            raise WrongAnswer(f"the assignment from {self.run.solver!r} does not satisfy the formula")
        return assignment

    def _run(self, formula: str) -> Finished:
        with Family() as family:
            path = family.folder / "formula.cnf"
            path.write_text(formula)
            try:
                return family.run([*self._command, str(path)], self.run.budget)
            except OSError as error:
                raise InputError(
                    f"solver: cannot run {self.run.solver!r}: {error.strerror or error}"
                ) from None

    def _failure(self, fault: str, finished: Finished) -> InputError:
        said = " | ".join(filter(None, map(tail, (finished.output, finished.errors))))
        return InputError(
            f"solver: {self.run.solver!r} {fault}; it {ending(finished.status)}"
            + (f" and said: {said}" if said else " and said nothing")
        )
