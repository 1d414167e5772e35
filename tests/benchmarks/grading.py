"""Checks the grader on a large generated class, and times it, all in one run.

    python tests/benchmarks/grading.py [--size 300] [--through 4] [--jobs 2]

Exits with 1 if a grade is wrong or a ratio is over its limit. The small class has each of the 60
kinds of student once, so the large one has the same mix only at a multiple of that. CPU time is
the grader's own: the system does not report that of sandboxed engines. It needs Linux.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "grading"))

from generated_class.checking import mistakes, read_grades
from generated_class.classroom import Classroom, kill_part_way, make_kinds

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
STUDENTS_TIMED = 10


def peak_megabytes(pid):
    """The high-water mark of a process, and the highest among its children. Engines are deeper."""

    def peak(process):
        status = Path(f"/proc/{process}/status").read_text(encoding="utf-8")
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    with suppress(OSError, TypeError):
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text(encoding="utf-8").split()
        return peak(pid), max(map(peak, children), default=0)
    return 0, 0


def children_cpu():
    return os.times().children_user + os.times().children_system


def measure(command):
    """CPU seconds, seconds by the clock, and peak megabytes of the main process and of a worker."""
    start, cpu, peaks = time.perf_counter(), children_cpu(), (0, 0)
    with subprocess.Popen(command, **QUIET) as process:
        while process.poll() is None:
            peaks = tuple(map(max, peaks, peak_megabytes(process.pid)))
            time.sleep(0.05)
    return children_cpu() - cpu, time.perf_counter() - start, *peaks


def seconds(command, folder=None):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, **QUIET)
    return time.perf_counter() - start


def against_pytest(kinds, scratch, rounds=3):
    """Correct students who opened no drop, so that both sides run the very same tests."""

    def grade(folder, out):
        options = "--through", kinds.through, "--out", scratch / out, "--jobs", 1
        return seconds([sys.executable, "-m", "cardwright", "grade", folder, *map(str, options)])

    for index in range(STUDENTS_TIMED):
        shutil.copytree(kinds.plain.root, scratch / "timed" / f"student-{index}")
    own = shutil.copytree(kinds.plain.root, scratch / "own")
    samples = []
    for turn in range(rounds):
        bare = median(seconds([sys.executable, "-m", "pytest"], own) for _ in range(3))
        alone, many = grade(own, f"alone-{turn}"), grade(scratch / "timed", f"many-{turn}")
        samples.append((bare, alone, many / STUDENTS_TIMED))
    assert len(read_grades(scratch / "many-0")) == STUDENTS_TIMED
    return map(median, zip(*samples, strict=True))


def is_right(name, classroom, out):
    found = mistakes(classroom, out)
    load = f"load average {os.getloadavg()[1]:.1f}"
    print(*found, f"{len(found)} mistakes in {name} ({load})", sep="\n", flush=True)
    return not found


def report(name, measured, baseline, unit, limit):
    ratio = measured / baseline
    verdict = "no limit" if limit is None else f"limit {limit:g}x"
    over = limit is not None and ratio > limit
    print(
        f"{name:<44}{measured:8.2f} / {baseline:6.2f} {unit:<2} = {ratio:5.2f}x  ({verdict})"
        + ("  OVER" if over else ""),
        flush=True,
    )
    return not over


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--through", type=int, default=4)
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 4))
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Bare pytest gets its usual caches.

    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary)
        kinds = make_kinds(scratch / "kinds", options.through)
        large, small, costs, good = options.size, len(kinds), [], []
        for name, size in (("small", small), ("large", large)):
            classroom, out = Classroom(kinds, scratch / name, size), scratch / f"out-{name}"
            costs.append(measure(classroom.grade_command(out, options.jobs)))
            if not is_right(f"the class of {size}", classroom, out):
                sys.exit(1)
        limits = (
            ("CPU time", "s", round(1.1 * large / small, 2)),
            ("time by the clock", "s", None),
            ("main process", "MB", 1.25),
            ("worker", "MB", 1.25),
        )
        for (name, unit, limit), *pair in zip(limits, *reversed(costs), strict=True):
            good.append(report(f"{large} students / {small}, {name}", *pair, unit, limit))

        command = classroom.grade_command(resumed := scratch / "resumed", options.jobs)
        saved = kill_part_way(command, resumed, large // 2)
        subprocess.run(command, **QUIET)
        good.append(is_right(f"that class, killed after {saved} and resumed", classroom, resumed))

        bare, alone, each = against_pytest(kinds, scratch)
        good.append(report("one job, a student / bare pytest", each, bare, "s", 2))
        report("a class of one, with start-up / bare pytest", alone, bare, "s", None)
    sys.exit(0 if all(good) else 1)


if __name__ == "__main__":
    main()
