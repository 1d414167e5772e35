"""Writing a class to disk with its policy and exports, and running `grade` on it."""

import csv
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import cycle, islice

from .accidents import add_accidents
from .engines import add_engines
from .forms import USUAL_FORMS
from .histories import add_histories
from .kinds import Kind, Kinds, write
from .people import add_people
from .term import POLICY, write_surprise_drop

# The services mark out of this, and have this grade already for each student.
OUT_OF, EARLIER_GRADE = 100, 1


def make_kinds(scratch, through):
    kinds = Kinds(scratch, through)
    for add in (add_accidents, add_engines, add_histories, add_people):
        add(kinds)
    return kinds


@dataclass(frozen=True)
class Student:
    number: str
    name: str
    kind: Kind

    def fill(self, text):
        return text.format(n=self.number, student=self.name)

    def rows(self, rows):
        return [tuple(map(self.fill, row)) for row in rows]


class Classroom:
    """A class under `folder`, in which the kinds take turns."""

    def __init__(self, kinds, folder, size):
        self.kinds, self.folder, self.hand_ins = kinds, folder, folder / "hand-ins"
        self.hand_ins.mkdir(parents=True)
        self.students = []
        for index, (name, kind) in enumerate(islice(cycle(kinds.items()), size)):
            number = f"{index:03d}"
            student = Student(number, kind.student.format(n=number) or f"{number}-{name}", kind)
            write(kind.workspace, "notes/name.md", student.name)
            form = kind.form or USUAL_FORMS[sum(divmod(index, len(kinds))) % len(USUAL_FORMS)]
            form(kind.workspace.root, self.hand_ins / student.fill(kind.file))
            self.students.append(student)
        write_surprise_drop(folder / "exam")
        self._write_policy()
        self._write_exports()

    def grade_command(self, out, jobs, paths=()):
        options = {
            "--through": self.kinds.through,
            "--out": out,
            "--jobs": jobs,
            "--config": self.folder / "term.toml",
            "--drops": self.folder / "exam",
            "--canvas": self.folder / "canvas.csv",
            "--moodle": self.folder / "moodle.csv",
        }
        words = [*(paths or [self.hand_ins]), *(w for option in options.items() for w in option)]
        return [sys.executable, "-m", "cardwright", "grade", *map(str, words)]

    def _write_policy(self):
        tables = [
            f'\n[students."{each.name}"]\n{each.fill(each.kind.policy)}\n'
            for each in self.students
            if each.kind.policy
        ]
        (self.folder / "term.toml").write_text(POLICY + "".join(tables), encoding="utf-8")

    def _write_exports(self):
        canvas, moodle = {}, {}
        for student in self.students:
            kind = student.kind
            for rows, group in ((kind.rows, student.name), (kind.other_rows, "Others")):
                for id, name, login in student.rows(rows):
                    if kind.service == "canvas":
                        canvas[id] = [name, id, login, "A", EARLIER_GRADE]
                    else:
                        moodle[id] = [f"Participant {id}", name, group, "", OUT_OF, "-", ""]
        self._write_csv(
            "canvas.csv",
            ["Student", "ID", "SIS Login ID", "Section", "Cardwright (8)"],
            ["    Points Possible", "", "", "", OUT_OF],
            *canvas.values(),
        )
        grade = ["Grade", "Maximum Grade", "Last modified (grade)", "Feedback comments"]
        self._write_csv(
            "moodle.csv", ["Identifier", "Full name", "Group", *grade], *moodle.values()
        )

    def _write_csv(self, name, *rows):
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def kill_part_way(command, out, students):
    """Kill the grader outright once it has saved that many results. Gives how many it had."""
    scratch = out.with_name("left-by-the-kill")
    scratch.mkdir(exist_ok=True)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, **quiet) as grader:
        while len(list(out.glob("results/*.json"))) < students:
            assert grader.poll() is None, "the grader ended before it could be killed"
            time.sleep(0.05)
        grader.kill()
    return len(list(out.glob("results/*.json")))
