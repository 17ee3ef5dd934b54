"""Work on all of this machine's cores."""

import os
import pickle
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from itertools import chain, islice
from queue import SimpleQueue
from typing import Any, TypeVar

from cpgames._base import plugins
from cpgames._base.budget import Budget
from cpgames._base.children import ChildFailed, Family, may_work_in_parallel
from cpgames._base.errors import InputError
from cpgames._base.run import whole_number

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_QUEUED_FOR_EACH_WORKER = 16
_PROGRAM = f"from {__name__} import serve; serve()"


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def job_count(jobs: int | None) -> int:
    """How many processes to use: all cores unless given, and one inside a daemon process."""
    wanted = core_count() if jobs is None else whole_number(jobs, "jobs", 1)
    return wanted if may_work_in_parallel() else 1


def each_in_parallel(
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    jobs: int | None = None,
    budget: Budget | None = None,
) -> Generator[Outcome, None, None]:
    """`function` of each item, in the items' order, on `jobs` processes (all cores unless given).

    The items may be endless. Closing the generator, Ctrl-C or the end of `budget` kills the workers at once.
    """
    waiting = iter(items)
    first = list(islice(waiting, job_count(jobs)))
    if len(first) > 1:
        yield from in_workers(function, chain(first, waiting), len(first), budget or Budget())
    else:
        yield from map(function, chain(first, waiting))


def in_workers(
    function: Callable[[Item], Outcome], items: Iterable[Item], jobs: int, budget: Budget
) -> Generator[Outcome, None, None]:
    # Not a ready-made pool: their workers and helpers outlive a killed parent, and print on an early Ctrl-C.
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def ask(item: Item) -> Outcome:
        worker = idle.get()
        try:
            return worker.ask(function, item)
        finally:
            idle.put(worker)

    waiting = iter(items)
    with ExitStack() as last, Family() as family:  # killing the workers frees the threads that wait for them
        for _ in range(jobs):
            idle.put(worker := _Worker(family))
            last.callback(worker.close)
        threads = ThreadPoolExecutor(jobs, "cpgames-worker")
        last.callback(threads.shutdown, cancel_futures=True)
        running: deque[Future[Outcome]] = deque()
        while True:
            room = jobs * _QUEUED_FOR_EACH_WORKER - len(running)
            running.extend(threads.submit(ask, item) for item in islice(waiting, room))
            if not running:
                return
            while not wait([running[0]], timeout=0.05).done:
                budget.check()
            yield running.popleft().result()


class _Worker:
    def __init__(self, family: Family) -> None:
        self._process = family.start_python(
            ["-c", _PROGRAM, *map(str, plugins.loaded)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self._process.stdin is not None and self._process.stdout is not None
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def ask(self, function: Callable[[Item], Outcome], item: Item) -> Outcome:
        request = _packed((function, item))
        try:
            pickle.dump(request, self._requests)
            self._requests.flush()
            reply = pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ChildFailed(self._process.wait()) from None
        outcome: Outcome
        outcome, error, where = pickle.loads(reply)
        if error is not None:
            raise error from RuntimeError(f"in a worker process:\n{where}")
        return outcome

    def close(self) -> None:
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()


def serve() -> None:
    """A worker's whole life. Its arguments are the plug-ins to load."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the work itself reads or prints must not mix with the messages.
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(0 if sys.stderr is None else 2, 1)
    for file in sys.argv[1:]:
        with suppress(InputError):  # a file that has since gone matters only to work that names its encodings
            plugins.load_plugin(file)
    with suppress(OSError, EOFError, pickle.UnpicklingError), replies:  # the parent is gone
        while True:
            reply = _answer(pickle.load(requests))
            sys.stdout.flush()
            pickle.dump(reply, replies)
            replies.flush()


def _answer(request: bytes) -> bytes:
    try:
        function, item = pickle.loads(request)
        return _packed((function(item), None, ""))
    except BaseException as error:
        return _packed((None, error, traceback.format_exc()))


def _packed(value: Any) -> bytes:
    """Unlike plain pickling, this can send closures, and classes from the main module."""
    import cloudpickle  # type: ignore[import-untyped, unused-ignore]

    packed: bytes = cloudpickle.dumps(value)
    return packed
