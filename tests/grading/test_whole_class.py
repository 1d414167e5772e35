"""A class with every kind of student, graded by the real command."""

import hashlib
import re
import subprocess

import pytest

from .generated_class.checking import expected_cells, mistakes
from .generated_class.classroom import Classroom, kill_part_way, make_kinds

pytestmark = pytest.mark.proof

THROUGH = 2


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {f.relative_to(folder): hashlib.sha256(f.read_bytes()).digest() for f in files}


def run(command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=1200)
    assert done.returncode == 3, done.stderr  # Some are held, and some refused.
    return done.stdout


# One test, so that the class is built and graded once however the suite is spread over processes.
def test_every_kind_of_student_is_graded_rightly_after_a_kill_and_a_regrade(tmp_path, sandbox):
    kinds = make_kinds(tmp_path / "scratch", THROUGH)
    classroom, out = Classroom(kinds, tmp_path / "class", len(kinds)), tmp_path / "resumed"
    before = contents(classroom.hand_ins)

    command = classroom.grade_command(out, jobs=2)
    saved = kill_part_way(command, out, len(kinds) // 2)
    assert saved < len(kinds)
    assert not (out / "grades.csv").exists()
    said = run(command)
    assert mistakes(classroom, out) == []
    # A student with no score is tried again, whether or not that was saved.
    refused = sum(kind.status == "refused" for kind in kinds.values())
    assert saved - refused <= int(re.search(r"\((\d+) unchanged since", said)[1]) <= saved
    scores = {s.number: expected_cells(kinds, s.kind, out)["score"] for s in classroom.students}
    zeros = [number for number, score in scores.items() if score == 0]
    lowered = re.findall(r"lower the grade of Student (\d+) from 1 to 0", said)
    assert lowered == [n for n in zeros if classroom.students[int(n)].kind.status == "graded"] != []

    # Grading some afresh, one at a time, changes no output and keeps the rest of the class.
    feedback, grades = contents(out / "feedback"), (out / "grades.csv").read_bytes()
    again = [each.name for each in classroom.students[7::12] if each.kind.file == "{student}"]
    for name in again:
        (out / "results" / f"{name}.json").unlink()
    paths = [path for path in classroom.hand_ins.iterdir() if path.stem in again]
    run(classroom.grade_command(out, jobs=1, paths=paths))
    assert (out / "grades.csv").read_bytes() == grades
    assert contents(out / "feedback") == feedback
    assert contents(classroom.hand_ins) == before
    assert not list(tmp_path.rglob("out"))  # One hand-in has an entry that escapes to there.
