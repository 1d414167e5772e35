import re
import shlex
import subprocess

import pytest

from cardwright.support.trees import work_files


@pytest.fixture
def snapshot():
    """Path -> bytes of every file in a workspace, or in one of its folders."""

    def take(root, under=""):
        return {path: (root / path).read_bytes() for path in work_files(root, under)}

    return take


@pytest.fixture
def follow_advice(cli):
    """Runs the first command that a result printed, as a learner would paste it."""

    def follow(result, cwd):
        command = re.search(r"^  (\S.*)$", result.output, re.MULTILINE)[1]
        if command.startswith("cardwright "):
            cli(*shlex.split(command)[1:], cwd=cwd, expect=0)
        else:
            subprocess.run(command, shell=True, check=True, cwd=cwd, capture_output=True)

    return follow


@pytest.fixture
def newer_course(monkeypatch):
    """Call it to install a course whose rulebook has one more line."""
    from cardwright.workspace import handout

    def install():
        staged = handout.staged_documents

        def with_erratum(number, sets=()):
            documents = dict(staged(number, sets))
            documents["rulebook.md"] += "An erratum.\n"
            return documents

        monkeypatch.setattr(handout, "staged_documents", with_erratum)

    return install
