import pytest
from support.cases import SHARED

import cpgames
from cpgames._formats.xsb import documents, looks_like_xsb

FIRST, SECOND = "#####\n#@$.#\n#####", "  ####\n###. #\n#@ $ #\n#    #\n######"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"{FIRST}\n\n{SECOND}", ["1", "2"]),
        (f"; A collection\n\n; 7\n\n{FIRST}\n\n; Next one\n\n{SECOND}\n", ["7", "Next one"]),
        (f";a\n{FIRST}\n;b\n{SECOND}", ["a", "b"]),
        (f"; Header\n\n{FIRST}\n; a\n\n{SECOND}\n; b\n", ["a", "b"]),
        (f"Set\n\n{FIRST}\nAuthor: me\nTitle: a\n\n{SECOND}\nTitle: b\nAuthor: me", ["a", "b"]),
        (f"-----\n\nLevel 1\n'Nook'\n{FIRST}\n   \n{SECOND}", ["Level 1", "2"]),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_levels_and_their_titles(text, names, ending):
    text = text.replace("\n", ending)
    assert looks_like_xsb(text)
    found = documents(text)
    assert [each["name"] for each in found] == names
    assert [each["level"] for each in found] == [FIRST, SECOND]


@pytest.mark.parametrize(
    "text", ["", "####\n# a comment\n", f'puzzle = "sokoban"\nlevel = """\n{FIRST}\n"""', '{"level":\n"@$."}']
)
def test_other_text_is_not_taken_for_levels(text):
    assert not looks_like_xsb(text)


def test_a_stray_character_is_refused_and_does_not_split_the_level():
    (document,) = documents("#####\n#@$.#\n# x #\n#####")
    with pytest.raises(cpgames.InputError, match=r"level: 'x' at \[2, 2\]"):
        cpgames.from_dict(document)


def test_a_file_without_levels_is_refused():
    with pytest.raises(cpgames.InputError, match="holds no Sokoban level"):
        documents("; nothing here")


def names(text):
    return [each["name"] for each in documents(text.replace("<1>", FIRST).replace("<2>", SECOND))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<1>\nTitle: Alpha\n\n<2>\nTitle: Beta\n\n<1>", ["Alpha", "Beta", "3"]),
        ("<1>\n\n<2>\nTitle: Beta\n\n<1>", ["1", "Beta", "3"]),
        ("<1>\nTitle: Alpha\n<2>\n:: x\n<1>\nTitle: C", ["Alpha", "2", "C"]),
        ("<1>\n\nTitle: Alpha\n\n<2>\n\nTitle: Beta", ["Alpha", "Beta"]),
        ("Title: Alpha\n\n<1>\n\nTitle: Beta\n\n<2>", ["Alpha", "Beta"]),
        ("Title: Alpha\n<1>\nTitle: Beta\n<2>", ["Alpha", "Beta"]),
        ("<1>\n\nTitle: Beta\nAuthor: me\n<2>", ["1", "Beta"]),
        ("Title: Set\nAuthor: me\n\n<1>\n\n<2>\nTitle: Beta", ["1", "Beta"]),
        ("Title: Set\n\n<1>\nTitle: Alpha\n\n<2>\nTitle: Beta\n\n<1>", ["Alpha", "Beta", "3"]),
        ("One\n\n<1>\nTitle: Alpha\n\nTwo\n\n<2>", ["Alpha", "Two"]),
        ("Alpha\n\n<1>\nDifficulty: easy\n\nBeta\n\n<2>\nDifficulty: hard", ["Alpha", "Beta"]),
        ("Alpha\n\n<1>\nA nice one\n\nBeta\n\n<2>\nA hard one", ["Alpha", "Beta"]),
        ("Alpha\n<1>\nBeta\n<2>", ["Alpha", "Beta"]),
        ("Two lines\nof notes\n\n<1>\nMade on: Monday\n\n<2>\nAuthor: me\nfor fun\n\n<1>", ["1", "2", "3"]),
        (";7\n<1>\nSolution: R\n\n;8\n<2>\nSolution: rR\n;9\n<1>", ["7", "8", "9"]),
        (";7\n<1>\n; easy\n\n;8\n<2>\n; hard", ["7", "8"]),
        (";7\n\n<1>\n;8\n\n<2>", ["7", "8"]),
        ("<1>\n; Alpha\n\n<2>\n; Beta\n\n<1>", ["Alpha", "Beta", "3"]),
        ("; 44\n'Nook'\n\n<1>", ["44"]),
        (":: box.......$ ::\n:: wall......# ::\n\nFirst\n:: not a title\n\n<1>", ["First"]),
        ("Alpha\n\n<1>\n\nSolution\nR\n\n<2>\n\nSaved game\n\n3(ud)*r\n\n<1>", ["Alpha", "2", "3"]),
        ("<1>\nComment:\nAs in\n\n<2>\n\nthe old one\nComment-End:\n\n<2>", ["1", "2"]),
        ("<1>\nRating: **********\n\nLevel 2: the hall\n\n<2>", ["1", "Level 2: the hall"]),
        ("A\n<1>\n\nB\n<2>\n\n3B\n<1>\n\nD\n<1>\n\n#5\n<1>", ["A", "B", "3B", "D", "#5"]),
        ("########\n# Mine #\n########\n\nAlpha\n\n<1>\n-----\n<2>", ["Alpha", "2"]),
    ],
)
def test_titles_are_decided_level_by_level(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("spelt", "board"),
    [
        ("5#\n#@$.#\n5#", FIRST),
        ("5#|#pb.#|5#", FIRST),
        ("5#|#@$.#|\n5#|  ", FIRST),
        ("2(2#)#\n#pb.#\n(5#)", FIRST),
        ("#####\n:: the corridor\n#@$.#\n#####", FIRST),
        ("2(3(#-)#)|#PbB10-#", "#-#-#-##-#-#-#\n#+$*----------#"),
        ("5#\n#pb.#\n5-\n5#", "#####\n#@$.#\n-----\n#####"),
        ("5#\n#pb.#\n-3B", "#####\n#@$.#\n-***"),
        ("2(3#|)#p#|B_B  ", "###\n###\n#@#\n*_*"),
        ("---\n@$.\n---", "---\n@$.\n---"),
        ("#####\n#@$.\xa0#\n#####", "#####\n#@$. #\n#####"),
    ],
)
def test_spellings_of_a_board(spelt, board):
    assert looks_like_xsb(spelt)
    assert [each["level"] for each in documents(spelt)] == [board]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#@$.#\n#  # a remark here\n#####", "level: 'a' at"),
        ("#####\n#@$.#\n#xy\n#####", "level: 'x' at"),
        ("#####\n#@$.#\n#   #\nxxxxx\n#   #\n#####", "level: 'x' at"),
        ("5#\n#@$.#\n#3-#2", "line 3: the run length 2 has nothing to repeat"),
        ("5#\n#@$.#\n2(##", "line 3: a '\\(' is never closed"),
        ("5#\n#@$.#\n##)#", "line 3: a '\\)' has no"),
        ("5#\n#@$.#\n#0-#", "line 3: a run length must be at least 1"),
        ("#@$.#|999(999(999(999#)))", "line 1: .* CPGAMES_MAX_ROOMS"),
        ("#@$.#|" + "9" * 5000 + "#", "CPGAMES_MAX_ROOMS"),
        ("#@$.#|" + "(" * 5000 + "#", "CPGAMES_MAX_NESTING"),
        ("#@$.#|990000#\n\n" * 70, "CPGAMES_MAX_FILE_BYTES"),
    ],
    ids=lambda value: value[:30],
)
def test_a_row_that_cannot_be_read_is_refused(text, message):
    with pytest.raises(cpgames.InputError, match=message):
        cpgames.from_dict(documents(text)[0])


@pytest.mark.parametrize("opening", ["Name: mine", "Comment: mine", "P is for push", "Moves = few"])
def test_notes_are_not_taken_for_another_format(opening, tmp_path):
    (tmp_path / "levels.sok").write_text(f"{opening}\n\nAlpha\n\n{FIRST}\n\nBeta\n\n{SECOND}\n")
    assert cpgames.load(tmp_path / "levels.sok", "Beta").document.level == SECOND


@pytest.mark.skipif(not SHARED.is_dir(), reason="the reference cases are absent")
def test_microban():
    found = documents((SHARED / "outside/microban-sample.xsb").read_text())
    moves = {each["name"]: cpgames.shortest(cpgames.from_dict(each)).moves for each in found}
    assert moves == {
        "1": 33,
        "2": 16,
        "3": 41,
        "4": 23,
        "9": 30,
        "12": 49,
        "14": 51,
        "21": 17,
        "32": 35,
        "44": 1,
    }
