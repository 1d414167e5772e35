"""Each hand-in's supervised task: its tests fail on that stage, and pass with the answer."""

import re
import shutil
import subprocess
import sys

import pytest

from cardwright.course.layout import ROOT, SOLUTION
from cardwright.grading.policy import read_policy

POLICIES = sorted((ROOT / "docs" / "syllabus").glob("*.toml"))


def outcomes(root, folder):
    """Such as {"passed": 8}, from the command that the student's brief gives."""
    quickly = ["-q", "--tb=no", "-rN", "-pno:xdist", "-pno:anyio", "-pno:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *quickly, folder]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    summary = done.stdout.splitlines()[-1]
    return {outcome: int(count) for count, outcome in re.findall(r"(\d+) ([a-z]+)", summary)}


@pytest.mark.proof
@pytest.mark.parametrize("policy", POLICIES, ids=lambda file: file.stem)
def test_every_test_fails_on_the_stage_and_passes_with_the_answer(make_workspace, git, policy):
    task = SOLUTION / "tasks" / policy.stem
    [word] = (file.stem for file in task.glob("files/src/words/*.json"))
    root = make_workspace(read_policy(policy, None).modules[-1])
    files = [file.relative_to(task / "files") for file in task.glob("files/**/*.*")]
    assert [file for file in files if (root / file).exists()] == []
    shutil.copytree(task / "files", root, dirs_exist_ok=True)

    before = outcomes(root, f"tests/{word}")
    git(root, "apply", task / "answer.patch")
    after = outcomes(root, f"tests/{word}")
    assert list(before) == ["failed"]
    assert after == {"passed": before["failed"]}
    assert after["passed"] >= 8
