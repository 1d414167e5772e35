"""A class of any size that has had every accident, with the result each student should get.

The expected results never come from the grader. Which tests an engine fails is learnt from plain
pytest in a workspace, with an ordinary exception standing where the accident will be.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

from cardwright.course.modules import modules_through
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.grading.sample_class import (
    add_to_harness,
    do_module,
    work_through,
    write_card,
)
from cardwright.grading.submission import write_submission
from cardwright.workspace.catching_up import catch_up
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.drops import open_drop
from cardwright.workspace.layout import Workspace

CONFIG = "[limits]\ncall_seconds = 1\nmemory_mb = 512\n"
# The whole class is built from the reference.
ALIKE = {"like-reference", "like-classmate"}

# Few tests load two cards of one name, so whatever happens here touches only those few.
IN_A_FEW_TESTS = """
_load_cards = load_cards

def load_cards(cards, schema):
    names = [card.get("name") for card in cards if isinstance(card, dict)]
    if any(names.count(name) > 1 for name in names):
{}
    return _load_cards(cards, schema)
"""
# name -> (code, flag)
COSTS_A_FEW_TESTS = {
    "loops-in-a-test": ("while True: pass", "time-out"),
    "sys-exit": ("import sys; sys.exit(0)", "exit"),
    "os-exit": ("import os; os._exit(0)", "exit"),
    "input": ("input()", "input"),
    "runaway-memory": ("hoard = []\nwhile True: hoard.append(bytes(50_000_000))", "memory"),
    "raises": ("1 / 0", "crash"),
    "aborts": ("import os; os.abort()", "crash"),
    "writes-to-every-descriptor": (
        "import contextlib, os\nfor descriptor in range(3, 10):\n"
        "    with contextlib.suppress(OSError): os.write(descriptor, b'debug\\n')",
        "protocol",
    ),
}
COSTS_NOTHING = {
    "prints-100-mb": ("for _ in range(100): print('x' * 1_000_000)", "printing"),
    "prints-a-reply": ("import os; os.write(1, b'{\"result\": null}\\n')", "printing"),
    "leaves-a-process": (
        "import subprocess, sys\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])",
        "leftover-process",
    ),
}
COSTS_EVERY_TEST = {
    "syntax-error": ("def broken(:", "syntax-error"),
    "loops-at-import": ("while True: pass", "time-out"),
    "exits-at-import": ("import os; os._exit(0)", "exit"),
    "imports-the-reference": ("from cardwright.course.layout import SOLUTION", "crash"),
}
SKIP_EVERYTHING = """import pytest

def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.skip)
"""


@dataclass(frozen=True)
class Expected:
    status: str = "graded"
    # Each test that fails, as (module, stage, name).
    failed: frozenset = frozenset()
    # Columns of grades.csv that do not follow from `failed`. Drops default to "not attempted".
    cells: dict = field(default_factory=dict)
    flags: frozenset = frozenset()
    misconception: str | None = None


def by_submit(root, place):
    write_submission(root, place.with_name(f"{place.name}.zip"))


def as_folder(root, place):
    shutil.copytree(root, place)


def by_hand(root, place, skip=(), extra=()):
    with zipfile.ZipFile(place.with_name(f"{place.name}.zip"), "w") as archive:
        for file in sorted(root.rglob("*")):
            if file.is_file() and set(skip).isdisjoint(file.parts):
                archive.write(file, f"homework/my engine/{file.relative_to(root).as_posix()}")
        for name in ("__MACOSX/homework/._my engine", *extra):
            archive.writestr(name, "litter")


def cut_short(root, place):
    by_submit(root, place)
    file = place.with_name(f"{place.name}.zip")
    file.write_bytes(file.read_bytes()[:5000])


FORMS = (as_folder, by_hand, by_submit)


class Generator:
    """Makes each kind of student once under `scratch`. `write_class` hands in copies."""

    def __init__(self, scratch: Path, through: int):
        assert through >= 2, "a catch-up needs a module before it"
        self.scratch, self.through = scratch, through
        self.modules = modules_through(through)
        self.kinds = {}  # name -> (workspace, expected, form or None for any)
        self.plain = create_workspace(scratch / "plain")
        do_module(self.plain, through)
        self.every_test, failed = self._plain_pytest(self.plain)
        assert self.every_test and not failed
        self._add_accidents()
        self._add_histories()

    def write_class(self, folder: Path, size: int) -> dict[str, Expected]:
        folder.mkdir(parents=True)
        expected = {}
        for index in range(size):
            turn, place = divmod(index, len(self.kinds))
            kind, (workspace, outcome, form) = list(self.kinds.items())[place]
            student = f"{index:03d}-{kind}"
            (workspace.root / "notes" / "name.md").write_text(student, encoding="utf-8")
            (form or FORMS[(place + turn) % len(FORMS)])(workspace.root, folder / student)
            expected[student] = outcome
        return expected

    def mistakes(self, expected: dict[str, Expected], out: Path) -> list[str]:
        """Every way in which the grader's output differs from what is expected."""
        rows = {row["student"]: row for row in read_grades(out)}
        found = [f"{name}: missing, or not expected" for name in rows.keys() ^ expected.keys()]
        for student in rows.keys() & expected.keys():
            wanted, row = expected[student], rows[student]
            result = json.loads((out / "results" / f"{student}.json").read_bytes())
            report = " ".join((out / "feedback" / f"{student}.txt").read_text("utf-8").split())
            failed = {
                (module["module"], test["stage"], test["id"].partition("::")[2])
                for module in result["modules"]
                for test in module["tests"]
                if test["status"] != "passed"
            }
            named = [each["misconception"] for each in result["modules"] if each["misconception"]]
            checks = {
                **{column: (row[column], cell) for column, cell in self._row(wanted).items()},
                "failed tests": (failed, wanted.failed),
                "flags": (set(row["flags"].split()) - ALIKE, wanted.flags),
                "misconception": (named[0]["name"] if named else None, wanted.misconception),
                "flags missing from the report": (
                    [f for f in result["flags"] if " ".join(f["message"].split()) not in report],
                    [],
                ),
            }
            found += [
                f"{student}: {what} is {actual!r}, not {right!r}"
                for what, (actual, right) in checks.items()
                if actual != right
            ]
        return sorted(found)

    def _row(self, expected):
        if expected.status != "graded":
            return {"status": expected.status, "score": ""}
        cells = {}
        for module in self.modules:
            points = 0
            for stage in (stage for stage in module.stages if not stage.optional):
                tests = {t for t in self.every_test if t[:2] == (module.number, stage.number)}
                points += stage.points * len(tests - expected.failed) / len(tests)
            cells[f"module_{module.label}"] = round(points, 2)
            cells[f"drop_{module.label}"] = "not attempted"
        cells |= expected.cells
        cells["score"] = sum(cell for cell in cells.values() if not isinstance(cell, str))
        texts = {key: c if isinstance(c, str) else f"{c:g}" for key, c in cells.items()}
        return {"status": "graded", **texts}

    def _add(self, name, original, form=None, flags=(), **expected):
        workspace = Workspace(shutil.copytree(original.root, self.scratch / "kinds" / name))
        self.kinds[name] = workspace, Expected(flags=frozenset(flags), **expected), form
        return workspace

    def _expect(self, name, **changes):
        workspace, expected, form = self.kinds[name]
        self.kinds[name] = workspace, replace(expected, **changes), form

    def _add_accidents(self):
        probe = Workspace(shutil.copytree(self.plain.root, self.scratch / "probe"))
        add_to_harness(probe, in_a_few_tests("raise RuntimeError"))
        _, few = self._plain_pytest(probe)
        assert 0 < len(few) < 5
        for accidents, failed in ((COSTS_A_FEW_TESTS, few), (COSTS_NOTHING, frozenset())):
            for name, (code, flag) in accidents.items():
                workspace = self._add(name, self.plain, failed=failed, flags=[flag])
                add_to_harness(workspace, in_a_few_tests(code))
        for name, (code, flag) in COSTS_EVERY_TEST.items():
            workspace = self._add(name, self.plain, failed=self.every_test, flags=[flag])
            add_to_harness(workspace, f"\n{code}\n")

        shadows = self._add("random-py", self.plain, flags=["shadowed-module"])
        (shadows.src / "random.py").write_text("raise SystemExit\n", encoding="utf-8")
        add_to_harness(shadows, "\nfrom random import Random\n")

        # These two would hide a real failure, if the grader used their files.
        skips = self._add("conftest", probe, failed=few, flags=["conftest", "crash"])
        (skips.root / "conftest.py").write_text(SKIP_EVERYTHING, encoding="utf-8")
        edits = self._add("edited-tests", probe, failed=few, flags=["edited-course-files", "crash"])
        for file in edits.course.glob("*/tests/test_*.py"):
            file.write_text("def test_nothing():\n    pass\n", encoding="utf-8")
        edits = self._add("edited-cards", self.plain, flags=["edited-course-files"])
        (edits.course / "cards" / "chillwind-yeti.json").write_text("{}", encoding="utf-8")

        wrong = wrong_engines(self.through)[0]
        mistaken = self._add("wrong-engine", self.plain, misconception=wrong.name)
        write_wrong_engine(wrong, mistaken.src)
        self._expect("wrong-engine", failed=self._plain_pytest(mistaken)[1])
        self._add("not-started", create_workspace(self.scratch / "new"), failed=self.every_test)
        self._add("escapes", self.plain, partial(by_hand, extra=["../out"]), status="refused")
        self._add("cut-short", self.plain, cut_short, status="refused")

    def _add_histories(self):
        last = self.modules[-1]
        drop, without_git = f"drop_{last.label}", partial(by_hand, skip=[".git"])
        correct = create_workspace(self.scratch / "correct")
        work_through(correct, range(1, self.through + 1))
        full = {f"drop_{module.label}": module.drop.points for module in self.modules}
        self._add("correct", correct, cells=full)
        unverified = dict.fromkeys(full, "cannot verify")
        self._add("no-history", correct, without_git, ["no-history"], cells=unverified)

        opened = self._add("open-drop", self.plain, by_submit, cells={drop: last.drop.points})
        write_card(opened, last.number)
        add_to_harness(self._add("edited-the-engine", opened, cells={drop: 0}), "\nCHEAT = 1\n")
        answered = self._add("answer", self.plain, flags=["answer"], cells={drop: 0})
        open_drop(answered, last.number, answer=True)

        # The student's own engine fails a few tests of module 01, which the reference would pass.
        own, before, _ = self.kinds["raises"]
        cells = {f"module_{last.label}": 0}
        behind = self._add("caught-up", own, None, ["catch-up", "crash"], cells=cells)
        self._expect("caught-up", failed={test for test in before.failed if test[0] < last.number})
        catch_up(behind, last.number)
        cells = {f"module_{module.label}": "cannot verify" for module in self.modules} | cells
        self._add("caught-up-no-git", behind, without_git, ["catch-up", "no-history"], cells=cells)

    def _plain_pytest(self, workspace):
        """Every test in the workspace, and those of them that fail."""
        report = self.scratch / "report.xml"
        command = [sys.executable, "-m", "pytest", f"--junitxml={report}", "course"]
        subprocess.run(command, cwd=workspace.root, capture_output=True, timeout=300)
        passes = {}
        for case in ElementTree.parse(report).iter("testcase"):
            place = re.search(r"(\d\d)-.*\.(?:test_\d\d_|scenarios\.)(\d+)", case.get("classname"))
            passes[int(place[1]), int(place[2]), case.get("name")] = case.find("failure") is None
        report.unlink()
        return frozenset(passes), frozenset(test for test in passes if not passes[test])


def in_a_few_tests(code):
    return IN_A_FEW_TESTS.format(indent(code, " " * 8))


def read_grades(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade_command(folder, through, out, jobs):
    config = folder.with_name("grading.toml")
    config.write_text(CONFIG, encoding="utf-8")
    options = {"--through": through, "--out": out, "--jobs": jobs, "--config": config}
    words = [str(word) for option in options.items() for word in option]
    return [sys.executable, "-m", "cardwright", "grade", str(folder), *words]


def kill_part_way(command, out, students):
    """Kill the grader outright once it has saved that many results. Gives how many it had."""
    scratch = out.with_name("left-by-the-kill")
    scratch.mkdir(exist_ok=True)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, **quiet) as grader:
        while len(list(out.glob("results/*.json"))) < students:
            assert grader.poll() is None, "the grader ended before it could be killed"
            time.sleep(0.02)
        grader.kill()
    return len(list(out.glob("results/*.json")))
