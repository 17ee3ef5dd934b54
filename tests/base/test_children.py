"""No process and no temporary file outlives the work, whatever ends it."""

import json
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from support.cases import ROOT

import cpgames
from cpgames._base.budget import Budget
from cpgames._base.children import ChildFailed, run_python
from cpgames._base.parallel import each_in_parallel

# It says that it is at work once it has a file, an orphan in its group, and a child outside the group.
BUSY = """
import os, pathlib, subprocess, sys, tempfile, time

def solve(*arguments):
    tempfile.mkstemp()
    orphan = subprocess.check_output("sleep 600 >/dev/null & echo $!", shell=True, text=True)
    apart = subprocess.Popen(["sleep", "600"], start_new_session=True)
    with pathlib.Path(__file__).with_name("pids").open("a") as pids:
        pids.write(f"{os.getpid()} {apart.pid} {orphan}")
    time.sleep(600)

if __name__ == "__main__":
    solve()
"""
EXAMPLES = ["example:tour/starter", "example:tour/locked-door"]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Scene:
    def __init__(self, folder):
        self.folder, self.temporary = folder, folder / "temporary"
        self.temporary.mkdir()
        (folder / "busy.py").write_text(BUSY)
        (folder / "pids").touch()
        self.solver = "external:" + shlex.join([sys.executable, str(folder / "busy.py")])
        self.watched = []

    def watch(self, busy):
        wait_until(lambda: (self.folder / "pids").read_text().count("\n") >= busy)
        self.watched += map(psutil.Process, map(int, (self.folder / "pids").read_text().split()))

    def suite(self, configuration):
        instances = [{"family": "grid", "parameters": {"size": 3}}]
        suite = {
            "query": "solve",
            "time_limit": 600,
            "instances": instances,
            "configurations": [configuration],
        }
        (self.folder / "suite.json").write_text(json.dumps(suite))
        return "suite.json"

    @contextmanager
    def python(self, *arguments):
        with subprocess.Popen(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.temporary), "PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def end(self, process, how):
        """Its standard error, once everything is gone."""
        self.watched += psutil.Process(process.pid).children(recursive=True)
        if how == signal.SIGINT:
            os.killpg(process.pid, how)  # as a terminal does
        else:
            process.send_signal(how)
        errors = process.communicate(timeout=30)[1]
        wait_until(lambda: not any(map(is_alive, self.watched)))
        wait_until(lambda: not any(self.temporary.iterdir()))  # a fork of the warden removes it last of all
        return errors


@pytest.fixture
def scene(tmp_path):
    scene = Scene(tmp_path)
    yield scene
    for process in filter(is_alive, scene.watched):
        process.kill()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("work", ["solver", "workers", "bench", "peer"])
def test_everything_ends_with_the_command(scene, work, how):
    arguments = {
        "solver": lambda: ["solve", EXAMPLES[0], "--solver", scene.solver],
        "workers": lambda: ["solve", *EXAMPLES, "--jobs", "2", "--solver", scene.solver],
        "bench": lambda: ["bench", scene.suite({"solver": scene.solver})],
        "peer": lambda: ["bench", scene.suite({"peer": "busy.py"})],
    }[work]()
    with scene.python("-m", "cpgames", *arguments) as process:
        scene.watch(2 if work == "workers" else 1)
        assert scene.end(process, how) in ("", "cpgames: interrupted\n")
        assert process.returncode == (130 if how == signal.SIGINT else -how)


def test_bench_heeds_ctrl_c_while_a_peer_is_loading(scene):
    (scene.folder / "slow.py").write_text("import busy\nbusy.solve()")
    with scene.python("-m", "cpgames", "bench", scene.suite({"peer": "slow.py"})) as process:
        scene.watch(1)
        assert scene.end(process, signal.SIGINT) == "cpgames: interrupted\n"


def test_a_stopped_child_ends_though_a_fork_of_its_parent_lives(scene):
    program = """
import os, signal, time
from cpgames._base.children import Family
child = Family().start(["sleep", "600"])
child.send_signal(signal.SIGSTOP)
if os.fork():
    print(child.pid, flush=True)
time.sleep(600)
"""
    with scene.python("-c", program) as process:
        child = psutil.Process(int(process.stdout.readline()))
        scene.watched += psutil.Process(process.pid).children()
        process.kill()
        wait_until(lambda: not is_alive(child) and not list(scene.temporary.iterdir()))


@pytest.mark.parametrize("method", ["solver='kissat404'", "method='ganak'"])
def test_native_code_ends_with_a_killed_program(scene, method):
    if "ganak" in method:
        pytest.importorskip("pyganak")
    program = f"""
import cpgames
model = cpgames.Model()
holes = model.bools((20, 19))
for row in holes.rows:
    model.clause(row)
for col in holes.cols:
    model.at_most(1, col)
cpgames.count(model, {method})
"""
    with scene.python("-c", program) as process:
        wait_until(
            lambda: any(each.cpu_times().user > 0.2 for each in psutil.Process(process.pid).children())
        )
        assert scene.end(process, signal.SIGKILL) == ""


def test_a_time_out_ends_the_solvers_descendants(scene):
    cancel, before = threading.Event(), set(psutil.Process().children())
    watcher = threading.Thread(target=lambda: (scene.watch(1), cancel.set()))
    watcher.start()
    result = cpgames.solve(cpgames.load(EXAMPLES[0]), solver=scene.solver, cancel=cancel, time_limit=30)
    watcher.join()
    assert (result.status, len(scene.watched)) == ("unknown", 3)
    wait_until(lambda: not any(map(is_alive, scene.watched)))
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("module", ["click", "msgspec", "pysolvers"])
@pytest.mark.parametrize(
    "interruption",
    [
        "ctrl_c()",
        "exec('ctrl_c()')",
        "Finalised(); time.sleep(30)",
        "try: ctrl_c()\n            except BaseException: raise ImportError('initialization failed')",
    ],
    ids=["plain", "in exec", "in a finaliser", "disguised"],
)
def test_ctrl_c_during_an_import_is_quiet(scene, module, interruption):
    (scene.folder / "early.py").write_text(f"""
import runpy, signal, sys, time

def ctrl_c():
    signal.raise_signal(signal.SIGINT)

class Finalised:
    def __del__(self):
        ctrl_c()

class Finder:
    def find_spec(self, name, *rest):
        if name == {module!r}:
            {interruption}

sys.meta_path.insert(0, Finder())
runpy.run_module("cpgames", run_name="__main__")
""")
    with scene.python("-m", "early", "solve", EXAMPLES[0], "--backend", "sat") as process:
        assert process.communicate(timeout=20)[1] in ("", "cpgames: interrupted\n")
        assert process.returncode == 130


def test_a_daemon_process_works_with_one_job_and_may_still_have_children(scene):
    program = f"""
import multiprocessing, os, cpgames
from cpgames._base.budget import Budget
from cpgames._base.children import run_python
from cpgames._base.parallel import each_in_parallel

def work():
    print(set(each_in_parallel(lambda _: os.getpid(), range(3), jobs=2)) == {{os.getpid()}})
    print(cpgames.book([cpgames.load(name) for name in {EXAMPLES}], "book.html", jobs=2).complete)
    print(cpgames.bench({scene.suite({})!r}, jobs=2).runs[0]["status"])
    print(run_python("json.tool", b"1", Budget()).split(), flush=True)

daemon = multiprocessing.get_context("fork").Process(target=work, daemon=True)
daemon.start()
daemon.join()
"""
    with scene.python("-c", program) as process:
        assert process.communicate(timeout=60) == ("True\nTrue\ndone\n[b'1']\n", "")


def test_run_python_answers_fails_and_stops(scene, monkeypatch):
    monkeypatch.syspath_prepend(scene.folder)
    large = json.dumps("x" * 10**6).encode()
    assert run_python("json.tool", large, Budget()).strip() == large
    with pytest.raises(ChildFailed, match="exited with code 1: Expecting value") as caught:
        run_python("json.tool", b"[", Budget())
    assert caught.value.status == 1
    with pytest.raises(cpgames.Timeout):
        run_python("busy", b"", Budget(0.2))


def test_a_workers_error_and_its_death_reach_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(each_in_parallel(int, ["1", "x"], jobs=2))
    with pytest.raises(ChildFailed, match="exited with code 7"):
        list(each_in_parallel(os._exit, [7] * 5, jobs=2))


def test_what_a_worker_prints_is_not_taken_for_its_answer():
    assert list(each_in_parallel(print, ["a", "b"], jobs=2)) == [None, None]
