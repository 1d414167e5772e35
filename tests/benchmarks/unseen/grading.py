"""Times grading through module 12, with every drop and the unseen cases, against release 0.1.0.

    python tests/benchmarks/unseen/grading.py [--rounds N]

The release grades the same tests and drops, and has no unseen cases. Each version grades a correct
student of its own making, in the sandbox, with `--jobs 1`. Exits with 1 if a ratio is over 1. It
needs this repository's history, and a machine with nothing else to do.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from loop import Version, checked_out_release

from cardwright.course.layout import ROOT

THROUGH = 12
BUILD = f"""
import pathlib, sys
from cardwright.grading.sample_class import create_workspace, work_through
work_through(create_workspace(pathlib.Path(sys.argv[1])), range(1, {THROUGH + 1}))
"""
ALONE, FURTHER = "a class of one, which makes the cases", "each further student"


def seconds(version, hand_in, out):
    options = "--through", THROUGH, "--jobs", 1, "--sandbox", "--out", out
    wall, _ = version.run(out.parent, "grade", hand_in, *options)
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        assert all(row["score"] == row["max_score"] for row in csv.DictReader(file))
    return wall


def measure(rounds, scratch):
    """For each round, each version's seconds for a first student, and for a second one later."""
    versions = {
        "old": Version(checked_out_release(scratch), scratch),
        "new": Version(ROOT, scratch),
    }
    for name, version in versions.items():
        first = scratch / name / "first"
        subprocess.run([sys.executable, "-c", BUILD, first], env=version.environment, check=True)
        shutil.copytree(first, first.with_name("second"))
        # This fills the bytecode caches.
        version.run(scratch, "grade", first, "--through", THROUGH, "--out", first.with_name("warm"))
    for turn in range(rounds):
        yield {
            (what, name): seconds(version, scratch / name / student, scratch / name / f"out-{turn}")
            for what, student in ((ALONE, "first"), (FURTHER, "second"))
            for name, version in versions.items()
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    with TemporaryDirectory() as scratch:
        rounds = list(measure(parser.parse_args().rounds, Path(scratch)))
    print(f"The median of {len(rounds)} interleaved rounds, on {os.cpu_count()} cores")
    ratios = []
    for what in (ALONE, FURTHER):
        ratios.append(median(each[what, "new"] / each[what, "old"] for each in rounds))
        new, old = (median(each[what, name] for each in rounds) for name in ("new", "old"))
        print(f"{what:<40}{new:6.2f} s   release {old:6.2f} s   {ratios[-1]:.2f} (limit 1)")
    return 0 if max(ratios) <= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
