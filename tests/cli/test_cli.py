import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.cases import ROOT

import cpgames
from cpgames._formats.examples import example_paths

SQUARE = 'puzzle = "tour"\ngrid = { rows = 2, cols = 2 }\nstart = 0\n'
NO_TOUR = 'puzzle = "tour"\ngraph = { nodes = 2 }\n'
COMMAND = [sys.executable, "-m", "cpgames"]
ENDLESS = json.dumps({"puzzle": "tour", "grid": {"rows": 12, "cols": 12}})


@pytest.mark.parametrize(
    ("arguments", "document", "code", "expected"),
    [
        (["solve"], SQUARE, 0, {"status": "solved"}),
        (["solve"], NO_TOUR, 1, {"status": "none", "solution": None}),
        (["solve", "--time-limit", 0], SQUARE, 3, {"status": "unknown"}),
        (["count", "--backend", "cpsat"], SQUARE, 0, {"count": 2, "count_text": "2", "exact": True}),
        (["count"], NO_TOUR, 0, {"count": 0, "exact": True}),
        (["count", "--time-limit", 0], SQUARE, 3, {"count": 0, "exact": False}),
        (["unique", "--encoding", "path=binary"], SQUARE, 1, {"status": "multiple"}),
        (["unique"], SQUARE + "end = 1", 0, {"status": "unique", "solutions": [{"rooms": [0, 2, 3, 1]}]}),
        (["minimize"], SQUARE + "end = 1", 0, {"status": "minimum", "clues": 0, "lower_bound": 0}),
    ],
)
def test_exit_codes_and_json(cli, arguments, document, code, expected):
    outcome = cli(*arguments, "-", "--json", stdin=document)
    assert (outcome.code, outcome.err) == (code, "")
    assert json.loads(outcome.out).items() >= expected.items()


@pytest.mark.parametrize("example", example_paths())
def test_every_example_is_unique_and_drawn(cli, example):
    outcome = cli("unique", example)
    assert outcome.code == 0
    assert outcome.out.isascii()
    assert len(outcome.out.splitlines()) > 1


def test_two_solutions_are_shown_with_their_differences(cli):
    out = cli("unique", "-", stdin=SQUARE).out
    assert all(words in out for words in ("solution 1", "solution 2", "room 0 to room 1", "room 0 to room 2"))


def test_solve_feeds_check_and_minimise(cli):
    Path("square.toml").write_text(SQUARE)
    solved = cli("solve", "square.toml", "--json").out
    assert cli("check", "square.toml", "--solution", "-", stdin=solved)[:2] == (0, "valid\n")
    assert cli("check", "square.toml", "--solution", "-", stdin='{"rooms": [0]}').code == 1
    minimise = ("minimise", "square.toml", "--solution", "-", "--out", "one.toml")
    assert cli(*minimise, stdin=solved).code == 0
    assert cli("unique", "one.toml").code == 0
    assert "pass --force" in cli(*minimise, stdin=solved).err
    assert cli(*minimise, "--force", "--pool", "given", stdin=solved).code == 1
    assert len(cpgames.load("one.toml").clues) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sovle"], "did you mean 'solve'?"),
        (["solve"], "Missing argument"),
        (["solve", "absent.toml"], "absent.toml: cannot read the file"),
        (["solve", "example:tour/stater"], "did you mean 'example:tour/starter'?"),
        (["solve", "-", "--encoding", "subtour"], "expected KIND=NAME"),
        (["solve", "-", "--time-limit", "soon"], "--time-limit"),
        (["minimise", "example:tour/starter", "--out", "absent/x.toml"], "cannot write the file"),
        (["new", "chess"], "unknown kind 'chess'"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(cli, arguments, message):
    outcome = cli(*arguments, stdin=SQUARE)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_a_fault_of_ours_is_not_taken_for_a_no(cli, monkeypatch):
    monkeypatch.setattr("cpgames._kinds.tour.rules.violations", lambda *_: ["sabotage"])
    assert cli("unique", "example:tour/starter").code == 70


@pytest.mark.parametrize("kind", ["citymaze", "steps", "tour", "simon", "snake", "sokoban", "race"])
def test_new_writes_a_commented_file_once(cli, kind):
    assert cli("new", kind).code == 0
    assert Path(f"{kind}.toml").read_text().count("#") > 5
    assert cpgames.load(f"{kind}.toml").kind == kind
    assert cli("new", kind).code == 2


def test_a_folder_gives_one_table_with_repeats_and_errors(cli):
    Path("book").mkdir()
    Path("book/2.toml").write_text(SQUARE + "end = 1")
    Path("book/10.toml").write_text(SQUARE + 'end = 2\nname = "<b>\\u001b[2J"')
    outcome = cli("unique", "book", "--certificate", "proofs")
    assert outcome.code == 0
    assert outcome.out.splitlines()[2].split() == ["book/10.toml", "<b>[2J", "unique", "book/2.toml"]
    assert cpgames.verify("proofs/10").valid
    Path("book/3.toml").write_text(SQUARE)
    assert cli("unique", "book", "--jobs", 1).code == 1
    Path("book/4.toml").write_text("puzzle = 1")
    outcome = cli("count", "book", "--jobs", 1, "--json")
    assert outcome.code == 2
    assert [row.get("count") for row in json.loads(outcome.out)["results"]] == [1, 2, None, 1]


def test_a_plugin_reaches_the_workers(cli):
    Path("mine.py").write_text(
        "from cpgames.extend import encoding\n"
        "@encoding('at_most_one', 'for-workers')\n"
        "def pairs(cnf, literals):\n"
        "    cnf.extend([(-a, -b) for a in literals for b in literals if a < b])\n"
    )
    files = ["example:tour/starter", "example:citymaze/starter", "--jobs", "2"]
    flags = ["--plugin", "mine.py", "--encoding", "at_most_one=for-workers"]
    assert run("unique", *files, *flags, stdout=subprocess.PIPE).returncode == 0


def environment(**more):
    return {**os.environ, "PYTHONPATH": str(ROOT), **more}


def run(*arguments, env=None, **options):
    return subprocess.run([*COMMAND, *arguments], env=env or environment(), stderr=subprocess.PIPE, **options)


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    done = run("solve", "example:tour/starter", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_gives_one_message():
    with open("/dev/full", "w") as full:
        done = run("solve", "example:tour/starter", stdout=full)
    assert (done.returncode, done.stderr) == (2, b"cpgames: output: No space left on device\n")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "old.toml").write_text("precious")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(cpgames.InputError, match="No space left"):
        cpgames.save(cpgames.load("example:tour/starter"), tmp_path / "old.toml", overwrite=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.toml", "precious")]


def test_a_console_that_is_not_utf_8():
    named = (SQUARE + 'name = "\u8ff7\u8def"\n').encode()
    arguments = ("count", "-", "example:tour/starter", "--jobs", "1")
    done = run(*arguments, input=named, stdout=subprocess.PIPE, env=environment(PYTHONIOENCODING="cp437"))
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\\u8ff7" in done.stdout


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        seen += os.read(descriptor, 4096)
    return seen


def test_a_terminal_gets_colour_and_progress_and_ctrl_c_exits_130(tmp_path):
    ours, theirs = pty.openpty()
    terminal = environment(TERM="xterm", NO_COLOR="")
    assert run("solve", "example:citymaze/starter", stdout=theirs, env=terminal).returncode == 0
    assert read_until(ours, b"\x1b[31m")
    (tmp_path / "endless.json").write_text(ENDLESS)
    command = [*COMMAND, "count", tmp_path / "endless.json", "--method", "enumerate"]
    with subprocess.Popen(
        command, stderr=theirs, env=terminal, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as child:
        os.close(theirs)
        try:
            assert read_until(ours, b"0:00:0")
            child.send_signal(signal.SIGINT)
            assert read_until(ours, b"interrupted")
            assert child.wait() == 130
        finally:
            child.kill()
            os.close(ours)
