"""What do the nine engines that pass every written test through module 12 lose on unseen cases?

    python tests/benchmarks/unseen/full_marks.py --seeds 10

On every seed, each must lose more than nothing and less than a tenth of the unseen points.
"""

import argparse
import sys
from tempfile import TemporaryDirectory

from planted import planted_in

from cardwright.analysis.unseen.exam import failures_in, make_exams
from cardwright.course.modules import find_module
from cardwright.engines.connection import connect

MODULES = range(1, 13)
LIMIT = 0.1


def share_lost(spec, exams):
    lost = worth = 0
    with connect(spec) as engine:
        for exam in exams:
            points = sum(stage.points for stage in find_module(exam.module).stages)
            failed = {trial.cell for trial, _ in failures_in(engine, exam)}
            lost, worth = lost + points * len(failed) / len(exam.cells), worth + points
    return lost / worth


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        specs = {bug.name: bug.write(scratch) for bug in planted_in("full-marks")}
        losses = {name: [] for name in specs}
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            exams = list(make_exams(seed, MODULES))
            for name, spec in specs.items():
                losses[name].append(share_lost(spec, exams))
    for name, shares in losses.items():
        caught = sum(share > 0 for share in shares)
        span = f"{min(shares):.2%} to {max(shares):.2%}"
        print(f"{name:<32} caught {caught} of {len(shares)}, loses {span}")
    return 0 if all(0 < share < LIMIT for shares in losses.values() for share in shares) else 1


if __name__ == "__main__":
    sys.exit(main())
