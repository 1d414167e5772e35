"""A student to enrol, and `grade` to run on the class."""

import os
import shutil

import pytest

from cardwright.engines.sandbox import NoSandbox, find_sandbox
from cardwright.grading.sample_class import do_module, write_card
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.locate import Workspace

from .generated_class import read_grades


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    workspace = create_workspace(tmp_path_factory.mktemp("original"))
    do_module(workspace, 1)
    write_card(workspace, 1)
    return workspace.root


@pytest.fixture
def enrol(original, tmp_path):
    """A student in `class/` who has done module 01, and has its drop open with the card written."""
    return lambda name: Workspace(shutil.copytree(original, tmp_path / "class" / name))


@pytest.fixture
def grade(cli, tmp_path):
    """Without `workers`, students are graded in this process, which has pytest loaded already."""

    def one_by_one(work, tasks, jobs):
        return ((task, work(task)) for task in tasks)

    def run(path="class", config="", expect=0, options=(), workers=False):
        (tmp_path / "term.toml").write_text(config, encoding="utf-8")
        options = "--through", 1, "--out", "out", "--config", "term.toml", "--jobs", 1, *options
        with pytest.MonkeyPatch.context() as patch:
            if not workers:
                patch.setattr("cardwright.grading.batch.run_in_workers", one_by_one)
            run.output = cli("grade", path, *options, cwd=tmp_path, expect=expect).output
        return {row["student"]: row for row in read_grades(tmp_path / "out")}

    return run


@pytest.fixture(scope="session")
def sandbox():
    try:
        return find_sandbox()
    except NoSandbox as reason:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(reason))
