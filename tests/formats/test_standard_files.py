"""DIMACS, TSPLIB, packed input, and the layout of saved TOML."""

import bz2
import gzip
import io
import lzma
import re
import sys
import tarfile
import tomllib
import tracemalloc
import zipfile

import pytest

import cpgames
from cpgames import InputError
from cpgames._cli.group import run
from cpgames._formats.toml_text import toml_text

EITHER = "p cnf 2 1\n1 2 0\n"
HEADER = "NAME : k4\nTYPE : HCP\nDIMENSION : 4\n"
EDGES = "EDGE_DATA_SECTION\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n-1\n"
PACKERS = pytest.mark.parametrize(
    "pack", [gzip.compress, lzma.compress, bz2.compress], ids=["gz", "xz", "bz2"]
)


@pytest.fixture
def load(tmp_path):
    def read(content):
        (tmp_path / "input").write_bytes(content.encode() if isinstance(content, str) else content)
        return cpgames.load(tmp_path / "input")

    return read


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("c t wmc", "c t wmc"),
        ("c  t\tpwmc", "c t pwmc"),
        ("c t amc-complex", "c t amc-complex"),
        ("c p weight 1 0.4 0", "c p weight"),
        ("c p weight 1 1 0", "c p weight"),
        ("w 1 0.4", "w"),
        ("c weights 1 1 0.5 0.5", "c weights"),
        ("c MUST MULTIPLY BY 1024 0", "MUST MULTIPLY BY"),
        ("c MUST MULTIPLY BY 0", "MUST MULTIPLY BY"),
        ("c MUST MULTIPLY BY 10", "MUST MULTIPLY BY"),
        ("c must multiply by 1/2", "must multiply by"),
        ("c MUST MUTIPLY BY 2**3", "MUST MUTIPLY BY"),
        ("c max 1 0", "c max"),
        ("cr 1 0", "cr"),
        ("c p forall 1 0", "c p forall"),
    ],
)
def test_a_directive_that_changes_the_count_is_refused_by_name(load, line, name):
    for text, number in ((f"{line}\n{EITHER}", 1), (f"{EITHER}{line}\n", 3)):
        with pytest.raises(InputError, match=f"line {number}: '{name}' "):
            load(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(EITHER + "x1 2 0\n", "XOR"), (EITHER + "a 1 0\n", "quantifier"), ("p wcnf 2 1\n3 1 2 0\n", "weights")],
)
def test_other_dialects_are_named(load, text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


@pytest.mark.parametrize(
    "lines",
    [
        "c t mc",
        "c t pmc\nc p show 1 2 0\nc p optshow 1 2 0",
        "c MUST MULTIPLY BY 1",
        "c MUST MULTIPLY BY 1 0",
        "c MUST MUTIPLY BY 2**0",
        "c p weight 1 1 0\nc p weight -1 1.0 0",
        "c weights 1 1 1.0 1",
        "c weights play no part\nc t is the time\nc p cnf 7 0\nc max clause length 2",
    ],
)
def test_neutral_directives_and_remarks_are_read(load, lines):
    assert cpgames.count(load(f"{lines}\n{EITHER}")).count == 3


@pytest.mark.parametrize("ending", ["", "\n", "\nc the end\n", "\n%\n0\n"])
def test_the_last_clause_needs_no_zero(load, ending):
    assert cpgames.count(load(f"p cnf 2 2\n1 2 0\n-1 -2{ending}")).count == 2


@pytest.mark.parametrize(
    "text",
    [
        "p edge 2 1\ne 1 2\n",
        "p edge 2 2\ne 1 2\ne 2 1\n",
        "DIMENSION : 2\nEDGE_DATA_SECTION\n1 2\n-1\nFIXED_EDGES_SECTION\n1 2\n-1\n",
    ],
)
def test_a_graph_file_of_two_vertices_has_no_cycle(load, text):
    assert cpgames.solve(load(text)).status == "none"
    assert not cpgames.check(load(text), {"rooms": [0, 1]}).valid


def test_a_maze_of_two_rooms_keeps_its_loop():
    document = {"puzzle": "tour", "maze": {"rooms": 2, "doors": [[0, "E", 1]]}, "closed": True}
    assert cpgames.count(cpgames.from_dict(document)).count == 1


@pytest.mark.parametrize(
    ("body", "count"),
    [
        (EDGES + "FIXED_EDGES :\n 2  1 \n-1 \nEOF\n", 2),
        (EDGES + "FIXED_EDGES_SECTION\n1 2\n2 3\n-1\n", 1),
        (EDGES + "FIXED_EDGES_SECTION\n1 2\n1 3\n1 4\n-1\n", 0),
        (EDGES + "FIXED_EDGES_SECTION\n-1\n", 3),
        ("FIXED_EDGES_SECTION\n1 2\n-1\nEDGE_DATA_FORMAT : EDGE_LIST\n" + EDGES, 2),
        (
            "EDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 4 -1\n2 3 4 -1\n3 4 -1\n-1\nFIXED_EDGES: 1 2 -1",
            2,
        ),
    ],
)
def test_fixed_edges_are_clues(load, body, count):
    assert cpgames.count(load(HEADER + body)).count == count


@pytest.mark.parametrize(
    ("fixed", "message"),
    [
        ("1 5\n-1\n", "line 13: vertex 5 is outside 1..4"),
        ("1 1\n-1\n", "line 13: the fixed edge 1 1 is not an edge"),
        ("1 2\n", "cut short"),
        ("1\nEOF\n", "line 13: the last edge is not whole"),
    ],
)
def test_bad_fixed_edges(load, fixed, message):
    with pytest.raises(InputError, match=message):
        load(f"{HEADER}{EDGES}FIXED_EDGES_SECTION\n{fixed}")


@PACKERS
def test_packed_input_is_known_by_content(load, pack, monkeypatch, capsys):
    data = EITHER.encode()
    for packed in (pack(data), pack(data[:7]) + pack(data[7:]) + bytes(4), pack(EITHER.encode("utf-16"))):
        assert cpgames.count(load(packed)).count == 3
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(data))))
    assert run(["count", "-"]) == 0
    assert capsys.readouterr().out.startswith("3 solutions")


@PACKERS
def test_a_damaged_archive_is_refused(load, pack):
    packed = pack(EITHER.encode())
    for length in range(6, len(packed)):
        with pytest.raises(InputError, match="archive is cut short"):
            load(packed[:length])
    for damaged in (packed[:20] + bytes([packed[20] ^ 255]) + packed[21:], packed + b"no second stream"):
        with pytest.raises(InputError, match=r"archive is (corrupt|cut short)"):
            load(damaged)


@PACKERS
def test_the_size_limit_stops_the_unpacking(load, pack, monkeypatch):
    monkeypatch.setenv("CPGAMES_MAX_FILE_BYTES", "300000")
    assert cpgames.count(load(pack(EITHER.encode().ljust(300_000)))).count == 3
    bomb = pack(b" " * 2**20) * 100
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"unpacked size so far: 300,001 .* CPGAMES_MAX_FILE_BYTES"):
            load(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2**25
    finally:
        tracemalloc.stop()


def test_archives_of_many_files_are_named(load):
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("f.cnf", EITHER)
    with tarfile.open(fileobj=tarred, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("f.cnf"))
    for name, data in (("zip", zipped), ("tar", tarred)):
        with pytest.raises(InputError, match=f"holds a {name} archive"):
            load(data.getvalue())


def test_a_folder_s_packed_files_are_read(tmp_path):
    (tmp_path / "a.cnf.gz").write_bytes(gzip.compress(EITHER.encode()))
    (tmp_path / "b.HCP.xz").write_bytes(lzma.compress((HEADER + EDGES).encode()))
    (tmp_path / "notes.txt.gz").write_bytes(gzip.compress(b"notes"))
    assert [puzzle.kind for puzzle in cpgames.load_all(tmp_path)] == ["model", "tour"]


def test_saved_toml_keeps_a_cell_or_a_clue_on_one_line(tmp_path):
    walls = [[row, col] for row in range(1, 6) for col in range(6)]
    clues = [{"link": [0, 1], "used": True}, {"room": 2, "step": 2}]
    puzzle = cpgames.from_dict(
        {"puzzle": "tour", "grid": {"rows": 6, "cols": 6, "walls": walls}, "clues": clues}
    )
    cpgames.save(puzzle, tmp_path / "saved.toml")
    lines = [line.strip() for line in (tmp_path / "saved.toml").read_text().splitlines()]
    assert {"{ link = [0, 1], used = true },", "{ room = 2, step = 2 },", "[5, 4],"} <= set(lines)
    assert not [line for line in lines if re.fullmatch(r"\d+,", line)]
    assert cpgames.load(tmp_path / "saved.toml") == puzzle


@pytest.mark.parametrize(
    "text", ["", "a b.c", '"""\\', "\n @$.\n", "a\r\nb", "\x7f\x00\u00e9\U0001f600", "x" * 200]
)
def test_any_text_survives_as_toml(text):
    document = {
        text: text,
        "table": {text: [text, 1.5, True, {}], "rooms": list(range(99))},
        "rows": [{text: []}],
    }
    assert tomllib.loads(toml_text(document)) == document
