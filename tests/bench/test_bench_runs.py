"""The harness with real processes. Servers are kept between these tests, as starting one takes a second."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest
import tomli_w
from support.cases import ROOT

import cpgames
from cpgames._bench import pool, schedulers
from cpgames._encodings.registry import CATALOGUE
from cpgames.extend import WrongAnswer

GRID = {"puzzle": "tour", "grid": {"rows": 3, "cols": 3}}
GRIDS = [{"family": "grid", "parameters": {"size": [2, 3]}}]
CORRIDOR = {"puzzle": "sokoban", "level": "@ $ .", "moves": 1}
PLUGIN = """
from itertools import combinations
from cpgames.extend import encoding

@encoding("at_most_one", "mine")
def mine(cnf, literals, flip=False):
    cnf.extend([(-a, -b) for a, b in combinations(literals[::-1] if flip else literals, 2)])

@encoding("path", "careless")
def careless(cnf, circuit):
    pass
"""
# A peer that does what its instance's name says.
ACTOR = """
import os, pathlib, subprocess, sys, time
calls = []

def solve(document, time_limit):
    calls.append(document)
    assert len(calls) == 1, "a run saw another's state"
    print("noise")
    exec(document["name"], globals(), local := {})
    return local.get("answer", True)
"""


@pytest.fixture(scope="module", autouse=True)
def kept_servers():
    close = pool.close_idle
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "close_idle", lambda keep=0: None)
        patch.setattr(sys, "path", list(sys.path))
        for family in ("path", "at_most_one"):
            patch.setitem(CATALOGUE, family, dict(CATALOGUE[family]))
        yield
    close()


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    (folder / "bench_plugin.py").write_text(PLUGIN)
    (folder / "actor.py").write_text(ACTOR)
    (folder / "slow_to_import.py").write_text("import time\ntime.sleep(0.2)")
    return folder


def suite(folder, cases=(), **fields):
    if cases:
        (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
        fields.setdefault("instances", [{"cases": "cases.jsonl"}])
    (folder / "s.toml").write_text(tomli_w.dumps({"instances": GRIDS, **fields}))
    return folder / "s.toml"


def acting(folder, scripts, *programs, **fields):
    cases = [{"name": str(n), "document": {**GRID, "name": text}} for n, text in enumerate(programs)]
    return suite(folder, cases, configurations=[{"peer": str(scripts / "actor.py")}], **fields)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_each_query_gives_its_answer(tmp_path):
    target = {"rooms": [0, 1, 2, 5, 4, 3, 6, 7, 8]}
    cases = [
        {"name": "grid", "document": GRID, "count": 40, "target": target, "fewest": 2},
        {"name": "corridor", "document": CORRIDOR, "shortest": 3},
    ]
    instances = [
        {"cases": "cases.jsonl", "names": "grid", "query": ["solve", "unique", "count", "minimise", "build"]},
        {"cases": "cases.jsonl", "query": "shortest"},
    ]
    result = cpgames.bench(suite(tmp_path, cases, instances=instances))
    assert [(run["status"], run["answer"], run["value"]) for run in result.runs] == [
        ("done", "solved", None),
        ("done", "multiple", None),
        ("done", "exact", "40"),
        ("done", "minimum", "2"),
        ("done", "built", None),
        ("unsupported", "unknown", None),
        ("done", "minimum", "3"),
    ]
    assert all(run["time"] > 0 and run["memory"] >= run["memory_at_start"] > 0 for run in result.runs)
    assert "shortest serves snake and sokoban" in result.report()


@pytest.mark.skipif(shutil.which("cadical") is None, reason="needs cadical")
def test_an_outside_solver_runs_and_results_name_no_place(tmp_path):
    cpgames.save(cpgames.from_dict(GRID), tmp_path / "p.toml")
    configurations = [{"solver": ["glucose4", f"external:{shutil.which('cadical')}"]}]
    path = suite(tmp_path, instances=[{"files": str(tmp_path / "p.toml")}], configurations=configurations)
    runs = cpgames.bench(path).runs
    assert [(run["stats"]["solver"], run["answer"]) for run in runs] == [
        ("glucose4", "solved"),
        ("external:cadical", "solved"),
    ]
    assert runs[0]["instance"] == "p.toml" and "/bin" not in json.dumps(runs)
    assert tmp_path.name not in (tmp_path / "s.results.jsonl").read_text()


def test_a_users_model_against_its_peer(tmp_path):
    result = cpgames.bench(
        suite(
            tmp_path,
            instances=[
                {
                    "model": str(ROOT / "benchmarks/instances/sudoku.py"),
                    "cases": str(ROOT / "benchmarks/instances/sudoku.jsonl"),
                    "names": name,
                    "query": query,
                    "pool": "given",
                }
                for name, query in (("sparse-0", "count"), ("full-0", "minimise"))
            ],
            configurations=[{"prove": False}, {"peer": str(ROOT / "benchmarks/peers/pysat_sudoku.py")}],
            reference="pysat_sudoku",
        )
    )
    assert [(run["status"], run["answer"]) for run in result.runs[1:3]] == [
        ("done", "exact"),
        ("done", "feasible"),
    ]
    assert [ratio["both"] for ratio in result.to_dict()["ratios"]] == [1, 1]


def test_a_wrong_encoding_fails_loudly_and_again_on_resuming(cli, tmp_path, scripts):
    path = suite(
        tmp_path,
        query="count",
        plugins=[str(scripts / "bench_plugin.py")],
        instances=[{"family": "grid", "parameters": {"size": 3}}],
        configurations=[
            {"encodings": {"at_most_one": "mine(flip=True)"}},
            {"encodings": {"path": "careless"}},
        ],
    )
    with pytest.raises(WrongAnswer, match=r"path=careless.*, but at_most_one=mine.* says exact 40") as caught:
        cpgames.bench(path, jobs=1)
    assert len(caught.value.result.runs) == 2
    outcome = cli("bench", path)
    assert outcome.code == 1 and "2 resumed; FAILED" in outcome.out and "disagreement" in outcome.err


def test_limits_and_crashes_end_only_their_own_run(tmp_path, scripts):
    sleeper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])"
    programs = {
        f"pathlib.Path('pid').write_text(str({sleeper}.pid)); time.sleep(60)": "timeout",
        "answer = None": "timeout",
        "os.kill(os.getpid(), 9)": "error",
        "open('/no/such/file')": "error",
        "answer = 'yes'": "error",
        "raise NotImplementedError('no locks')": "unsupported",
    }
    result = cpgames.bench(acting(tmp_path, scripts, *programs, time_limit=0.5), jobs=1)
    assert [run["status"] for run in result.runs] == list(programs.values())
    assert "signal 9" in result.failures[0] and result.failures[1].endswith("directory: 'file'")
    wait_until(lambda: is_gone(int((tmp_path / "pid").read_text())))
    path = acting(tmp_path, scripts, "x = b'x' * 120_000_000; time.sleep(60)", "pass", memory_limit=100)
    assert [run["status"] for run in cpgames.bench(path, jobs=1).runs] == ["memory", "done"]


def test_a_peers_solution_is_replayed(tmp_path, scripts):
    tours = ([0, 1, 2, 5, 4, 3, 6, 7, 8], list(range(9)))
    with pytest.raises(WrongAnswer, match="wrong answer on cases/1 from actor") as caught:
        cpgames.bench(acting(tmp_path, scripts, *(f"answer = {{'rooms': {each}}}" for each in tours)), jobs=1)
    assert [run["status"] for run in caught.value.result.runs] == ["done", "wrong"]


def test_a_late_import_is_done_before_the_run_that_counts(tmp_path, scripts):
    program = "answer = 'slow_to_import' in sys.modules; import slow_to_import"
    assert cpgames.bench(acting(tmp_path, scripts, program), jobs=1).runs[0]["answer"] == "solved"


def test_resuming_makes_only_what_is_missing_or_changed(tmp_path):
    out = tmp_path / "s.results.jsonl"
    path = suite(tmp_path, query="count", seeds=[0, 1])
    assert len(cpgames.bench(path, first=1).runs) == 2
    assert cpgames.bench(path).resumed == 2
    whole = out.read_bytes()
    out.write_bytes(whole[:-40])
    assert cpgames.bench(path).resumed == 3
    assert out.read_bytes().splitlines()[:3] == whole.splitlines()[:3]
    assert cpgames.bench(path).resumed == len(cpgames.bench(out).runs) == 4
    assert cpgames.bench(path, fresh=True, first=1).resumed == 0
    assert len((tmp_path / "s.results.jsonl.old").read_text().splitlines()) == 4
    for rows, count in ((3, "40"), (1, "2")):
        cases = [{"name": "same", "document": {**GRID, "grid": {"rows": rows, "cols": 3}}}]
        cpgames.bench(suite(tmp_path, cases, query="count"))
        assert [run["value"] for run in cpgames.bench(out).runs] == [count]


def test_a_peer_that_cannot_load_is_bad_input(cli, tmp_path):
    (tmp_path / "peer.py").write_text("import no_such_library")
    outcome = cli("bench", suite(tmp_path, configurations=[{"peer": "peer.py"}]), "--jobs", 1)
    assert outcome.code == 2 and "peer.py: line 1: ModuleNotFoundError" in outcome.err


def test_ctrl_c_keeps_the_finished_runs_and_leaves_no_process(tmp_path, scripts):
    waits = "if not os.path.exists('pid'): pathlib.Path('pid').write_text(str(os.getpid())); time.sleep(60)"
    path, pid = acting(tmp_path, scripts, "pass", waits), tmp_path / "pid"
    program = (
        "import signal; signal.signal(2, signal.default_int_handler); import cpgames._cli as c; c.main()"
    )
    with subprocess.Popen([sys.executable, "-c", program, "bench", path, "--jobs", "1"], cwd=ROOT) as process:
        wait_until(lambda: pid.exists() and pid.read_text() and (tmp_path / "s.results.jsonl").read_text())
        with pytest.raises(cpgames.InputError, match="another benchmark is writing"):
            cpgames.bench(path)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert is_gone(int(pid.read_text()))
    result = cpgames.bench(path)
    assert (result.resumed, [run["status"] for run in result.runs]) == (1, ["done", "done"])


def test_a_dask_cluster_loads_plugins_and_outlives_a_killed_worker(tmp_path, scripts):
    distributed = pytest.importorskip("distributed")
    # The first try says which worker it is under (two processes up), and waits to be killed with it.
    waits = """if not os.path.exists('pids'):
        import psutil
        pathlib.Path('pids').write_text(f'{os.getpid()} {psutil.Process().parent().ppid()}')
        time.sleep(60)"""
    path = suite(
        tmp_path,
        [
            {"name": str(n), "document": {**GRID, "name": text}}
            for n, text in enumerate(["pass", waits, "pass"])
        ],
        plugins=[str(scripts / "bench_plugin.py")],
        configurations=[{"encodings": {"at_most_one": "mine"}}, {"peer": str(scripts / "actor.py")}],
    )
    pids, killed = tmp_path / "pids", []

    def kill_the_worker(workers):
        wait_until(lambda: pids.exists() and pids.read_text())
        run, worker = map(int, pids.read_text().split())
        assert worker in workers
        os.kill(worker, signal.SIGKILL)
        killed.append(run)

    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as cluster:
        killer = threading.Thread(
            target=kill_the_worker, args=[[each.pid for each in cluster.workers.values()]]
        )
        killer.start()
        result = cpgames.bench(path, scheduler=cluster.scheduler_address)
        killer.join()
    assert len(killed) == 1 and is_gone(killed[0])
    assert [(run["status"], run["answer"]) for run in result.runs] == [("done", "solved")] * 6
    assert result.runs[0]["stats"]["encodings"]["at_most_one"] == "mine"
    assert len((tmp_path / "s.results.jsonl").read_text().splitlines()) == cpgames.bench(path).resumed == 6


def test_a_scheduler_that_does_not_answer_is_bad_input(cli, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(schedulers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        outcome = cli("bench", suite(tmp_path), "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert outcome.code == 2 and "scheduler: cannot connect" in outcome.err
