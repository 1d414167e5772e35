"""Times the learner's commands against their baselines, side by side in one run.

    python tests/benchmarks/commands.py [--module NN] [--rounds N]

Exits with 1 if a ratio is over its limit.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from cardwright.course.modules import all_modules, find_module

# (command, baseline, the most that the command may take as a multiple of the baseline)
LIMITS = [
    ("check", "pytest", 1.5),
    ("--help", "import click", 2.0),
    ("expansion-check", "check", 3.0),
]


def script(name):
    return str(Path(sysconfig.get_path("scripts")) / name)


def seconds(command, folder, environment):
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    elapsed = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return elapsed


def measure(module, rounds, scratch):
    # Both sides get the bytecode caches that a learner has, kept out of the checkout.
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    cardwright, workspace = script("cardwright"), scratch / "workspace"
    seconds([cardwright, "init", str(workspace)], scratch, environment)
    seconds([cardwright, "catch-up", module.label], workspace, environment)
    seconds([cardwright, "drop", module.label, "--answer"], workspace, environment)
    commands = {
        # The same tests as `check`, and none of the plugins that only a developer has.
        "pytest": [script("pytest"), "-q", "-pno:xdist", "--ignore-glob=*/expansion/*", "course"],
        "check": [cardwright, "check", "--fresh"],
        "expansion-check": [cardwright, "expansion-check"],
        "import click": [sys.executable, "-c", "import click"],
        "--help": [cardwright, "--help"],
    }
    times = {name: [] for name in commands}
    for _ in range(1 + rounds):
        for name, command in commands.items():
            times[name].append(seconds(command, workspace, environment))
    return {name: each[1:] for name, each in times.items()}  # The first round fills the caches.


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--module", default=all_modules()[-1].label, help="default: the last")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    module = find_module(options.module)
    with TemporaryDirectory() as scratch:
        times = measure(module, options.rounds, Path(scratch))
    print(f"Modules 01-{module.label}, median of {options.rounds} interleaved rounds")
    within_limits = True
    for name, baseline, limit in LIMITS:
        ratio = median(a / b for a, b in zip(times[name], times[baseline], strict=True))
        within_limits &= ratio <= limit
        print(
            f"{name:<16}{median(times[name]):6.3f} s   {baseline:<13}"
            f"{median(times[baseline]):6.3f} s   {ratio:.2f}x (limit {limit}x)"
        )
    return 0 if within_limits else 1


if __name__ == "__main__":
    sys.exit(main())
