"""What a kind of student is, and the collection in which each kind is made once."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree import ElementTree

from cardwright.course.modules import modules_through
from cardwright.grading.sample_class import do_module
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.layout import Workspace


@dataclass(frozen=True)
class Kind:
    """In any text here, `{n}` stands for the student's number and `{student}` for their name."""

    workspace: Workspace

    # How it is handed in. With no form, the usual ones take turns.
    form: Callable | None = None
    file: str = "{student}"
    # The name in grades.csv, if it is not the number and the kind.
    student: str = ""
    # The lines under `[students.NAME]` in the policy.
    policy: str = ""
    # Rows of the export, as (id, name, login). The first get the grade, and the others must not.
    service: str = "canvas"
    rows: tuple = (("1{n}", "Student {n}", "{student}"),)
    other_rows: tuple = ()
    # The names in grades.csv of those who get this grade with no hand-in of their own.
    partners: tuple = ()

    # What should come of it.
    status: str = "graded"
    # Each test that fails, as (module, stage, name).
    failed: Set = frozenset()
    # An engine with a fault in its rules. Any other fails all unseen cases if it fails all tests,
    # and otherwise none.
    faulty_src: Path | None = None
    # Columns of grades.csv that do not follow from `failed`. Drops default to "not attempted".
    cells: dict = field(default_factory=dict)
    flags: Set = frozenset()
    misconception: str | None = None
    # The share of the points that lateness leaves.
    share: float = 1
    report_says: tuple = ()


class Kinds(dict):
    """Each Kind by its name. `plain` has done every module rightly, and opened no drop."""

    def __init__(self, scratch: Path, through: int):
        assert through >= 2, "a catch-up needs a module before it"
        self.scratch, self.through = scratch, through
        self.modules = modules_through(through)
        self.last = self.modules[-1]
        self.every_drop = {f"drop_{each.label}": each.drop.points for each in self.modules}
        self.last_drop = f"drop_{self.last.label}"
        self.plain = create_workspace(scratch / "plain")
        do_module(self.plain, through)
        passes = self._plain_pytest(self.plain)
        assert passes and all(passes.values())
        self.every_test = frozenset(passes)

    def copy(self, original, name):
        return Workspace(shutil.copytree(original.root, self.scratch / "kinds" / name))

    def add(self, name, original, **facts):
        """Gives the new kind's workspace, which is a copy to work on."""
        self[name] = Kind(self.copy(original, name), **facts)
        return self[name].workspace

    def expect(self, name, **facts):
        self[name] = replace(self[name], **facts)

    def tests_named(self, name):
        [test] = (each for each in self.every_test if each[2] == name)
        return {test}

    def failed_under_pytest(self, workspace):
        return {test for test, passed in self._plain_pytest(workspace).items() if not passed}

    def _plain_pytest(self, workspace):
        report = self.scratch / "report.xml"
        command = [sys.executable, "-m", "pytest", f"--junitxml={report}", "course"]
        subprocess.run(command, cwd=workspace.root, capture_output=True, timeout=300)
        passes = {}
        for case in ElementTree.parse(report).iter("testcase"):
            place = re.search(r"(\d\d)-.*\.(?:test_\d\d_|scenarios\.)(\d+)", case.get("classname"))
            passes[int(place[1]), int(place[2]), case.get("name")] = case.find("failure") is None
        report.unlink()
        # Every student of the kind would have a copy of these.
        for name in (".cardwright", ".pytest_cache"):
            shutil.rmtree(workspace.root / name, ignore_errors=True)
        return passes


def git(workspace, *arguments, **environment):
    identity = ["-c", "user.name=learner", "-c", "user.email=learner@example.com"]
    return subprocess.run(
        ["git", *identity, "-c", "commit.gpgsign=false", *arguments],
        cwd=workspace.root,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout.strip()


def commit(workspace, message, **environment):
    git(workspace, "add", "--all")
    git(workspace, "commit", "--allow-empty", "-m", message, **environment)


def write(workspace, path, text):
    (file := workspace.root / path).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="\n")
    return file
