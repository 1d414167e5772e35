"""Times `fuzz 12` against release 0.1.0's `check 12`, and ten times its games against once.

    python tests/benchmarks/unseen/fuzzing.py [--rounds N]

Both versions run the same engine, which the release handed out. The games are timed alone, in one
process, since a run's cases would flatter the ratio. Exits with 1 if a ratio is over its limit. It
needs this repository's history, Linux or macOS, and a machine with nothing else to do.
"""

import argparse
import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from loop import Version, checked_out_release

from cardwright.analysis.unseen.batches import orders_for_games
from cardwright.analysis.unseen.fuzzing import try_orders
from cardwright.course.layout import ROOT
from cardwright.engines.launch import engine_spec

THROUGH, GAMES = 12, 100
# (work, baseline, the most that the work may take as a multiple of the baseline)
LIMITS = [
    ("fuzz", "release's check", 4),
    ("fuzz, CPU", "release's check, CPU", None),
    ("ten times the games", "the games", 11),
    ("MB with ten times the games", "MB", 1.1),
]


def fuzz(version, root, seed, *options):
    """Wall seconds, CPU seconds, and the megabytes of its largest process."""
    began = time.perf_counter()
    with version.start(root, "fuzz", THROUGH, "--seed", seed, *options) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"fuzz failed:\n{output}")
    megabytes = usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def seconds_for_games(root, seed, games):
    began, orders = time.perf_counter(), orders_for_games(seed, [THROUGH], games)
    assert not any(tally.failures for _, tally in try_orders(engine_spec(root), orders, jobs=1))
    return time.perf_counter() - began


def measure(rounds, scratch):
    old, new = Version(checked_out_release(scratch), scratch), Version(ROOT, scratch)
    old.run(scratch, "init", root := scratch / "workspace")
    old.run(root, "catch-up", THROUGH)
    # These fill the bytecode caches.
    old.run(root, "check", THROUGH)
    new.run(root, "fuzz", 4, "--games", 1)
    for seed in range(1, rounds + 1):
        check, check_cpu = old.run(root, "check", THROUGH)
        once, cpu, memory = fuzz(new, root, seed)
        more_memory = fuzz(new, root, seed, "--games", 10 * GAMES)[2]
        yield {
            "release's check": check,
            "release's check, CPU": check_cpu,
            "fuzz": once,
            "fuzz, CPU": cpu,
            "the games": seconds_for_games(root, seed, GAMES),
            "ten times the games": seconds_for_games(root, seed, 10 * GAMES),
            "MB": memory,
            "MB with ten times the games": more_memory,
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    with TemporaryDirectory() as scratch:
        rounds = list(measure(parser.parse_args().rounds, Path(scratch)))
    print(f"The median of {len(rounds)} interleaved rounds, on {os.cpu_count()} cores")
    met = True
    for work, baseline, limit in LIMITS:
        ratio = median(each[work] / each[baseline] for each in rounds)
        new, old = (median(each[name] for each in rounds) for name in (work, baseline))
        print(f"{work:<30}{new:7.2f}   {baseline:<22}{old:7.2f}   {ratio:.2f} (limit {limit})")
        met &= limit is None or ratio <= limit
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
