"""Projected #SAT through Ganak. It has no limits of its own, so it runs in a child process."""

import importlib.util
import marshal
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from cpgames._base.budget import Budget
from cpgames._base.children import Family, has_ended
from cpgames._base.errors import InputError, missing_extra

_INTERPRETER_BYTES = 64 * 2**20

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


def folder() -> Path:
    """Where the child imports pyganak from, which may be on this process's path alone."""
    found = importlib.util.find_spec("pyganak")
    if found is None or found.origin is None:
        raise missing_extra("method: 'ganak'", "count")
    return Path(found.origin).parents[1 if found.submodule_search_locations else 0]


class Ganak:
    """A count under way. `count` stays None if the child dies, as it does when memory runs out."""

    def __init__(self, child: "subprocess.Popen[bytes]", output: IO[bytes]) -> None:
        self.count: int | None = None
        self._child = child
        self._output = output

    def work(self, budget: Budget) -> bool:
        """Let it run until `budget` ends, and hold it until the next call. Returns whether it has ended."""
        child = self._child
        self._signal("SIGCONT")
        if not has_ended(child, budget):
            self._signal("SIGSTOP")
            return False
        self._output.seek(0)
        text = self._output.read()
        if text.startswith(b"!"):
            raise InputError(
                f"method: 'ganak' could not be loaded: {text[1:].decode(errors='replace').strip()}"
            )
        if child.returncode == 0 and text.endswith(b"\n"):
            self.count = int(text, 16)
        return True

    def _signal(self, name: str) -> None:
        if hasattr(signal, name):  # Windows has neither, and there the child works on meanwhile
            self._child.send_signal(getattr(signal, name))


@contextmanager
def started(
    size: int, clauses: Sequence[Sequence[int]], answers: Sequence[int], seed: int, memory_limit: int
) -> Iterator[Ganak]:
    """Start counting the values of `answers` that extend to a model. Leaving the block kills the child."""
    arguments = ["-c", _PROGRAM, str(folder()), str(memory_limit + _INTERPRETER_BYTES)]
    # Files, because a full pipe would block one side where no deadline is watched.
    with tempfile.TemporaryFile() as formula, tempfile.TemporaryFile() as output:
        formula.write(marshal.dumps((size, list(map(tuple, clauses)), list(answers), seed % 2**31)))
        formula.seek(0)
        with Family() as family:
            child = family.start_python(arguments, stdin=formula, stdout=output, stderr=subprocess.DEVNULL)
            yield Ganak(child, output)
