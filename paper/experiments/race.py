"""The race: exact figures by laps, catch-up rule and policy, on the stand-in track and on shuffles of it."""

import random
from itertools import product

import cpgames
from cpgames._kinds.race.track import STANDARD

from .setting import Json, Setting, stored

PLAIN = ("unblock", "unblock")
POLICIES = (PLAIN, ("optimal", "unblock"), ("unblock", "optimal"), ("optimal", "optimal"))
FIGURES = ("first_wins", "second_wins", "jam", "turns", "lead_changes", "comeback", "states")
DEFICIT = 10


def _analysed(track: list[str], laps: int, catch_up: bool, policies: tuple[str, str]) -> Json:
    variant = {"laps": laps, "catch_up": catch_up}
    race = cpgames.from_dict({"puzzle": "race", "track": track, "deficit": DEFICIT, **variant})
    result = cpgames.analyse(race, policies).to_dict()
    return {**variant, "policies": policies, **{name: result[name] for name in FIGURES}}


def _shuffled(seed: int) -> list[str]:
    finish, *columns = zip(*STANDARD, strict=True)
    random.Random(seed).shuffle(columns)
    return ["".join(lane) for lane in zip(finish, *columns, strict=True)]


@stored("race")
def run(setting: Setting) -> Json:
    laps, rules = setting.pick((1,), (1, 3), (1, 2, 3, 5)), (False, True)
    tracks = [_shuffled(seed) for seed in range(setting.pick(1, 3, 20))]
    return {
        "track": STANDARD,
        "deficit": DEFICIT,
        "variants": [_analysed(list(STANDARD), *each) for each in product(laps, rules, POLICIES)],
        "shuffled": [
            {
                "track": track,
                "variants": [_analysed(track, n, rule, PLAIN) for n, rule in product(laps[:3:2], rules)],
            }
            for track in tracks
        ],
    }
