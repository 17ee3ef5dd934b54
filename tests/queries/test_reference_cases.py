import pytest
from support.cases import assert_answers, assert_fewest, cases

FILES = [f"{folder}/{kind}" for folder in ("cases", "outside") for kind in ("citymaze", "steps", "tour")]


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize("case", cases(*FILES))
def test_answers(case, backend):
    assert_answers(case, backend=backend)


@pytest.mark.parametrize("backend", ["auto", "sat"])
@pytest.mark.parametrize("case", cases(*FILES, having="fewest"))
def test_fewest_clues(case, backend):
    assert_fewest(case, backend=backend)
