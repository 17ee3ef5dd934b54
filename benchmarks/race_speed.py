"""Measure the race's exact analysis, and its simulation against a plain Python loop, in one run.

    python benchmarks/race_speed.py [--quick] [--out FILE]

Each analysis runs in a new process, so its time includes importing numpy and scipy, and its peak memory
includes the interpreter. Times are wall-clock medians. A simulation's time includes building its tables.
"""

import argparse
import json
import os
import platform
import random
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cpgames
from cpgames._base.files import write_whole
from cpgames._kinds.race.track import GRID, STANDARD, Outcome, Position, Track

FORMAT = 1
RESULTS = Path(__file__).parent / "results" / "race_speed.json"


def analyse_once(laps: int, catch_up: bool, policy: str) -> dict[str, Any]:
    started = time.perf_counter()
    result = cpgames.analyse(
        cpgames.from_dict({"puzzle": "race", "laps": laps, "catch_up": catch_up}), policy
    )
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"seconds": seconds, "peak_bytes": peak, "states": result.states, "first_wins": result.first_wins}


def measure_analysis(laps: int, catch_up: bool, policy: str, repeats: int) -> dict[str, Any]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = [pool.submit(analyse_once, laps, catch_up, policy).result() for _ in range(repeats)]
    return {
        "laps": laps,
        "catch_up": catch_up,
        "policy": policy,
        **runs[0],
        "seconds": statistics.median(run["seconds"] for run in runs),
        "all_seconds": [run["seconds"] for run in runs],
        "peak_bytes": max(run["peak_bytes"] for run in runs),
    }


def unblock(outcomes: tuple[Outcome, ...], other: Position, width: int) -> Outcome:
    def boxed(outcome: Outcome) -> bool:
        return outcome.lane == other[0] != -1 and 1 <= (other[1] - outcome.progress) % width <= 6

    straight = next(each for each in outcomes if each.straight)
    return next((each for each in outcomes if not boxed(each)), straight) if boxed(straight) else straight


def plain_loop(games: int, seed: int) -> float:
    """The share of games that player 0 wins. In its favour, it remembers each roll's outcomes and counts no more."""
    track, rng, wins = Track(STANDARD), random.Random(seed), 0
    for _ in range(games):
        cars, mover = [GRID, GRID], 0
        while cars[1 - mover][1] < track.goal:
            other = cars[1 - mover]
            cars[mover] = unblock(
                track.outcomes(cars[mover], other, rng.randint(1, 6)), other, track.width
            ).position
            mover = 1 - mover
        wins += mover
    return wins / games


def bulk(games: int, seed: int) -> float:
    estimate = cpgames.simulate(cpgames.from_dict({"puzzle": "race"}), games=games, seed=seed).first_wins
    assert estimate is not None
    return estimate.mean


def measure_simulation(games: int, repeats: int) -> dict[str, Any]:
    exact = cpgames.analyse(cpgames.from_dict({"puzzle": "race"})).first_wins
    assert exact is not None
    players = {"cpgames": (bulk, games), "plain_loop": (plain_loop, games // 50)}
    rates: dict[str, list[float]] = {name: [] for name in players}
    for seed in range(repeats):
        for name, (play, size) in players.items():
            started = time.perf_counter()
            share = play(size, seed)
            rates[name].append(size / (time.perf_counter() - started))
            if abs(share - exact) > 5 * (exact * (1 - exact) / size) ** 0.5:
                raise SystemExit(f"{name}: player 0 won {share:.4f} of the games, but should win {exact:.4f}")
    medians = {name: statistics.median(rates[name]) for name in players}
    return {
        **{
            name: {"games": size, "games_per_second": medians[name], "all_games_per_second": rates[name]}
            for name, (_, size) in players.items()
        },
        "ratio": medians["cpgames"] / medians["plain_loop"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="one small run, written only if --out is given")
    parser.add_argument("--out", type=Path, help="the file to write, in place of results/race_speed.json")
    arguments = parser.parse_args()
    repeats, games = (1, 100_000) if arguments.quick else (5, 2_000_000)
    variants = [(3, False, "unblock"), (3, True, "unblock"), (3, False, "optimal"), (3, True, "optimal")]

    analyses = []
    for variant in variants[1:2] if arguments.quick else variants:
        row = measure_analysis(*variant, repeats)
        analyses.append(row)
        label = f"{row['laps']} laps{', catch-up' * row['catch_up']}, {row['policy']}"
        print(f"analyse {label}: {row['seconds']:.2f} s, {row['peak_bytes'] / 2**20:.0f} MiB")
    simulation = measure_simulation(games, repeats)
    rate = simulation["cpgames"]["games_per_second"]
    print(f"simulate 1 lap: {rate:,.0f} games a second, {simulation['ratio']:.0f} times the plain loop")

    machine = {"system": platform.system(), "processor": platform.machine(), "cores": os.cpu_count()}
    versions = {"python": platform.python_version(), "cpgames": cpgames.__version__}
    versions |= {name: version(name) for name in ("numpy", "scipy")}
    content = {"format": FORMAT, "machine": machine, "versions": versions, "repeats": repeats}
    out = arguments.out or (None if arguments.quick else RESULTS)
    if out is not None:
        out.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps({**content, "analysis": analyses, "simulation": simulation}, indent=1)
        write_whole(out, text + "\n", overwrite=True)


if __name__ == "__main__":
    main()
