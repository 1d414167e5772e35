"""Times a learner's loop on this checkout and on release 0.1.0, side by side in one run.

    python tests/benchmarks/loop.py [--rounds N]

Both versions run the same engines, which the release handed out. Exits with 1 if a ratio is over
its limit. It needs this repository's history, and a machine with nothing else to do.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from cardwright.course.layout import ROOT

RELEASE = "11b4963"
SIMULATE = ["simulate", "course/decks/20-tricks.json", "--against-reference", "--games", "30"]
# (work, baseline, the most that the work may take as a multiple of the baseline)
LIMITS = [
    ("cold check", "release's check", 1 / 2),
    ("check again", "release's check", 1 / 20),
    ("hint again", "release's check", 1 / 20),
    ("status again", "release's check", 1 / 20),
    ("first failure at 20", "first failure at 02", 2),
    ("on a save at 20", "on a save at 02", 2),
    ("simulate, CPU", "release's simulate, CPU", 1 / 5),
]


class Version:
    def __init__(self, checkout, scratch):
        # Both get the bytecode caches that a learner has, kept out of the checkout.
        self.environment = os.environ | {
            "PYTHONPATH": str(checkout / "tools"),
            "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        }
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def start(self, folder, *words):
        command = [sys.executable, "-m", "cardwright", *map(str, words)]
        return subprocess.Popen(
            command, cwd=folder, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def run(self, folder, *words):
        """Wall and CPU seconds."""
        began, before = time.perf_counter(), sum(os.times()[2:4])
        process = self.start(folder, *words)
        output = process.communicate()[0]
        if process.returncode:
            sys.exit(f"{words} failed:\n{output}")
        return time.perf_counter() - began, sum(os.times()[2:4]) - before


def wait_for(process, text):
    if not any(text in line for line in process.stdout):
        sys.exit(f"{process.args} never said {text!r}.")


def first_failure(version, root, module):
    """Seconds until `check` names it, and until `check --watch` does after a save."""
    heading, began = f"(module {module:02d}, stage", time.perf_counter()
    with version.start(root, "check", "--fresh") as process:
        wait_for(process, heading)
        started = time.perf_counter() - began
        process.communicate()
    with version.start(root, "check", "--watch") as process:
        for _ in range(2):  # The first run came from saved results, and imported less.
            wait_for(process, "Watching")
            began = time.perf_counter()
            with (root / "src" / "harness.py").open("a", encoding="utf-8") as harness:
                harness.write("# Saved.\n")
            wait_for(process, heading)
            saved = time.perf_counter() - began
        process.send_signal(signal.SIGINT)
        process.communicate()
    return started, saved


def checked_out_release(scratch):
    (scratch / "release").mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=scratch / "release", check=True)
    return scratch / "release"


def measure(rounds, scratch):
    # A background job ignores Ctrl-C, and so would the `--watch` that is stopped with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    old, new = Version(checked_out_release(scratch), scratch), Version(ROOT, scratch)
    roots = {}
    for caught_up in (1, 19, 20, 24):
        old.run(scratch, "init", root := scratch / f"through-{caught_up}")
        old.run(root, "catch-up", caught_up)
        if caught_up in (1, 19):
            old.run(root, "start-module", caught_up + 1)
        roots[caught_up] = root
    for _ in range(1 + rounds):
        times = {"release's check": old.run(roots[24], "check")[0]}
        shutil.rmtree(roots[24] / ".cardwright", ignore_errors=True)
        times["cold check"] = new.run(roots[24], "check")[0]
        for command in ("check", "hint", "status"):
            times[f"{command} again"] = new.run(roots[24], command)[0]
        for module in (2, 20):
            names = f"first failure at {module:02d}", f"on a save at {module:02d}"
            times |= zip(names, first_failure(new, roots[module - 1], module), strict=True)
        times["release's simulate, CPU"] = old.run(roots[20], *SIMULATE)[1]
        times["simulate, CPU"] = new.run(roots[20], *SIMULATE)[1]
        yield times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        _, *rounds = measure(options.rounds, Path(scratch))  # The first fills the bytecode caches.
    print(f"The median of {len(rounds)} interleaved rounds, on {os.cpu_count()} cores")
    within_limits = True
    for name, baseline, limit in LIMITS:
        ratio = median(times[name] / times[baseline] for times in rounds)
        within_limits &= ratio <= limit
        work, base = (median(times[each] for times in rounds) for each in (name, baseline))
        print(
            f"{name:<20}{work:6.2f} s   {baseline:<24}{base:6.2f} s   {ratio:.3f} (limit {limit:g})"
        )
    return 0 if within_limits else 1


if __name__ == "__main__":
    sys.exit(main())
