"""Checks the grader on a large generated class, and times it, all in one run.

    python tests/benchmarks/grading.py [--size 300] [--through 4] [--jobs 2]

Exits with 1 if a grade is wrong or a ratio is over its limit. The class repeats 30 kinds of
student, so the small class has the same mix as the large one only at a size of 300, 600 and so on.
Memory is read from /proc, so that part needs Linux.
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

from generated_class import Generator, grade_command, kill_part_way, read_grades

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


def measure(command):
    """Seconds, and the peak megabytes of the main process and of any one worker."""
    start, peaks = time.perf_counter(), (0, 0)
    with subprocess.Popen(command, **QUIET) as process:
        while process.poll() is None:
            peaks = tuple(map(max, peaks, peak_megabytes(process.pid)))
            time.sleep(0.05)
    return time.perf_counter() - start, *peaks


def seconds(command, folder=None):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, **QUIET)
    return time.perf_counter() - start


def against_pytest(generator, scratch, rounds=3):
    """Correct students who opened no drop, so that both sides run the very same tests."""
    for index in range(STUDENTS_TIMED):
        shutil.copytree(generator.plain.root, scratch / "timed" / f"student-{index}")
    samples = []
    for turn in range(rounds):
        bare = median(
            seconds([sys.executable, "-m", "pytest"], generator.plain.root) for _ in range(3)
        )
        alone, many = (
            seconds(grade_command(folder, generator.through, scratch / f"{name}-{turn}", jobs=1))
            for name, folder in (("alone", generator.plain.root), ("many", scratch / "timed"))
        )
        samples.append((bare, alone, many / STUDENTS_TIMED))
    assert len(read_grades(scratch / "many-0")) == STUDENTS_TIMED
    return map(median, zip(*samples, strict=True))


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
    large, small = options.size, max(options.size // 10, 1)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Bare pytest gets its usual caches.

    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary)
        generator = Generator(scratch / "generator", options.through)
        bare, alone, each = against_pytest(generator, scratch)
        good = [report("one job, a student / bare pytest", each, bare, "s", 2)]
        report("a class of one, with start-up / bare pytest", alone, bare, "s", None)

        def command(size, out):
            return grade_command(scratch / f"class-{size}", options.through, out, options.jobs)

        costs, mistakes = {}, []
        for size in (small, large):
            expected = generator.write_class(scratch / f"class-{size}", size)
            costs[size] = measure(command(size, scratch / f"out-{size}"))
            mistakes += generator.mistakes(expected, scratch / f"out-{size}")
        limits = (("time", "s", 11), ("main process", "MB", 1.25), ("worker", "MB", 1.25))
        for (name, unit, limit), *pair in zip(limits, costs[large], costs[small], strict=True):
            if all(pair):
                good.append(report(f"{large} students / {small}, {name}", *pair, unit, limit))
            else:
                print(f"{name}: memory cannot be measured on this system")
                good.append(False)

        resumed = scratch / "resumed"
        saved = kill_part_way(command(large, resumed), resumed, large // 2)
        subprocess.run(command(large, resumed), **QUIET)
        mistakes += generator.mistakes(expected, resumed)
        print(f"killed after {saved} of {large}, and resumed")
        print(*mistakes, f"{len(mistakes)} mistakes in all three classes' grades", sep="\n")
    sys.exit(0 if all(good) and not mistakes else 1)


if __name__ == "__main__":
    main()
