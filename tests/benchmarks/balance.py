"""Measures what `balance` claims, on the reference.

    python tests/benchmarks/balance.py [ranking] [identical] [--seeds N] [--runs N]

`ranking` makes default runs on 30 cards, and times them against 5,000 games of `simulate`.
`identical` counts how often the interval of one of two identical cards holds zero.
Exits with 1 if a claim does not hold.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from cardwright.analysis.balance.design import Design
from cardwright.analysis.balance.estimating import estimate
from cardwright.analysis.balance.playing import Experiment, results_of
from cardwright.analysis.simulation.running import play_games
from cardwright.course.card_sets import base_card_files, read_course_cards
from cardwright.course.registry import default_game
from cardwright.play.engine_under_test import reference_subject, with_added

DECKS = Path(__file__).with_name("decks.json")
GAMES_OF_SIMULATE, GAMES_OF_TWINS = 5000, 200
# Copies of these stand between the two extremes.
ORDINARY = [
    *("Argent Squire", "Elven Archer", "Leper Gnome", "Abusive Sergeant", "Bloodfen Raptor"),
    *("River Crocolisk", "Loot Hoarder", "Knife Juggler", "Murloc Tidehunter", "Frostbolt"),
    *("Dire Wolf Alpha", "Wolfrider", "Harvest Golem", "Raid Leader", "Acolyte of Pain"),
    *("Jungle Panther", "Chillwind Yeti", "Sen'jin Shieldmasta", "Fireball", "Consecration"),
    *("Blessing of Kings", "Cult Master", "Gurubashi Berserker", "Azure Drake", "Sunwalker"),
    *("Boulderfist Ogre", "Stormwind Champion", "War Golem"),
]


def minion(name, cost, attack, health, **more):
    return {"name": name, "type": "minion", "cost": cost, "attack": attack, "health": health} | more


def timed(folder, *words):
    """A command's JSON, its seconds by the clock, and its CPU seconds with its workers'."""
    command = [sys.executable, "-m", "cardwright", *map(str, words), "--reference", "--json"]
    began, before = time.perf_counter(), os.times()
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return json.loads(done.stdout), time.perf_counter() - began, cpu


def ranking(seeds, library):
    by_name = {card["name"]: card for card in library}
    cards = [by_name[name] | {"name": f"My {name}", "class": "neutral"} for name in ORDINARY]
    cards += [minion("Monster", 1, 8, 8, keywords=["charge"]), minion("Dud", 7, 1, 1)]
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "set")).mkdir()
        for number, card in enumerate(cards):
            (folder / f"{number}.json").write_text(json.dumps(card), encoding="utf-8")
        runs = []
        for seed in range(seeds):
            if seed == seeds // 2:
                _, clock, cpu = timed(scratch, "simulate", DECKS, "--games", GAMES_OF_SIMULATE)
            runs.append(timed(scratch, "balance", folder, "--seed", seed, "--out", "page.html"))
            ranked = runs[-1][0]["cards"]
            ends = (f"{c['name']} {c['effect']:+.3f}" for c in (*ranked[:2], *ranked[-2:]))
            print(f"seed {seed}, {runs[-1][0]['games']} games: {', '.join(ends)}", flush=True)
    right = sum([r["cards"][at]["name"] for at in (0, -1)] == ["Monster", "Dud"] for r, *_ in runs)
    print(f"The 8/8 is first and the 1/1 is last on {right} of {seeds} seeds")
    own_clock, own_cpu = (median(run[at] for run in runs) for at in (1, 2))
    print(
        f"by the clock {own_clock:.1f} s against {clock:.1f} s: {own_clock / clock:.2f} (limit 1)"
    )
    print(f"CPU time {own_cpu:.1f} s against {cpu:.1f} s: {own_cpu / cpu:.2f}", flush=True)
    return right == seeds and own_clock <= clock


def identical(runs, library):
    twins = [minion(name, 3, 3, 4) for name in ("Castor", "Pollux")]
    subject = with_added(reference_subject(default_game()), twins)
    held = alarms = 0
    for seed in range(runs):
        design = Design(default_game(), twins, library, seed)
        plan = Experiment.of(design, subject, "greedy")
        found = estimate(design, results_of(design, play_games(plan, GAMES_OF_TWINS)), 0.08)
        held += all(card.low <= 0 <= card.high for card in found.cards)
        alarms += bool(found.outliers)
    print(f"Two identical cards show no effect in {held} of {runs} runs of {GAMES_OF_TWINS} games")
    print(f"One is called an outlier in {alarms}", flush=True)
    return abs(held / runs - 0.95) <= 2.5 * (0.95 * 0.05 / runs) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("claims", nargs="*", default=["ranking", "identical"])
    parser.add_argument("--seeds", type=int, default=5, help="of `ranking`")
    parser.add_argument("--runs", type=int, default=100, help="of `identical`")
    options = parser.parse_args()
    library = read_course_cards(base_card_files(default_game()))
    claims = {
        "ranking": lambda: ranking(options.seeds, library),
        "identical": lambda: identical(options.runs, library),
    }
    holds = [claims[name]() for name in options.claims]
    sys.exit(0 if all(holds) else 1)


if __name__ == "__main__":
    main()
