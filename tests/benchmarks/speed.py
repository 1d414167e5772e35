"""How fast is the reference? Every figure is a ratio to a yardstick timed in the same process.

    python tests/benchmarks/speed.py

A yardstick is the CPU time of `sum(i*i for i in range(10**6))`. Exits with 1 if a limit is missed.
Memory is read from /proc, so that part needs Linux.
"""

import itertools
import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from cardwright.analysis.simulation.running import Plan, Runner
from cardwright.course.layout import SOLUTION
from cardwright.course.registry import default_game
from cardwright.course.schema import whole_schema
from cardwright.engines.direct_reference import DirectReference
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.match import Match

ROUNDS, GAMES = 7, 30

# In a process of its own, so that importing the engine is counted and the tools' memory is not.
COLD_START = """
import json, sys, time
cards, schema, setup = json.load(sys.stdin)
start = time.process_time()
sum(i * i for i in range(10**6))
began = time.process_time()
import harness
harness.new_game(harness.load_cards(cards, schema), setup)
loaded = time.process_time()
sum(i * i for i in range(10**6))
yardstick = (began - start + time.process_time() - loaded) / 2
print((loaded - began) / yardstick, open("/proc/self/status").read())
"""


SCHEMA = whole_schema(default_game())


def cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def yardstick():
    return cpu_seconds(lambda: sum(i * i for i in range(10**6)))


def games_per_yardstick(*plans):
    runners, rates = [Runner(plan) for plan in plans], [[] for _ in plans]
    for _, (runner, rate) in itertools.product(range(ROUNDS), zip(runners, rates, strict=True)):
        # A shared machine changes speed from second to second, so the two are timed in turns.
        seconds, yardsticks = 0.0, []
        for number in range(1, GAMES + 1):
            seconds += runner.play(number).cpu_seconds
            if number % 5 == 0:
                yardsticks.append(yardstick())
        rate.append(GAMES * mean(yardsticks) / seconds)
    for runner in runners:
        with closing(runner):
            assert runner.play(1).capture is None, "a game ended in an error"
    return map(median, rates)


def copy_in_yardsticks(engine, cards, start):
    match = Match.start(engine, engine.load_cards(cards, SCHEMA), start)
    for action in itertools.islice(moves(match, [default_bot] * 2, 1, mulligan=True), 45):
        match.act(action)
    assert match.view()["winner"] is None

    def copy_a_thousand():
        for _ in range(1000):
            engine.copy(match.handle)

    return median(cpu_seconds(copy_a_thousand) / 1000 / yardstick() for _ in range(ROUNDS))


def cold_start(cards, start):
    given = json.dumps([cards, SCHEMA, start.setup])
    command, src = [sys.executable, "-c", COLD_START], SOLUTION / "src"
    with TemporaryDirectory() as bytecode:
        # As an installed package starts: the first run compiles, and is not counted.
        env = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        run_once = partial(subprocess.check_output, command, cwd=src, env=env, text=True)
        _, *runs = [run_once(input=given) for _ in range(10)]
    megabytes = max(int(re.search(r"VmHWM:\s*(\d+)", run)[1]) for run in runs) / 1024
    return median(float(run.split()[0]) for run in runs), megabytes


def with_other_numbers(phrase, more):
    """The engine checks a repeated phrase only once, so exact copies would flatter it."""
    if isinstance(phrase, list):
        return [with_other_numbers(part, more) for part in phrase]
    if isinstance(phrase, dict):
        return {
            key: part + more
            if key in ("amount", "attack", "health") and isinstance(part, int) and part > 0
            else with_other_numbers(part, more)
            for key, part in phrase.items()
        }
    return phrase


def report(name, figure, limit, at_most=True):
    good = figure <= limit if at_most else figure >= limit
    bound = f"at {'most' if at_most else 'least'} {limit:g}"
    print(f"{name:<52}{figure:9.4g}  ({bound}){'' if good else '  MISSED'}", flush=True)
    return good


def main():
    subject, engine = reference_subject(default_game()), DirectReference()
    cards = subject.cards
    decks = decks_of(default_game()).read(Path(__file__).with_name("decks.json"), cards)
    start = decks_of(default_game()).opening(decks, cards, subject.level, seed=1)
    more = cards + [
        with_other_numbers(card, 30 * n) | {"name": card["name"] + "X" * n}
        for n in range(1, 10)
        for card in cards
    ]
    speed, speed_among_more = games_per_yardstick(
        Plan(subject, decks, seed=1), Plan(replace(subject, cards=more), decks, seed=1)
    )
    loading, megabytes = cold_start(cards, start)

    def load(cards):
        return cpu_seconds(lambda: engine.load_cards(cards, SCHEMA))

    growth = median(load(more) / load(cards) for _ in range(ROUNDS))

    results = [
        report("games in a yardstick", speed, 3.5, at_most=False),
        report(
            "copying a mid-game state, yardsticks", copy_in_yardsticks(engine, cards, start), 0.002
        ),
        report(f"importing, loading {len(cards)} files, starting, yardsticks", loading, 8),
        report("the same, MB", megabytes, 60),
        report("loading ten times the cards, times as long", growth, 11),
        report("a game among ten times the cards, times as long", speed / speed_among_more, 1.1),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
