"""Exact analysis, simulation, variants and design."""

import json
import os
import pickle
import random
import signal
import sys
import threading
from itertools import combinations
from pathlib import Path

import pytest
from support.cases import cases
from support.race import Game, random_game

import cpgames
from cpgames._base.budget import progress_listener
from cpgames._race import exact

FIGURES = ("first_wins", "second_wins", "jam", "comeback", "turns", "lead_changes", "blocks", "overtakes")
FIXED = ["never", "unblock", "greedy", "random"]
SHORT = {"track": ["F.>.v..=..>.", "F..>.^.=.>.."], "deficit": 4}
JAMMING = {"track": ["F>>.>>", "F....."], "laps": 3, "deficit": 3}


def race(**fields):
    return cpgames.from_dict({"puzzle": "race", **fields})


def near(value):
    return pytest.approx(value, abs=1e-9, rel=0)


@pytest.fixture
def stop_at():
    """Gives a `cancel` event that is set at the first report of progress which starts with some words."""

    def listen(words):
        cancel = threading.Event()
        progress_listener.set(lambda text: text.startswith(words) and cancel.set())
        return cancel

    yield listen
    progress_listener.set(None)


# analyse


@pytest.mark.parametrize("case", cases("cases/race-analysis") + cases("cases/race-analysis", slow=True))
def test_reference_analyses(case):
    result = cpgames.analyse(cpgames.from_dict(case["document"]), case["policies"]).to_dict()
    wanted = {name: case[name] for name in FIGURES if name in case}
    assert {name: result[name] for name in wanted} == near(wanted)


@pytest.mark.parametrize("seed", range(20))
def test_figures_match_a_dense_chain(seed, monkeypatch):
    monkeypatch.setattr(exact, "_STATES_AT_ONCE", 40)
    rng = random.Random(seed)
    document, policies = random_game(rng, (3, 6)), rng.choices(FIXED, k=2)
    document |= {**JAMMING, "start": [[-1, 0], [-1, 0]]} if seed < 4 else {}
    result, wanted = cpgames.analyse(cpgames.from_dict(document), policies), Game(document).figures(policies)
    assert {name: getattr(result, name) for name in wanted} == near(wanted)


@pytest.mark.parametrize("seed", range(20))
def test_optimal_play_gets_the_value_of_the_game(seed):
    rng = random.Random(seed)
    document = {
        **({**JAMMING, "laps": 2} if seed < 5 else random_game(rng, (3, 5))),
        "puzzle": "race",
        "deficit": 99,
    }
    policies = ["optimal", [*FIXED, "optimal"][seed % 5]][:: 1 if seed % 2 else -1]
    wanted = Game(document).first_wins_at_best(policies)
    assert cpgames.analyse(cpgames.from_dict(document), policies).first_wins == near(wanted)


def test_an_optimal_player_leaves_a_standstill_that_costs_nothing():
    document = {"puzzle": "race", **JAMMING, "start": [[0, 6], [0, 3]], "deficit": 99}
    assert cpgames.analyse(cpgames.from_dict(document), "never").jam == 1
    result = cpgames.analyse(cpgames.from_dict(document), ("optimal", "never"))
    assert result.first_wins == near(Game(document).first_wins_at_best(("optimal", "never")))
    assert result.first_wins > 0.5


def test_functions_as_policies():
    game = race(**SHORT, catch_up=True)
    mine = cpgames.analyse(game, (lambda choice: choice.outcomes[0], lambda c: dict.fromkeys(c.outcomes, 3)))
    named = cpgames.analyse(game, ("greedy", "random"))
    assert [getattr(mine, name) for name in FIGURES] == near([getattr(named, name) for name in FIGURES])


def test_a_policy_is_told_the_true_situation():
    document = {"puzzle": "race", **SHORT, "catch_up": True}
    game, asked = Game(document), []
    cpgames.analyse(cpgames.from_dict(document), ("never", lambda c: asked.append(c) or c.outcomes[-1]))
    assert {choice.mover for choice in asked} == {1}
    for choice in asked:
        assert {o[:3] for o in choice.outcomes} == set(
            game.outcomes(choice.position, choice.other, choice.die)
        )


def test_one_roll_from_the_goal_by_hand():
    """Player 0 is one column from the goal in lane 0; player 1, a lap down, stands on the line there."""
    game = race(track=["F..", "F.."], laps=2, start=[[0, 5], [0, 3]])
    seen = []
    cpgames.analyse(game, "never", events={"any": seen.append})
    first = [roll for roll in seen if (roll.mover, roll.before, roll.other) == (0, (0, 5), (0, 3))]
    assert [(roll.die, roll.after, roll.blocked) for roll in first] == [
        (die, (0, 5), die != 6) for die in range(1, 7)
    ]


def test_events_distributions_and_landings_agree_with_the_means():
    events = {
        "rolls": lambda roll: True,
        "extra": lambda roll: roll.again,
        "sixes": lambda roll: roll.die == 6,
        "blocked": lambda roll: roll.blocked,
        "narrow": lambda roll: roll.before != roll.after == (-1, 7),
        "square": lambda roll: roll.before != roll.after and roll.after in ((1, 4), (1, 16)),
    }
    result = cpgames.analyse(race(**SHORT, laps=2, catch_up=True), events=events, distributions=True)
    counts = result.events
    assert counts["rolls"] - counts["extra"] == near(result.turns)
    assert (counts["sixes"], counts["blocked"]) == near((counts["rolls"] / 6, result.blocks))
    assert result.landings[1][4] == near(counts["square"])
    assert result.landings[0][7] == result.landings[1][7] > counts["narrow"] > result.landings[0][2] == 0
    for name in ("turns", "lead_changes"):
        chances = result.distributions[name]
        assert sum(chances) == near(1)
        assert sum(number * chance for number, chance in enumerate(chances)) == near(getattr(result, name))


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: cpgames.analyse({"puzzle": "race"}), "race: expected a race, got dict"),
        (lambda: cpgames.analyse(cpgames.load("example:tour/three-numbers")), "of the kind 'tour'"),
        (lambda: cpgames.analyse(race(), "gredy"), "policies: unknown policy 'gredy'; did you mean 'greedy'"),
        (lambda: cpgames.analyse(race(), ["never"] * 3), "policies: expected one policy"),
        (lambda: cpgames.analyse(race(), lambda choice: 0), r"policies\[0\]: expected one of the choice's"),
        (lambda: cpgames.analyse(race(), lambda c: {c.outcomes[0]: -1}), "a weight is a finite number"),
        (lambda: cpgames.analyse(race(), lambda c: {}), "the weights add up to 0"),
        (
            lambda: cpgames.analyse(race(), events={"turns": bool}),
            "events: 'turns' is the name of a built-in",
        ),
        (lambda: cpgames.analyse(race(), events={"x": 1}), "events: expected a name and a function"),
        (lambda: cpgames.analyse(race(laps=100)), "CPGAMES_MAX_RACE_STATES"),
        (lambda: cpgames.simulate(race(), games=0), "games: must be at least 1"),
        (lambda: cpgames.variants(race(), laps=[]), "laps: the list is empty"),
        (lambda: cpgames.variants(race(), catch_up=["no"]), "catch_up: expected"),
        (lambda: cpgames.design(race(), [[2, 1, ">"]]), r"candidates\[0\]: the lane is 0 or 1"),
        (lambda: cpgames.design(race(), [[0, 36, ">"]]), "column 36 is outside"),
        (lambda: cpgames.design(race(), [[0, 1, "x"]]), "the symbol is one of"),
        (lambda: cpgames.design(race(), statistic="turn"), "did you mean 'turns'"),
        (lambda: cpgames.design(race(), goal="most"), "goal: expected a number"),
        (lambda: cpgames.design(race(), at_most=-1), "at_most: must be at least 0"),
    ],
)
def test_bad_arguments(call, says):
    with pytest.raises(cpgames.InputError, match=says):
        call()


def test_results_are_immutable_plain_data():
    game, events = race(**SHORT), {"ones": lambda roll: roll.die == 1}
    for result in (
        cpgames.analyse(game, events=events, distributions=True),
        cpgames.simulate(game, games=1, events=events),
        cpgames.variants(game),
        cpgames.design(game, [[0, 1, ">"]]),
    ):
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
        assert {pickle.loads(pickle.dumps(result))} == {result}
        with pytest.raises(AttributeError):
            result.status = "other"


def test_no_time_gives_no_figures():
    assert cpgames.analyse(race(), time_limit=0).to_dict().items() >= {("status", "unknown"), ("turns", None)}
    assert cpgames.simulate(race(), time_limit=0).first_wins is None
    assert cpgames.variants(race(), time_limit=0).status == "unknown"
    assert cpgames.design(race(), time_limit=0).status == "unknown"


# simulate


@pytest.mark.parametrize(
    ("fields", "policies"),
    [
        ({}, "unblock"),
        ({**SHORT, "laps": 2, "catch_up": True}, ("random", "optimal")),
        ({**SHORT, "start": [[-1, 0], [1, 4]]}, lambda c: {c.outcomes[0]: 1, c.outcomes[-1]: 4}),
        ({**JAMMING, "catch_up": True}, "never"),
    ],
)
def test_simulation_matches_the_exact_values(fields, policies):
    events = {f"die {die}": lambda roll, die=die: roll.die == die and roll.mover for die in (1, 2, 6)}
    wanted = cpgames.analyse(race(**fields), policies, events=events, distributions=True)
    found = cpgames.simulate(race(**fields), policies, events=events, games=200_000, seed=1)
    pairs = [(getattr(found, name), getattr(wanted, name)) for name in FIGURES]
    for estimate, value in pairs + [(found.events[name], wanted.events[name]) for name in events]:
        assert abs(estimate.mean - value) <= estimate.high - estimate.low < 0.04  # four standard errors
    for name, chances in wanted.distributions.items():
        assert max(abs(a - b) for a, b in zip(found.distributions[name], chances, strict=False)) < 0.005
    for lane in (0, 1):
        assert found.landings[lane] == pytest.approx(wanted.landings[lane], abs=0.012)


def test_intervals_cover_the_truth_19_times_in_20():
    game = race(track=["F.>.", "F..."])
    wanted, runs = cpgames.analyse(game), [cpgames.simulate(game, games=300, seed=s) for s in range(200)]
    for name in ("first_wins", "turns"):
        assert (
            180
            <= sum(getattr(r, name).low <= getattr(wanted, name) <= getattr(r, name).high for r in runs)
            < 199
        )


def test_the_seed_decides_the_games():
    first, again, other = (cpgames.simulate(race(**SHORT), "random", games=500, seed=s) for s in (3, 3, -3))
    assert first == again
    assert first.distributions != other.distributions


@pytest.mark.parametrize("seed", range(12))
def test_the_story_is_the_first_game(seed):
    result = cpgames.simulate(race(**SHORT, laps=2), games=1, seed=seed)
    *rolls, ending = result.story
    assert len(rolls) == result.turns.mean
    assert sum("blocked" in line for line in rolls) == result.blocks.mean
    assert ending == f"player {int(result.second_wins.mean)} wins"
    *rolls, _ = cpgames.simulate(race(**SHORT), games=50, seed=seed).story
    assert ["at the goal" in line for line in rolls] == [False] * (len(rolls) - 1) + [True]


def test_a_race_that_starts_jammed():
    result = cpgames.simulate(race(**JAMMING, start=[[0, 6], [0, 3]]), "never", games=10)
    assert (result.jam.mean, result.turns.mean) == (1, 0)
    assert result.story == ("the cars are jammed for good, and nobody wins",)


def test_a_stopped_simulation_keeps_its_whole_batches(stop_at):
    result = cpgames.simulate(race(**SHORT), games=10**12, cancel=stop_at("32,768 of"))
    assert (result.status, result.games) == ("partial", 32_768)
    assert result.turns == cpgames.simulate(race(**SHORT), games=32_768).turns


# design


@pytest.mark.parametrize("case", cases("cases/race-design"))
def test_reference_designs(case):
    asked = {key: case[key] for key in ("candidates", "at_most", "statistic", "goal", "policies")}
    result = cpgames.design(cpgames.from_dict(case["document"]), **asked, time_limit=None)
    assert (result.status, result.method, result.choices) == ("best", "exhaustive", case["choices"])
    assert (result.value, result.to_dict()["arrows"]) == (near(case["value"]), case["arrows"])


@pytest.mark.parametrize("goal", ["max", "min", 2.5])
def test_design_matches_trying_every_subset(goal):
    document = {"track": ["F..>.", "F...."], "start": [[-1, 0], [1, 1]]}
    candidates = [(1, 1, ">"), (0, 2, "v"), (1, 2, "^"), (0, 2, "="), (1, 2, "="), (0, 3, "."), (0, 0, ">")]
    values = []
    for chosen in (each for size in range(4) for each in combinations(candidates, size)):
        rows = [list(row) for row in document["track"]]
        for lane, column, symbol in chosen:
            rows[lane][column] = symbol
        try:
            game = race(**{**document, "track": ["".join(row) for row in rows]})
        except cpgames.InputError:
            continue
        if len({arrow[:2] for arrow in chosen}) == len(chosen):
            values.append(cpgames.analyse(game).turns)
    best = {"max": max(values), "min": min(values), 2.5: min(values, key=lambda value: abs(value - 2.5))}
    result = cpgames.design(race(**document), candidates, 3, "turns", goal)
    assert (result.choices, result.tried, result.value) == (len(values), len(values), near(best[goal]))
    assert cpgames.analyse(result.puzzle).turns == near(result.value)


def test_too_many_sets_get_a_local_search(stop_at):
    game = race(track=["F" + "." * 15] * 2)
    result = cpgames.design(game, None, 12, "turns", "min", time_limit=600, cancel=stop_at("60 sets"))
    assert (result.status, result.method, result.tried) == ("feasible", "local search", 60)
    assert 4 < len(result.arrows) <= 12
    assert cpgames.analyse(result.puzzle).turns == near(result.value)
    assert result.value < cpgames.analyse(game).turns - 0.5


# the commands


def test_the_four_standard_variants(cli):
    code, out, _ = cli("variants", "--laps", "1,3", "--catch-up", "off,on")
    assert code == 0
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "variant first_wins turns lead_changes comeback",
        "1 lap 0.6311 18.94 2.70 0.019",
        "3 laps 0.5840 58.05 5.08 0.160",
        "1 lap, catch-up 0.5138 16.43 3.66 0.083",
        "3 laps, catch-up 0.5010 50.61 9.59 0.464",
    ]


@pytest.fixture
def short(cli):
    cpgames.save(race(**SHORT, name="_$\\x$ <b>&"), "short.toml")
    return "short.toml"


def test_chart(cli, short):
    pytest.importorskip("matplotlib")
    from xml.etree import ElementTree

    cpgames.save(race(**JAMMING), "jam.toml")
    command = ("variants", short, "jam.toml", "--policies", "never", "--chart", "chart.svg")
    code, out, _ = cli(*command)
    assert (code, out.split()[5]) == (0, "jam")
    assert ElementTree.parse("chart.svg").getroot().tag.endswith("svg")
    Path("chart.svg").write_text("mine")
    assert "the file exists" in cli(*command).err
    assert Path("chart.svg").read_text() == "mine"
    assert "must end in .svg" in cli("variants", "--chart", "chart.gif").err


def test_a_chart_names_the_missing_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    code, _, err = cli("variants", "--chart", "chart.png")
    assert (code, "'plot' extra" in err) == (2, True)


def test_functions_from_a_file(cli, short):
    Path("race_ideas.py").write_text(
        "def best(choice): return choice.outcomes[0]\ndef six(roll): return roll.die == 6\ndef bad(x): 1 / 0\n"
    )
    code, out, _ = cli(
        "analyse", short, "--policies", "race_ideas.py:best,never", "--event", "race_ideas.py:six", "--json"
    )
    result = json.loads(out)
    assert (code, result["policies"]) == (0, ["best", "never"])
    assert result["first_wins"] == near(cpgames.analyse(race(**SHORT), ("greedy", "never")).first_wins)
    assert result["events"] == near({"six": result["turns"] / 6})
    for flag, name, says in [
        ("--policies", "bad", "ZeroDivisionError"),
        ("--event", "absent", "no function"),
    ]:
        code, _, err = cli("simulate", short, flag, f"race_ideas.py:{name}")
        assert (code, says in err) == (2, True)


def test_design_writes_its_track_once(cli, short):
    command = (
        "design",
        short,
        "--candidate",
        "1,1,>",
        "--statistic",
        "turns",
        "--goal",
        "min",
        "--out",
        "new.toml",
    )
    code, out, _ = cli(*command)
    assert (code, out.splitlines()[0]) == (0, "best: all 2 sets were tried (exhaustive)")
    assert cpgames.load("new.toml").document.track[1] == "F>.>.^.=.>.."
    assert (cli(*command).code, cli(*command, "--force").code) == (2, 0)


@pytest.mark.parametrize("command", ["analyse", "simulate", "variants", "design"])
def test_exit_codes(cli, command):
    assert cli(command, "--time-limit", "0").code == 3
    assert cli(command, "example:tour/three-numbers").code == 2
    assert cli(command, "--policies", "clever").code == 2


def test_ctrl_c_prints_what_is_finished(cli, short, stop_at):
    progress_listener.set(lambda text: text.startswith("16,384 of") and os.kill(os.getpid(), signal.SIGINT))
    code, out, _ = cli("simulate", short, "--games", 10**12)
    assert (code, out.split(":")[:2]) == (130, ["partial", " stopped after 16,384 games"])
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
