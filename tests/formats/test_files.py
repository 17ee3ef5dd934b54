import json
import pickle
import re
import tomllib

import jsonschema
import networkx
import numpy
import pytest
from support.cases import SHARED, cases

import cpgames
from cpgames import InputError
from cpgames._formats.examples import example_paths

CLEAN = """puzzle = "citymaze"
name = "Caf\u00e9"
red = { start = [4, 2], heading = "W", destinations = [[3, 3]] }
clues = [{ colour = "red", face = "RF", at = [3, 4], heading = "E" }]
"""
TYPED = """Puzzle = " CityMaze "
NAME = " Caf\u00e9 "
Red = { Start = [4.0, 2], heading = "west", destinations = [[3, 3]] }
clues = [{ color = "RED", face = " rf ", at = [3, 4], Heading = "e" }]
"""
HCP = "NAME : ring\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_FORMAT : EDGE_LIST\n"
HCP += "EDGE_DATA_SECTION\n1 2\n2 3\n3 1\n-1\nEOF\n"
RING = {"puzzle": "tour", "graph": {"nodes": 3, "edges": [[0, 1], [1, 2], [2, 0]]}, "closed": True}


@pytest.fixture
def file(tmp_path):
    def write(content, name="challenge"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_as_people_save_and_type_them(file, encoding, ending):
    clean = cpgames.from_dict(tomllib.loads(CLEAN))
    pasted = "```toml\n" + CLEAN.replace(" = ", " =\xa0") + "```\n"
    for text in (CLEAN, TYPED, pasted, json.dumps(tomllib.loads(TYPED), indent=1, ensure_ascii=False)):
        assert cpgames.load(file(text.replace("\n", ending).encode(encoding), "odd.TXT")) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ('puzzle = "tour"\nstart = 0\nstart = 1\n', "a key is repeated (at line 3"),
        ('{"puzzle": "tour", "start": 0, "start": 1}', "start: this key is repeated"),
        ('{"puzzle": "tour",\n}', "comma"),
        ('// mine\n{"puzzle": "tour"}', "it has no comments"),
        ("puzzle = \u201ctour\u201d", "use straight quotes"),
        ('{"a": ' + "[" * 40 + "]" * 40 + "}", "CPGAMES_MAX_NESTING"),
        ('{"a": ' + "[" * 100_000, "nesting"),
        ("a." * 50_000 + "a = 1", "CPGAMES_MAX_NESTING"),
        ('{"puzzle": "tour", "name": "\\ud800"}', "name: the text holds half of a surrogate pair"),
        (b"\x81\x8d\xff", "not text"),
        (HCP.replace("3 1", "3 4"), "line 8: vertex 4 is outside 1..3"),
        (HCP.replace("HCP", "TSP"), "line 2: TYPE is 'TSP'"),
        (HCP.replace("-1\nEOF\n", ""), "may be cut short"),
        (HCP.replace(": 3", ": 1000000000"), "CPGAMES_MAX_ROOMS"),
        ("p edge 3 5\ne 1 2\n", "line 1: 5 edges are promised, but 1 follow"),
        ("p cnf 2 1\n1 3 0\n", "line 2: variable 3 is outside 1..2"),
        ("p cnf 2 1\n1 2 0\n-1\n", "line 1: 1 clauses are promised, but 2 follow"),
        ("p cnf 1000000000 0\n", "CPGAMES_MAX_NAMED_VARIABLES"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_message_names_the_file_the_place_and_the_cause(file, content, message):
    with pytest.raises(InputError, match=f"challenge: .*{re.escape(message)}"):
        cpgames.load(file(content))


def test_a_limit_can_be_moved(file, monkeypatch):
    monkeypatch.setenv("CPGAMES_MAX_FILE_BYTES", "10")
    with pytest.raises(InputError, match=r"file size: .* past the limit of 10"):
        cpgames.load(file(CLEAN))
    monkeypatch.setenv("CPGAMES_MAX_BOARD_CELLS", "20000")
    assert cpgames.from_dict({"puzzle": "steps", "rows": 2000}).to_dict()["rows"] == 2000


@pytest.mark.parametrize(
    "text",
    [
        HCP.replace("NAME : ring\n", ""),
        "type: hcp\ndimension: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION:\n1 2 -1\n2 3 -1\n3 1 -1\n-1\n",
        "c a ring\np edge 3 3\ne 1 2\ne 2 3\ne 3 1\n",
    ],
)
def test_graph_files_are_loops(file, text):
    assert cpgames.load(file(text)) == cpgames.from_dict(RING)


@pytest.mark.skipif(not SHARED.is_dir(), reason="the reference cases are absent")
def test_published_hcp_files_are_the_published_cases():
    documents = {each.values[0]["name"]: each.values[0]["document"] for each in cases("outside/tour")}
    links = cpgames.load(SHARED / "outside/hcp/graph2.hcp")._map.links
    assert links == cpgames.from_dict(documents["fhcp-graph2"])._map.links
    assert len(cpgames.load_all(SHARED / "outside/hcp")) == 5


@pytest.mark.parametrize(
    ("show", "expected"), [("", 6), ("c p show 1 0\nc p show 2 0\n", 3), ("c p show 0\n", 1)]
)
def test_a_cnf_file_is_a_model(file, show, expected):
    assert cpgames.count(cpgames.load(file(f"p cnf 3 1\n{show}1\n-2 0\n"))).count == expected


def test_an_exported_formula_comes_back_with_its_count(tmp_path):
    cpgames.export(cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 3, "cols": 3}}), tmp_path / "f.cnf")
    assert cpgames.count(cpgames.load(tmp_path / "f.cnf")).count == 40


MANY = [{**RING, "name": "first"}, {**RING, "name": "second", "start": 1}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(MANY),
        "\n".join(map(json.dumps, MANY)),
        'puzzle = "tour"\nclosed = true\ngraph = { nodes = 3, edges = [[0, 1], [1, 2], [2, 0]] }\n'
        '[[challenges]]\nname = "first"\n[[challenges]]\nname = "second"\nstart = 1\n',
    ],
)
def test_a_file_of_many_challenges(file, text):
    expected = list(map(cpgames.from_dict, MANY))
    assert cpgames.load_all(file(text)) == expected
    assert [cpgames.load(file(text), level) for level in (2, "2", "Second")] == [expected[1]] * 3
    with pytest.raises(InputError, match="holds 2 challenges"):
        cpgames.load(file(text))
    with pytest.raises(InputError, match="no challenge '3'"):
        cpgames.load(file(text), 3)


def test_xsb_levels_go_by_their_own_numbers_and_need_a_limit_to_be_counted(file, cli):
    path = file("; 7\n\n#####\n#@$.#\n#####\n\n; 9\n\n######\n#@ $.#\n######\n", "levels.xsb")
    assert cpgames.shortest(cpgames.load(path, 9)).moves == 2
    assert cpgames.load(file(path.read_text().replace("\n", "  \n")), 9) == cpgames.load(path, 9)
    with pytest.raises(InputError, match="choose from 7, 9"):
        cpgames.load(path, 2)
    assert "give --moves" in cli("count", path, "--level", 9).err
    assert cli("unique", path, "--level", 9, "--moves", 2).code == 0


@pytest.mark.parametrize("example", example_paths())
def test_documents_go_round_and_fit_the_schema(example, tmp_path):
    puzzle = cpgames.load(example)
    for name in ("copy.toml", "copy.json"):
        cpgames.save(puzzle, tmp_path / name)
        assert cpgames.load(tmp_path / name) == puzzle
    validator = jsonschema.Draft202012Validator(cpgames.schema())
    validator.validate(tomllib.loads(example_paths()[example].read_text(encoding="utf-8")))
    assert not validator.is_valid({**puzzle.to_dict(), "stray": 1})


def test_equal_puzzles_hash_alike():
    race = cpgames.from_dict({"puzzle": "race"})
    spelt_out = cpgames.from_dict({"puzzle": "race", "track": list(race.document.track)})
    shapes = {"a": ["LU"], "b": ["LUL"]}
    steps = [
        cpgames.from_dict({"puzzle": "steps", "shapes": dict(order(shapes.items()))})
        for order in (list, reversed)
    ]
    assert len({race, spelt_out, *steps}) == 2


def test_numpy_values_are_accepted():
    graph = {"nodes": numpy.int8(3), "edges": numpy.array(RING["graph"]["edges"])}
    puzzle = cpgames.from_dict({"puzzle": "tour", "graph": graph, "closed": numpy.True_})
    assert puzzle == cpgames.from_dict(RING)
    assert cpgames.check(puzzle, {"rooms": numpy.arange(3)}).valid
    assert (
        len(
            list(cpgames.solutions(puzzle, numpy.int64(1), seed=numpy.int64(3), time_limit=numpy.float32(60)))
        )
        == 1
    )


def test_networkx_labels_survive_the_round_trip():
    labels = ["hall", (1, 2), frozenset({3}), 4.5]
    graph = networkx.MultiGraph(networkx.cycle_graph(labels))
    puzzle = cpgames.from_networkx(graph, start=(1, 2), clues=[{"room": "hall", "step": 1}])
    fewest = pickle.loads(pickle.dumps(cpgames.minimise(puzzle).puzzle))
    back = cpgames.to_networkx(fewest, cpgames.solve(fewest))
    assert back.graph["tour"] == [(1, 2), "hall", 4.5, frozenset({3})]
    assert networkx.utils.edges_equal(back.edges, graph.edges())
    assert [used for _, _, used in back.edges(data="used")].count(True) == 3
    with pytest.raises(InputError, match="start: 'attic' is not a node"):
        cpgames.from_networkx(graph, start="attic")
    with pytest.raises(InputError, match="graph: expected a networkx graph, got list"):
        cpgames.from_networkx(labels)
