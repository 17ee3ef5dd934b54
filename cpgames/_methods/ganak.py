"""Projected #SAT through Ganak. It has no limits of its own, so it runs in a child process."""

import marshal
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from cpgames._base.errors import Declined, InputError, missing_extra
from cpgames._base.run import Run
from cpgames._encodings.compiler import compile_eagerly
from cpgames._interface.method import Method
from cpgames._methods.formulated import Formulated
from cpgames._methods.parts import Bounds
from cpgames._model.problem import Problem

_INTERPRETER_BYTES = 64 * 2**20
_SOME_SOLUTIONS, _MANY_SOLUTIONS = 50, 1_000
_DRAGGING_SECONDS = 2.0
_TURN_SECONDS = 0.1

_PROGRAM = """
import marshal, os, sys
folder, memory = sys.argv[1], int(sys.argv[2])
if sys.platform == "linux":
    import resource
    inherited, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if inherited == resource.RLIM_INFINITY or memory < inherited:
        resource.setrlimit(resource.RLIMIT_DATA, (min(memory, sys.maxsize), hard))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
result = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # Ganak talks even when told not to
sys.set_int_max_str_digits(0)  # it hands the count over as decimal text
sys.path.append(folder)
try:
    import pyganak
except Exception as error:
    print('!', error, file=result, flush=True)
    raise
size, clauses, answers, seed = marshal.loads(sys.stdin.buffer.read())
counter = pyganak.Counter(seed=seed)
counter.new_vars(size)
counter.add_clauses(clauses)
del clauses
counter.set_sampling_set(answers)
print(hex(counter.count()), file=result, flush=True)
os._exit(0)
"""


def _folder() -> Path:
    """Where the child imports pyganak from, which may be on this process's path alone."""
    found = find_spec("pyganak")
    if found is None or found.origin is None:
        raise missing_extra("method: 'ganak'", "count")
    return Path(found.origin).parents[1 if found.submodule_search_locations else 0]


class Ganak(Method):
    """It proves no bound on the way. Unless it is named, it joins a listing that has grown long."""

    name = "ganak"

    def __init__(self, model: Formulated, run: Run) -> None:
        super().__init__(run)
        self._model = model

    def share(self) -> float:
        if (parts := self._model.parts) is None or parts.listed < _SOME_SOLUTIONS:
            return 0
        drags = time.monotonic() - parts.listing_since > _DRAGGING_SECONDS
        return (
            1 + min(parts.listed / _MANY_SOLUTIONS / 4, 3) if drags or parts.listed >= _MANY_SOLUTIONS else 0
        )

    def count(self) -> Iterator[int]:
        if self._model.parts is None:
            return self._bounds(self._model.problem(self.run))
        return self._model.parts.count_some(self.run, lambda part: (self.name, self._bounds_or_decline(part)))

    def _bounds_or_decline(self, part: Problem) -> Bounds:
        try:
            yield from self._bounds(part)
        except (InputError, MemoryError) as error:  # it is not installed, or the formula is too large
            raise Declined(str(error)) from None

    def _bounds(self, problem: Problem) -> Bounds:
        from subprocess import DEVNULL
        from tempfile import TemporaryFile

        from cpgames._base.children import Family, has_ended, pause, resume

        run, meter = self.run, self.run.meter
        arguments = ["-c", _PROGRAM, str(_folder()), str(run.memory_limit + _INTERPRETER_BYTES)]
        with meter.timing("build_time"):
            cnf = compile_eagerly(problem, run.encodings, run.budget)
        meter.solver, meter.variables, meter.clauses = "ganak", cnf.size, len(cnf.clauses)
        meter.encodings = {family: "+".join(names) for family, names in cnf._used.items()}
        meter.unknowable.add("conflicts")
        run.budget.report("counting with Ganak")
        # Files, because a full pipe would block one side where no deadline is watched.
        with Family() as family, TemporaryFile() as formula, TemporaryFile() as output:
            marshal.dump(
                (cnf.size, list(map(tuple, cnf.clauses)), list(problem.answers), run.seed % 2**31), formula
            )
            del cnf
            formula.seek(0)
            child = family.start_python(arguments, stdin=formula, stdout=output, stderr=DEVNULL)
            while not has_ended(child, run.budget.share(_TURN_SECONDS)):
                pause(child)
                yield 0
                resume(child)
            output.seek(0)
            text = output.read()
        if text.startswith(b"!"):
            raise InputError(
                f"method: 'ganak' could not be loaded: {text[1:].decode(errors='replace').strip()}"
            )
        if child.returncode or not text.endswith(b"\n"):
            raise MemoryError("Ganak died, as it does when its memory is full")
        yield int(text, 16)
