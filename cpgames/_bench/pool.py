"""This process's fork servers. Local threads and Dask workers make their runs through `execute` alike."""

import os
import subprocess
import threading
from multiprocessing.connection import Pipe

from cpgames._base.children import Family
from cpgames._base.errors import InputError
from cpgames._bench.jobs import Job, Profile
from cpgames._bench.records import RunRecord

_PROGRAM = "import sys; from cpgames._bench.server import serve; serve(int(sys.argv[1]))"
# One core for each side, no threads in a process that forks, and sets in the same order every time.
_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",
}
_MOST_IDLE = 4 * (os.cpu_count() or 1) + 8


class _Server:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._family = Family()
        self._connection, theirs = Pipe()
        with theirs:
            self._family.start_python(
                ["-c", _PROGRAM, str(theirs.fileno())],
                _ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )

    def ask(self, job: Job, stop: threading.Event | None) -> RunRecord:
        self._connection.send(job)
        while not self._connection.poll(0.1):
            if stop is not None and stop.is_set():
                raise InterruptedError
        reply: RunRecord | InputError = self._connection.recv()
        if isinstance(reply, InputError):
            raise reply
        return reply

    def close(self) -> None:
        self._family.close()
        self._connection.close()


_idle: list[_Server] = []
_lock = threading.Lock()


def execute(job: Job, stop: threading.Event | None = None) -> RunRecord:
    """Make one run. Raises `InputError` if one of its Python files cannot be loaded."""
    with _lock:
        ready = next((server for server in _idle if server.profile == job.profile), None)
        if ready is not None:
            _idle.remove(ready)
    server = ready or _Server(job.profile)
    try:
        record = server.ask(job, stop)
    except (EOFError, OSError):
        server.close()
        return job.record("error", message="the process that supervises the run was stopped")
    except BaseException:
        server.close()
        raise
    with _lock:
        _idle.append(server)
    close_idle(_MOST_IDLE)
    return record


def close_idle(keep: int = 0) -> None:
    """Close the servers that have waited longest."""
    with _lock:
        closing = [_idle.pop(0) for _ in range(len(_idle) - keep)]
    for server in closing:
        server.close()
