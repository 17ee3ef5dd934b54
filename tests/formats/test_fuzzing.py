"""Any bytes give a puzzle or an `InputError`, and so does any change to a good document or solution."""

import copy
import json
import os
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cpgames
from cpgames._formats.challenges import entries, puzzle_of
from cpgames._formats.examples import example_paths
from cpgames._formats.syntax import decode
from cpgames._interface.user_model import as_puzzle

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 400)),
    suppress_health_check=list(HealthCheck),
)


def every_constraint():
    model = cpgames.Model()
    x, n = model.bools(4), model.int(0, 2)
    model.require(model.path({(0, 1): x[0], (1, 0): x[1]}).at(0, 0) | (n + x[2] > 1))
    model.order({(0, 1): x[2], (1, 0): x[3]})
    model.table([n, x[0]], [(0, 0), (1, 1)])
    model.transitions(x, 0, [(0, 0, 0), (0, 1, 0)], [0])
    model.connected(x)
    model.clue(x[0])
    return as_puzzle(model)


PUZZLES = [*map(cpgames.load, example_paths()), every_constraint()]
FILES = [path.read_bytes() for path in example_paths().values()] + [
    json.dumps([PUZZLES[0].to_dict()] * 2).encode(),
    b"NAME : a\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n-1\nEOF\n",
    b"c graph\np edge 3 2\ne 1 2\ne 2 3\n",
    b"p cnf 3 2\nc p show 1 2 0\n1 -2 0\n3 0\n",
    b"; 1\n\n#####\n#@$.#\n#####\n\nTitle: two\n####\n#@*#\n",
]
scalars = (
    st.none() | st.booleans() | st.integers(-2, 9) | st.sampled_from([2**40, -(2**70), 1.5, float("inf")])
)
words = st.text(max_size=4) | st.sampled_from(["N", "red", "RF", "A", "LU", "#", "F.."])
values = st.recursive(
    scalars | words, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2)
)


def read(data):
    with suppress(cpgames.InputError):
        assert all(isinstance(puzzle_of(entry), cpgames.Puzzle) for entry in entries(decode(data)))


@seeded
@given(st.binary(max_size=60))
def test_any_bytes(data):
    read(data)


@seeded
@given(st.sampled_from(FILES), st.data())
def test_damaged_files(original, data):
    start = data.draw(st.integers(0, len(original)))
    patch = data.draw(st.binary(max_size=3) | st.text(' \n"[]{},.:=-019#@', max_size=4).map(str.encode))
    read(original[:start] + patch + original[start + data.draw(st.integers(0, 12)) :])


def damaged(content, data):
    holder = root = copy.deepcopy(content)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not holder[key] or not isinstance(holder[key], dict | list) or data.draw(st.integers(0, 4)) == 0:
            break
        holder = holder[key]
    if data.draw(st.integers(0, 5)) == 0:
        del holder[key]
    else:
        holder[key] = data.draw(st.integers(-2, 9) | values)
    return root


@seeded
@given(st.sampled_from(PUZZLES), st.data())
def test_damaged_documents(puzzle, data):
    with suppress(cpgames.InputError):
        changed = cpgames.from_dict(damaged(puzzle.to_dict(), data))
        assert cpgames.from_dict(changed.to_dict()) == changed
        assert isinstance(changed.text(), str)


@seeded
@given(st.sampled_from([(each, cpgames.solve(each).solution.to_dict()) for each in PUZZLES]), st.data())
def test_damaged_solutions(solved, data):
    with suppress(cpgames.InputError):
        result = cpgames.check(solved[0], damaged(solved[1], data))
        assert result.valid == (not result.violations)
