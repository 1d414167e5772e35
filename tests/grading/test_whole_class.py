"""A class that has had every accident, graded by the real command."""

import hashlib
import subprocess

from .generated_class import Generator, grade_command, kill_part_way

THROUGH = 2


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {f.relative_to(folder): hashlib.sha256(f.read_bytes()).digest() for f in files}


# One test, so that the class is built and graded once however the suite is spread over processes.
def test_every_accident_is_graded_rightly_after_a_kill_and_at_any_number_of_jobs(tmp_path):
    generator = Generator(tmp_path / "scratch", THROUGH)
    folder, resumed, straight = tmp_path / "class", tmp_path / "resumed", tmp_path / "straight"
    size = len(generator.kinds)
    expected = generator.write_class(folder, size)
    before = contents(folder)

    command = grade_command(folder, THROUGH, resumed, jobs=2)
    saved = kill_part_way(command, resumed, size // 2)
    assert saved < size
    assert not (resumed / "grades.csv").exists()
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert generator.mistakes(expected, resumed) == []
    assert f"Graded {size - 2} of {size} ({saved} unchanged since the last run)." in done.stdout
    assert done.returncode == 3  # Two hand-ins are refused.

    subprocess.run(grade_command(folder, THROUGH, straight, jobs=1), capture_output=True)
    assert (straight / "grades.csv").read_bytes() == (resumed / "grades.csv").read_bytes()
    assert contents(straight / "feedback") == contents(resumed / "feedback")
    assert contents(folder) == before
    assert not (tmp_path / "out").exists()
