"""`Model.show`: what is drawn of a model over a grid, as SVG and as text."""

import pickle
import random
import re
import runpy
from itertools import product
from textwrap import dedent
from xml.etree import ElementTree

import numpy
import pytest
from support.cases import ROOT

import cpgames
from cpgames import InputError, Model
from cpgames._interface.grid_svg import CELL
from cpgames._interface.user_model import as_puzzle

sudoku = runpy.run_path(ROOT / "models/sudoku/sudoku.py")["sudoku"]
SMALL_SUDOKU = ["12..", "....", "2...", "...3"]


def fixed(model, variables, values):
    for variable, value in zip(variables, values, strict=True):
        model.require(variable == value)


def assert_texts(model, both):
    """`both` has the challenge and, after a line of `=`, the solution."""
    challenge, solution = dedent(both).strip("\n").split("\n=\n")
    assert as_puzzle(model).text() == challenge
    assert str(cpgames.solve(model).solution) == solution


def elements(picture, name):
    return [each for each in ElementTree.fromstring(picture).iter() if each.get("class") == name]


def written(picture):
    """Each cell's text, and whether it is bold."""
    texts = ElementTree.fromstring(picture).findall(".//{*}text")
    return {
        (float(each.get("y")) // CELL, float(each.get("x")) // CELL): (
            each.text,
            "font-weight" in each.attrib,
        )
        for each in texts
    }


def starts(picture, name):
    """The row and column at which each stroke or square begins."""
    outlines = "".join(each.get("d") for each in elements(picture, name))
    return sorted((float(y) / CELL, float(x) / CELL) for x, y in re.findall(r"M(\S+) (-?[\d.]+)", outlines))


def test_a_sudoku_has_its_givens_in_bold_and_its_boxes():
    model = sudoku(SMALL_SUDOKU)
    solution = cpgames.solve(model).solution
    cells = list(product(range(4), repeat=2))
    givens = {(r, c): (SMALL_SUDOKU[r][c], True) for r, c in cells if SMALL_SUDOKU[r][c] != "."}
    found = {(r, c): (str(solution[f"cell[{r}, {c}]"]), False) for r, c in cells}
    assert written(cpgames.draw(model)) == givens
    assert written(cpgames.draw(model, solution)) == found | givens
    assert solution._repr_svg_() == cpgames.draw(model, solution)
    assert len(starts(cpgames.draw(model), "borders")) == 3 * 4 * 2
    assert len(elements(cpgames.draw(model, labels=True), "coordinates")[0]) == 4 + 4
    coloured = as_puzzle(model).text(solution.to_dict(), colour=True)
    assert (coloured.count("\x1b[1m"), coloured.count("\x1b[36m")) == (4, 12)
    assert re.sub("\x1b.*?m", "", coloured) == str(solution)


def test_the_picture_follows_the_clues_of_minimise():
    fewest = cpgames.minimise(sudoku(["1234", "3412", "2341", "4123"]))
    assert len(written(cpgames.draw(fewest.puzzle))) == fewest.clues == 4


def test_lines_and_a_variable_that_is_no_answer():
    model = Model()
    corners = list(product(range(2), range(3)))
    edges = {
        (a, b): model.bool() for a in corners for b in corners if b in ((a[0] + 1, a[1]), (a[0], a[1] + 1))
    }
    number = model.ints((1, 2), 0, 4)
    model.answer(edges)
    model.loop(edges)
    model.clue(number[0, 0] == 3)
    model.clue(~edges[(0, 1), (1, 1)])
    model.show(number, lines=edges)
    assert_texts(
        model,
        """
        +   +   +
          3 x
        +   +   +
        =
        +---+---+
        | 3 x   |
        +---+---+
        """,
    )
    solved = cpgames.draw(model, solved=True)
    assert starts(solved, "lines") == [(0, 0), (0, 0), (0, 1), (0, 2), (1, 0), (1, 1)]
    assert (len(elements(solved, "cross")), written(solved)) == (1, {(0, 0): ("3", True)})


def test_paths_with_pearls_and_numbers():
    model = Model()
    edges = [
        (a, b, model.bool())
        for a, b in [((0, 0), (0, 1)), ((0, 1), (0, 2)), ((1, 2), (0, 2)), ((1, 0), (1, 1))]
    ]
    fixed(model, [edge for *_, edge in edges], [1, 1, 1, 0])
    model.show(paths=edges, discs={(0, 0)}, rings=[(0, 1)], marks={(1, 2): 7})
    assert_texts(
        model,
        """
        @   O   .

        .   .   7
        =
        @---O---+
                |
        .   .   7
        """,
    )
    solved = cpgames.draw(model, solved=True)
    assert starts(solved, "paths") == [(0.5, 0.5), (0.5, 1.5), (1.5, 2.5)]
    assert [len(elements(solved, name)) for name in ("disc", "ring", "arrow")] == [1, 1, 0]


def test_arcs_have_arrows_and_one_false_arc_is_no_cross():
    model = Model()
    arcs = {(a, b): model.bool(f"{a[1]} to {b[1]}") for a, b in [((0, 0), (0, 1)), ((0, 1), (0, 0))]}
    model.path(arcs)
    model.clue(~arcs[(0, 0), (0, 1)])
    model.show(paths=arcs)
    assert_texts(model, ".   .\nAlso given: 0 to 1 = 0\n=\n+-<-+")
    assert "Also given: 0 to 1 = 0" in cpgames.draw(model)
    assert len(elements(cpgames.draw(model, solved=True), "arrow")) == 1


def test_slopes_and_leaps():
    model = Model()
    model.show(paths=[((0, 0), (1, 1)), ((0, 1), (1, 3))], digits=["....", "...."])
    assert as_puzzle(model).text() == "+   .   .   .\n  \\\n.   +   .   .\n[0, 1] to [1, 3]"


def test_sums_and_cells_that_no_layer_has():
    model = Model()
    cell = {(1, 1): model.int(9, 9), (1, 2): model.int(7, 7)}
    model.show(cell, sums={(0, 1): (9, None), (0, 2): (7, None), (1, 0): (None, 16)})
    assert_texts(
        model,
        r"""
          X  9\  7\
        \16   .   .
        =
          X  9\  7\
        \16   9   7
        """,
    )
    assert starts(cpgames.draw(model), "blocked") == [(0, 0), (0, 1), (0, 2), (1, 0)]


def test_marks_outside_the_grid_and_beside_a_digit():
    model = Model()
    cell, seen = model.ints((1, 2), 5, 5), model.int(1, 2)
    model.clue(seen == 2)
    model.show(cell, marks={(-1, 1): "a", (0, 2): seen, (0, 0): 9})
    assert_texts(
        model,
        """
              a
        +-------+
        | 9:  . |  2
        +-------+
        =
                a
        +---------+
        | 9:5   5 |   2
        +---------+
        """,
    )
    assert written(cpgames.draw(model)) == {(-1, 1): ("a", True), (0, 2): ("2", True), (0, 0): ("9", True)}


def test_shading_may_be_negated_and_a_cell_given_as_empty():
    model = Model()
    land = model.bools((2, 3))
    fixed(model, land, [1, 0, 0, 1, 0, 1])
    model.clue(land[1, 0])
    model.clue(~land[0, 2])
    model.show(shading=~land, marks=["2..", "..."], blocked=numpy.array([[0, 0, 0], [0, 0, 1]], bool))
    assert_texts(model, "2 . #\nx . X\n=\n2 # #\nx # X")
    assert starts(cpgames.draw(model), "shading") == [(0, 2)]
    assert len({each.get("fill") for each in elements(cpgames.draw(model, solved=True), "shading")}) == 2


def test_borders_part_exactly_the_neighbours_that_differ():
    rng = random.Random(1)
    for _ in range(10):
        model, values = Model(), numpy.array([[rng.randrange(3) for _ in range(4)] for _ in range(3)])
        region = model.ints((3, 4), 0, 2)
        fixed(model, region, values.ravel().tolist())
        model.show(regions=region)
        upright = [(r, c + 1) for r, c in numpy.argwhere(numpy.diff(values, axis=1))]
        level = [(r + 1, c) for r, c in numpy.argwhere(numpy.diff(values, axis=0))]
        assert starts(cpgames.draw(model), "borders") == []
        assert starts(cpgames.draw(model, solved=True), "borders") == sorted(upright + level)
        constant = Model()
        constant.show(regions=values)
        assert starts(cpgames.draw(constant), "borders") == sorted(upright + level)


def test_placements():
    model = Model()
    placed = {
        ("L", frozenset({(0, 0), (1, 0), (1, 1)})): model.bool(),
        ((0, 1), (0, 2)): model.bool(),
        ("o", ((1, 2),)): model.bool(),
        frozenset({(0, 0), (0, 1)}): model.bool(),
    }
    fixed(model, placed.values(), [1, 1, 1, 0])
    model.clue(placed["o", ((1, 2),)])
    model.show(regions=placed)
    assert_texts(
        model,
        """
        +-----------+
        | .   .   . |
        |       +---+
        | .   . | o |
        +-------+---+
        =
        +---+-------+
        | L |       |
        |   +---+---+
        | L   L | o |
        +-------+---+
        """,
    )
    assert [len(elements(cpgames.draw(model, solved=each), "piece")) for each in (False, True)] == [1, 3]


def test_a_board_for_each_step():
    model = Model()
    later = model.bools((1, 3))
    fixed(model, later, [0, 0, 1])
    model.show(rings=[[True] * 3], discs=[{(0, 0): True, (0, 1): True}, later])
    assert_texts(model, "step 0\n@ @ O\n=\nstep 0    step 1\n@ @ O     O O @")
    assert [len(elements(cpgames.draw(model, solved=each), "disc")) for each in (False, True)] == [2, 3]


def test_every_form_of_a_layer_gives_the_same_picture():
    def picture(form):
        model = Model()
        model.show(form(model.ints((2, 3), 1, 2)))
        return as_puzzle(model).document.picture

    forms = [
        lambda cell: cell,
        lambda cell: dict(cell.items()),
        lambda cell: {tuple(numpy.array(at)): each for at, each in cell.items()},
        lambda cell: cell.rows,
        lambda cell: tuple(map(tuple, cell.rows)),
        numpy.array,
    ]
    assert len(set(map(picture, forms))) == 1


def test_calls_add_up_and_a_refused_one_leaves_no_trace():
    model = Model()
    cell = model.ints((1, 2), 1, 1)
    model.show(cell)
    earlier = as_puzzle(model)
    with pytest.raises(InputError):
        model.show(shading=[(0, 0)], blocks=[[None]])
    model.show(blocks=cell.cols)
    assert (earlier.text(), as_puzzle(model).text()) == (". .", "+---+---+\n| . | . |\n+---+---+")


REFUSED = [
    (lambda m, x: {}, "show: there is nothing to show"),
    (lambda m, x: {"digits": x[0, 0]}, "digits: expected an array, a dict by"),
    (lambda m, x: {"digits": x[0]}, r"digits: expected items at \(row, col\)"),
    (lambda m, x: {"digits": x + 1}, r"digits\[0, 0\]: an expression cannot be drawn"),
    (lambda m, x: {"shading": x == 1}, r"shading\[0, 0\]: .*(helper|expression)"),
    (lambda m, x: {"discs": {(0, 1): m.any_of(m.bools(2))}}, r"discs\[0, 1\]: .* got a helper"),
    (lambda m, x: {"digits": Model().ints((1, 1), 1, 2)}, r"digits\[0, 0\]: .* belongs to another model"),
    (lambda m, x: {"shading": x}, r"shading\[0, 0\]: expected a Boolean, got the integer 'x\[0, 0\]'"),
    (lambda m, x: {"blocked": ["#."]}, r"blocked\[0, 0\]: expected true, false or a Boolean variable"),
    (lambda m, x: {"marks": {(0, 0): 1.5}}, r"marks\[0, 0\]: expected a variable, a whole number or text"),
    (lambda m, x: {"marks": {(0, 0): "\x1b[2J"}}, r"marks\[0, 0\]: expected at most 40 printable"),
    (lambda m, x: {"marks": {(0, 0): 10**5000}}, r"marks\[0, 0\]: expected a number of at most 18 digits"),
    (lambda m, x: {"marks": {(10**9, 0): 1}}, "a row or column is past"),
    (lambda m, x: {"sums": {(0, 0): 3}}, r"sums\[0, 0\]: expected \(down, across\)"),
    (lambda m, x: {"lines": m.bools((2, 2))}, "lines: expected keys such as"),
    (lambda m, x: {"paths": {((0, 0), (0, 0)): True}}, r"paths\[.*\]: an edge has two different ends"),
    (lambda m, x: {"regions": {"L": m.bool()}}, "regions: expected a .* or a placement's cells"),
    (lambda m, x: {"regions": x.blocks(1, 2)}, "give fixed groups as `blocks`"),
    (lambda m, x: {"regions": [[(0, 0), (0, 1)]]}, "give fixed groups as `blocks`"),
    (lambda m, x: {"blocks": x.rows}, r"blocks\[0\]: no layer shows 'x\[0, 0\]'"),
    (lambda m, x: {"blocks": [[]]}, r"blocks\[0\]: a group has one or more cells"),
    (lambda m, x: {"shadeing": x}, "did you mean 'shading'"),
]


@pytest.mark.parametrize(("layers", "message"), REFUSED)
def test_what_cannot_be_drawn_is_refused_by_name(layers, message):
    model = Model()
    with pytest.raises(InputError, match=message):
        model.show(**layers(model, model.ints((2, 2), 1, 3, "x")))


@pytest.mark.parametrize("suffix", ["json", "toml"])
def test_the_picture_is_saved_with_the_model(tmp_path, suffix):
    model = sudoku(SMALL_SUDOKU)
    model.show(marks={(-1, 0): "<&>"}, shading={(0, 1): ~model.bool()}, sums={(4, 0): (None, 3)})
    cpgames.save(model, tmp_path / f"model.{suffix}")
    loaded = pickle.loads(pickle.dumps(cpgames.load(tmp_path / f"model.{suffix}")))
    assert loaded == as_puzzle(model)
    assert written(cpgames.draw(loaded))[-1, 0] == ("<&>", True)


@pytest.mark.parametrize(
    "sign",
    [
        {"layer": "clouds", "cells": [[0, 0]]},
        {"layer": "digits", "cells": []},
        {"layer": "lines", "cells": [[0, 0]]},
        {"layer": "digits", "cells": [[0, 10**12]]},
        {"layer": "digits", "cells": [[0, 0]], "value": 1, "variable": "cell[0, 0]"},
        {"layer": "digits", "cells": [[0, 0]], "negated": True},
        {"layer": "shading", "cells": [[0, 0]], "value": "yes"},
        {"layer": "pieces", "cells": [[0, 0]], "value": 1, "label": "a\nb"},
        {"layer": "digits", "cells": [[0, 0]], "step": 10**30},
    ],
)
def test_a_file_with_a_bad_sign_is_refused(sign):
    document = as_puzzle(sudoku(SMALL_SUDOKU)).to_dict()
    with pytest.raises(InputError, match=r"picture\.signs\[0\]"):
        cpgames.from_dict({**document, "picture": {"signs": [sign]}})


def test_any_valid_picture_can_be_drawn():
    rng, plain = random.Random(0), as_puzzle(sudoku(SMALL_SUDOKU))
    solution = cpgames.solve(sudoku(SMALL_SUDOKU)).solution.to_dict()
    single = ["digits", "marks", "down", "across", "regions", "shading", "discs", "rings", "blocked"]
    cells = list(product(range(-1, 3), repeat=2))
    for _ in range(300):
        signs = [
            {"layer": layer, "cells": rng.sample(cells, 1 if layer in single else 2)}
            | rng.choice([{}, {"value": 0}, {"value": 1}, {"variable": f"cell[0, {rng.randrange(4)}]"}])
            | rng.choice([{}, {}, {"step": rng.randrange(2)}])
            for layer in rng.choices([*single, "lines", "paths", "pieces", "blocks"], k=rng.randint(1, 5))
        ]
        puzzle = plain.replace(picture={"signs": signs})
        for shown in (None, solution):
            assert ElementTree.fromstring(puzzle.picture(shown, labels=True)).get("viewBox")
            assert puzzle.text(shown) == re.sub("\x1b.*?m", "", puzzle.text(shown, colour=True))


def test_a_vast_grid_is_not_drawn_but_its_solution_is_printed():
    model = Model()
    model.show({(0, 0): model.int(1, 1, "near"), (10**6, 10**6): model.int(2, 2, "far")})
    with pytest.raises(InputError, match=r"picture: .* is past the limit"):
        cpgames.draw(model)
    assert str(cpgames.solve(model).solution) == "near = 1\nfar = 2"


def test_a_book_has_the_grids():
    model = sudoku(SMALL_SUDOKU)
    html = cpgames.book([model], jobs=1).html
    assert cpgames.draw(model) in html
    assert cpgames.draw(model, solved=True) in html
