"""The protocol and the dispatcher, through a plug-in that uses every hook."""

import json
import threading
from itertools import product

import pytest

import cpgames
from cpgames.extend import (
    Declined,
    Document,
    Formulation,
    Method,
    OpenEnded,
    Play,
    Plot,
    Stratum,
    WrongAnswer,
)


class ClimbDocument(Document, frozen=True):
    height: int = 5
    moves: int = 5
    clues: tuple[tuple[int, int], ...] = ()


class Climb(cpgames.Puzzle, OpenEnded):
    """Reach a height in strides of 1 or 2."""

    kind, schema = "climb", ClimbDocument

    def formulate(self, model):
        stride = model.ints(self.document.moves, 0, 2)
        model.require(sum(stride) == self.document.height)
        for move in range(1, self.document.moves):
            model.require(stride[move] == 0, when=stride[move - 1] == 0)
        for move, length in self.document.clues:
            model.clue(stride[move] == length)
        return Formulation(
            model,
            lambda values: {"strides": [values[each] for each in stride if values[each]]},
            lambda found: [each == (found["strides"][n:] or [0])[0] for n, each in enumerate(stride)],
        )

    def violations(self, solution):
        strides = solution["strides"]
        fits = sum(strides) == self.document.height and len(strides) <= self.document.moves
        return [] if fits and set(self.document.clues) <= set(enumerate(strides)) else ["it misses"]

    def pool(self, target):
        return list(enumerate(target["strides"]))

    def within(self, moves):
        return self.replace(moves=moves, clues=[])

    def length(self, solution):
        return len(solution["strides"])

    def enough_moves(self, budget):
        return self.document.height

    def fast_methods(self, run):
        return [Trying(self, run)]

    def fill_survey(self, survey, *, heights=(1,)):
        sheet = survey.sheet(
            "ways", "Ways up", "census", ["height", "ways"], Plot("Ways", "height", ("ways",))
        )
        for height in heights:
            sheet.row(height=height, ways=cpgames.count(self.replace(height=height)).count)
        survey.strata.append(Stratum("one stride", 1, lambda number: self.replace(height=1)))
        sheet.complete = True


class Trying(Method):
    name = "trying"

    def __init__(self, puzzle, run):
        super().__init__(run)
        self.puzzle = puzzle

    def solutions(self, limit, puzzle=None):
        for moves in range(self.puzzle.document.moves + 1):
            tried = ({"strides": list(each)} for each in product((1, 2), repeat=moves))
            yield from (None if (puzzle or self.puzzle).violations(each) else each for each in tried)

    def rival(self, target, shown, nearest):
        clues = self.puzzle.document.clues
        for other in self.solutions(None, self.puzzle.replace(clues=[clues[number] for number in shown])):
            if other not in (None, target):
                return [n for n, clue in enumerate(clues) if clue not in set(enumerate(other["strides"]))]
        return None

    def shortest(self, progress):
        twos, one = divmod(self.puzzle.document.height, 2)
        progress.best = {"strides": [2] * twos + [1] * one}


def climb(*methods, **fields):
    kind = type("Climb", (Climb,), {"fast_methods": lambda self, run: [each(self, run) for each in methods]})
    return (kind if methods else Climb)(ClimbDocument(**fields))


QUERIES = {
    "solve": (lambda **options: cpgames.solve(climb(), **options), "status", "solved"),
    "count": (lambda **options: cpgames.count(climb(), **options), "count", 8),
    "unique": (lambda **options: cpgames.unique(climb(), **options), "status", "multiple"),
    "minimise": (lambda **options: cpgames.minimise(climb(), {"strides": [2, 2, 1]}, **options), "clues", 2),
    "shortest": (lambda **options: cpgames.shortest(climb(), **options), "moves", 3),
}


@pytest.mark.parametrize("query", QUERIES)
def test_every_query_takes_a_plug_in_s_method_or_the_model(query):
    ask, field, expected = QUERIES[query]
    for named, ran in {"auto": "trying", "trying": "trying", "model": "model"}.items():
        result = ask(method=named)
        assert (getattr(result, field), result.method) == (expected, ran)
        assert (result.stats.backend is None) == (ran == "trying")
    assert ask(method="model", backend="cpsat").stats.backend == "cpsat"
    with pytest.raises(cpgames.InputError, match="did you mean 'trying'"):
        ask(method="tryin")
    with pytest.raises(cpgames.InputError, match="uses no backend"):
        ask(method="trying", backend="sat")


def test_a_named_method_is_refused_before_the_first_solution_is_asked_for():
    with pytest.raises(cpgames.InputError, match="unknown method"):
        cpgames.solutions(climb(), method="none")
    with pytest.raises(cpgames.InputError, match="'ganak' cannot serve this puzzle: it does not answer"):
        cpgames.unique(climb(), method="ganak")


@pytest.mark.parametrize("command", ["solve", "unique", "count", "minimise", "shortest"])
def test_the_commands_take_a_method(cli, command):
    outcome = cli(command, "example:sokoban/starter", "--method", "model", "--json")
    assert json.loads(outcome.out)["method"] == "model"


class GivingUp(Trying):
    def solutions(self, limit):
        yield {"strides": [1, 2, 2]}
        raise Declined("it is tired")


def test_the_next_method_takes_over_without_a_repeat():
    found = [each["strides"] for each in cpgames.solutions(climb(GivingUp))]
    assert (found[0], len(found), len(set(map(tuple, found)))) == ([1, 2, 2], 8, 8)
    assert cpgames.count(climb(GivingUp)).count == 8
    with pytest.raises(cpgames.InputError, match="'trying' cannot serve this puzzle: it is tired"):
        cpgames.count(climb(GivingUp), method="trying")


@pytest.mark.parametrize(("found", "fault"), [([[1]], "breaks its rules"), ([[1, 2, 2]] * 2, "found twice")])
def test_a_method_s_wrong_solutions_reach_no_user(found, fault):
    class Wrong(Trying):
        def solutions(self, limit):
            return ({"strides": each} for each in found)

    with pytest.raises(WrongAnswer, match=fault):
        cpgames.unique(climb(Wrong))


def test_a_method_that_just_stops_at_the_deadline_has_proven_nothing():
    class Stopping(Trying):
        def solutions(self, limit):
            yield {"strides": [1, 2, 2]}
            self.run.budget.cancel.set()

    assert cpgames.unique(climb(Stopping), cancel=threading.Event()).status == "unknown"
    assert not cpgames.count(climb(Stopping), cancel=threading.Event()).exact


def test_a_method_with_a_share_takes_turns_with_one_that_never_ends():
    closed = []

    class Endless(Trying):
        def solutions(self, limit):
            while True:
                yield None

        def close(self):
            closed.append(self)

    class Beside(Trying):
        name = "beside"

        def share(self):
            return 1

    result = cpgames.count(climb(Endless, Beside, moves=12))
    assert (result.count, result.exact, result.method, len(closed)) == (8, True, "beside", 1)


def test_a_count_below_another_method_s_bound_is_a_fault():
    class Boasting(Trying):
        def count(self):
            yield 9
            raise Declined

    with pytest.raises(WrongAnswer, match="below a proven bound"):
        cpgames.count(climb(Boasting))


def test_a_subclass_with_other_rules_is_not_answered_by_its_parent_s_hooks():
    loops = cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 4, "cols": 4}, "closed": True})

    class NoLoops:
        def formulate(self, model):
            model.clause([])
            return super().formulate(model)

    class Renamed(type(loops)):
        kind = "renamed"

    class Stricter(NoLoops, Renamed):
        pass

    class Vouched(Stricter):
        fast_methods = Renamed.fast_methods

    assert cpgames.count(Renamed(loops.document)).method == "sweep"
    assert cpgames.count(Vouched(loops.document)).method == "sweep"
    stricter = Stricter(loops.document)
    assert (cpgames.count(stricter).count, cpgames.solve(stricter).status) == (0, "none")
    assert stricter.play_in_book() is None
    assert type("Steep", (NoLoops, Climb), {})(ClimbDocument()).enough_moves(None) is None


def test_a_plug_in_fills_a_survey_with_options_of_its_own():
    result = cpgames.survey(climb(), heights=[3, 4])
    assert result.tables["ways"].rows == [{"height": 3, "ways": 3}, {"height": 4, "ways": 5}]
    assert result.complete
    with pytest.raises(cpgames.InputError, match="climb puzzle has no such option; did you mean 'heights'"):
        cpgames.survey(climb(), height=[3])


def test_a_plug_in_is_played_in_a_book(tmp_path):
    (tmp_path / "climb.js").write_text("games.climb = { mine: true };")

    class Playable(Climb):
        def play_in_book(self):
            return Play([tmp_path / "climb.js"], {"height": 1}, lambda clue: clue)

    assert "games.climb = { mine: true };" in cpgames.book([Playable(ClimbDocument(height=1))], jobs=1).html
