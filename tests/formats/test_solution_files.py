import gzip
import json
from pathlib import Path

import pytest

import cpgames
from cpgames import InputError
from cpgames._formats.examples import example_paths

RING = {"puzzle": "tour", "graph": {"nodes": 4, "edges": [[0, 1], [1, 2], [2, 3], [3, 0]]}, "closed": True}
CORRIDOR, CORNER = "#######\n#@  $.#\n#######", "####\n#@ #\n# $#\n# .#\n####"


def level(board=CORRIDOR):
    return cpgames.from_dict({"puzzle": "sokoban", "level": board, "moves": 20})


def tour(vertices, ending="-1\nEOF\n"):
    return f"NAME : ring\nCOMMENT : a tour\nTYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n{vertices}\n{ending}"


@pytest.fixture
def read(tmp_path):
    def call(text, puzzle):
        (tmp_path / "solution").write_text(text)
        return cpgames.load_solution(tmp_path / "solution", puzzle)

    return call


@pytest.mark.parametrize("vertices", ["1 2 3 4", "3\n4\n1\n2", "3 2\n1 4", "1 4 3 2", "2 1 4 3 2"])
@pytest.mark.parametrize("ending", ["-1\nEOF\n", "-1\n-1\n", "EOF"])
def test_a_loop_is_read_from_any_vertex_in_either_direction(read, vertices, ending):
    assert read(tour(vertices, ending), cpgames.from_dict(RING)) == {"rooms": [0, 1, 2, 3]}


def test_a_walk_keeps_its_direction(read):
    assert read(tour("3 2 1 4"), cpgames.from_dict({**RING, "start": 1})) == {"rooms": [1, 0, 3, 2]}
    assert read(tour("3 2 1 4"), cpgames.from_dict({**RING, "closed": False})) == {"rooms": [2, 1, 0, 3]}


@pytest.mark.parametrize(
    ("vertices", "rule"), [("1 3 2 4", "no door"), ("1 2 2 4", "2 times"), ("1 2 3 9", "not a room")]
)
def test_a_wrong_tour_is_left_for_check(read, vertices, rule):
    puzzle = cpgames.from_dict(RING)
    solution = read(tour(vertices), puzzle)
    assert rule in cpgames.check(puzzle, solution).violations[0]
    assert "rooms" in str(solution)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tour("1 2 3"), "line 4: DIMENSION is 4, but the tour lists 3"),
        (tour("0 1 2 3"), "numbered from 1"),
        (tour("1 2 3 4", ""), "cut short"),
        (tour("1 2 3 4 -1 4 3 2 1"), "a second tour"),
        (tour("1 2 x 4"), "line 6: expected a whole number"),
        ("rrR", "Sokoban moves cannot solve a puzzle of the kind tour"),
        ('{"moves": "E"}', "solution.moves"),
        ("", "the file is empty"),
    ],
)
def test_a_bad_tour_file(read, text, message):
    with pytest.raises(InputError, match=f"solution: .*{message}"):
        read(text, cpgames.from_dict(RING))


@pytest.mark.parametrize("moves", ["rrR", "rrr", "2rR", "3(r)", "r r\nR", "r*rR", "EEE"])
def test_lurd_is_accepted_wherever_a_solution_is(moves):
    puzzle = level()
    assert cpgames.check(puzzle, {"moves": moves}).valid
    assert cpgames.draw(puzzle, {"moves": moves}) == cpgames.draw(puzzle, {"moves": "EEE"})
    assert cpgames.minimise(puzzle.replace(moves=5), {"moves": moves}).clues == 2


def test_bad_lurd():
    assert "no door" in cpgames.check(level(), {"moves": "l"}).violations[0]
    assert "the 2nd move is 'x'" in cpgames.check(level(), {"moves": "rxR"}).violations[0]
    assert not cpgames.check(level(), {"moves": "ErR"}).valid
    with pytest.raises(InputError, match=r"solution\.moves: .* CPGAMES_MAX_MOVES"):
        cpgames.check(level(), {"moves": "999(999(999(lr)))"})


@pytest.mark.parametrize(
    "text",
    [
        "rrR",
        "r\nr\n\nR\n",
        "2rR\n",
        "Solution: rrR\n",
        "; my best\nSolution\nrr\nR\n",
        'moves = "rrR"',
        f"{CORNER}\nSolution: rD\n\n{CORRIDOR}\nSolution: rrR\n",
        f"{CORRIDOR}\n\nSnapshot\nrl\n\nReverse\n[]Lr\n\nSolution/Moves\n2r\nR\nDate: today\n",
        "-7#|-#p2-b.#|-7#\n\nrrR",
    ],
)
def test_sokoban_solution_files(read, text):
    assert read(text, level()) == {"moves": "EEE"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{CORNER}\nSolution: rrR\n", "no level in the file has this puzzle's board"),
        (f"Hall\n\n{CORRIDOR}\n\n{CORNER}\nSolution: rD", "'Hall' has no saved solution"),
        (f"{CORRIDOR}\n[]Lr\n", "reverse mode"),
        ("rr\nrxR\n", "line 2: 'x' is no move"),
        (tour("1 2 3 4"), "cannot solve a puzzle of the kind sokoban"),
        ("\n", "the file is empty"),
    ],
)
def test_a_bad_sokoban_solution_file(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, level())


def test_what_is_written(tmp_path):
    def written(solution, name):
        cpgames.save(solution, tmp_path / name, overwrite=True)
        return (tmp_path / name).read_text()

    plan = cpgames.shortest(level(CORNER).replace(name="Dull")).solution
    assert written(plan, "a.LURD") == "rD\n"
    assert written(plan, "a.sok") == f"{CORNER}\nTitle: Dull\n\nSolution\nrD\n"
    assert written(plan, "a.toml") == 'moves = "ES"\n'
    assert written(plan, "a.json") == written(plan.to_dict(), "a.json") == '{"moves": "ES"}\n'
    assert (
        written(cpgames.shortest(level("@$ .")).solution, "a.sok")
        == "######\n#@$ .#\n######\n\nSolution\nRR\n"
    )
    loop = cpgames.solve(cpgames.from_dict(RING)).solution
    assert (
        written(loop, "a.tour")
        == "NAME : a.tour\nTYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n1\n2\n3\n4\n-1\nEOF\n"
    )


@pytest.mark.parametrize("example", example_paths())
def test_solutions_go_round(example, tmp_path):
    puzzle = cpgames.load(example)
    solution = cpgames.solve(puzzle).solution
    for suffix in (".json", ".toml", *{"tour": [".tour"], "sokoban": [".lurd"]}.get(puzzle.kind, [])):
        cpgames.save(solution, tmp_path / f"a{suffix}")
        assert cpgames.load_solution(tmp_path / f"a{suffix}", puzzle) == solution


@pytest.mark.parametrize("board", ["@*", "-@\n.$-\n---", CORNER, "#@" + " " * 80 + "$.#"])
@pytest.mark.parametrize("suffix", [".lurd", ".sok"])
def test_plans_go_round(board, suffix, tmp_path):
    puzzle, path = level(board).replace(moves=99), tmp_path / f"a{suffix}"
    solution = cpgames.shortest(puzzle).solution
    cpgames.save(solution, path)
    assert cpgames.load_solution(path, puzzle) == solution
    if suffix == ".sok":
        assert cpgames.check(cpgames.load(path), solution).valid


def test_a_result_is_saved_as_its_solution(tmp_path):
    cpgames.save(cpgames.shortest(level()), tmp_path / "a.lurd")
    assert (tmp_path / "a.lurd").read_text() == "rrR\n"
    with pytest.raises(InputError, match="holds none"):
        cpgames.save(cpgames.solve(level().replace(moves=1)), tmp_path / "b.lurd")
    with pytest.raises(InputError, match="needs the board"):
        cpgames.save({"moves": "EEE"}, tmp_path / "b.lurd")


def test_a_model_s_solution_goes_round(tmp_path):
    model = cpgames.Model()
    x = model.ints(2, 0, 1, "x")
    model.require(x[0] > x[1])
    cpgames.save(cpgames.solve(model).solution, tmp_path / "a.toml")
    assert cpgames.load_solution(tmp_path / "a.toml", model)[x] == [1, 0]


@pytest.mark.parametrize(
    ("example", "out", "message"),
    [
        ("tour/locked-door", "a.lurd", "a .lurd file is for the kind sokoban, not tour"),
        ("sokoban/twisted-store", "a.sok", "a SOK board is a grid"),
        ("tour/locked-door", "a.txt", "must end in one of .json"),
        ("tour/locked-door", "absent/a.json", "there is no folder absent"),
    ],
)
def test_an_unfit_name_is_refused(cli, example, out, message):
    outcome = cli("solve", f"example:{example}", "--out", out)
    assert (outcome.code, outcome.out, list(Path().iterdir())) == (2, "", [])
    assert message in outcome.err


def test_the_commands_write_and_read_solutions(cli):
    Path("a.xsb").write_text(CORNER)
    assert cli("shortest", "a.xsb", "--out", "a.lurd").code == 0
    assert "--force" in cli("solve", "a.xsb", "--out", "a.lurd").err
    assert cli("solve", "a.xsb", "--moves", 1, "--out", "a.lurd", "--force").code == 1
    assert Path("a.lurd").read_text() == "rD\n"
    Path("a.gz").write_bytes(gzip.compress(b"rD"))
    for command in ("check", "draw", "minimise"):
        assert cli(command, "a.xsb", "--moves", 4, "--solution", "a.gz").code == 0
        assert "both come from standard input" in cli(command, "-", "--solution", "-").err
    assert cli("check", "a.xsb", "--solution", "-", stdin="dR").code == 1
    assert "is a solution" in cli("solve", "-", stdin=tour("1 2 3 4")).err


def test_a_collection_is_checked_against_its_own_solutions(cli):
    Path("set.sok").write_text(f"{CORNER}\nSolution: rD\n\n{CORRIDOR}\nSolution: rr\n")
    outcome = cli("check", "set.sok", "--solution", "set.sok", "--json", "--jobs", 2)
    assert [each["valid"] for each in json.loads(outcome.out)["results"]] == [True, False]
    assert cli("shortest", "set.sok", "--out", "plans", "--jobs", 1).code == 0
    assert json.loads(Path("plans/set-2.json").read_text()) == {"moves": "EEE"}
