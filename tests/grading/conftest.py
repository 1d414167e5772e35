"""A student to enrol, and `grade` to run on the class."""

import csv
import os
import shutil
from dataclasses import replace
from functools import cache

import pytest

from cardwright.engines.sandbox import NoSandbox, find_sandbox
from cardwright.grading.intake.hand_in import HandIn, Upload
from cardwright.grading.job import Job, run_job
from cardwright.grading.policy import read_policy
from cardwright.grading.result import Receipt
from cardwright.grading.sample_class import do_module, write_card
from cardwright.grading.store import Store
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.layout import Workspace

from .generated_class.checking import read_grades


@cache
def has_sandbox():
    try:
        return bool(find_sandbox())
    except NoSandbox:
        return False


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
    """Without `workers`, students are graded in this process, which has pytest loaded already.

    Without `unseen`, the policy gives the unseen cases no weight.
    """

    def one_by_one(work, tasks, jobs):
        return ((task, work(task)) for task in tasks)

    def run(path="class", config="", expect=0, options=(), workers=False, unseen=False):
        if not unseen:
            head, _, weights = config.partition("[weights]")
            config = f"{head}\n[weights]\nunseen = 0\n{weights}"
        (tmp_path / "term.toml").write_text(config, encoding="utf-8")
        if not (has_sandbox() or "--sandbox" in options):
            options = *options, "--no-sandbox"
        options = "--through", 1, "--out", "out", "--config", "term.toml", "--jobs", 1, *options
        with pytest.MonkeyPatch.context() as patch:
            if not workers:
                patch.setattr("cardwright.grading.batch.run_in_workers", one_by_one)
            run.output = cli(
                "grade", *filter(None, [path]), *options, cwd=tmp_path, expect=expect
            ).output
        rows = [] if expect == 2 else read_grades(tmp_path / "out")
        return {row["student"]: row for row in rows}

    return run


@pytest.fixture(scope="session")
def full_marks(original):
    hand_in = HandIn("original", (Upload(original, "original"),))
    policy = replace(read_policy(None, "1"), weights={"unseen": 0})
    return run_job(Job(hand_in, policy, "", None, alone=True)).result


@pytest.fixture
def saved(full_marks, tmp_path):
    """Saves a result in `out/`, as an earlier run would. It has 10 of 10 unless it is changed."""

    def save(student, failing=(), status="wrong", changes=(), **receipt):
        [module] = full_marks.modules
        tests = [
            replace(t, status=status, summary="It failed.")
            if any(n in t.id for n in failing)
            else t
            for t in module.tests
        ]
        if "lms" in receipt:
            receipt.setdefault("lms_name", student)
        result = replace(
            full_marks,
            student=student,
            modules=[replace(module, tests=tests)],
            receipt=Receipt(student, name=student, **receipt),
        )
        store = Store(tmp_path / "out")
        store.claim([])
        store.save(result := replace(result, **dict(changes)))
        return result

    return save


@pytest.fixture
def rescore(grade, tmp_path):
    """Runs `grade` with no PATH. It leaves `.output`, and `.imported`: an id -> its line."""

    def run(config="", expect=0, path=None, **exports):
        for service, text in exports.items():
            (tmp_path / f"{service}.csv").write_text(text, encoding="utf-8")
        options = [word for each in exports for word in (f"--{each}", f"{each}.csv")]
        rows = grade(path, config, expect, options)
        run.output, run.imported = grade.output, {}
        for file in tmp_path.glob("out/*-import.csv"):
            with file.open(encoding="utf-8", newline="") as stream:
                for line in csv.DictReader(stream):
                    run.imported[line.get("ID") or line["Identifier"].split()[1]] = line
        lines = run.imported.items()
        run.grades = {id: each.get("Grade", each.get("Cardwright (8)")) for id, each in lines}
        return rows

    run.report = lambda name: (tmp_path / "out" / "feedback" / f"{name}.txt").read_text("utf-8")
    return run


@pytest.fixture(scope="session")
def sandbox():
    try:
        return find_sandbox()
    except NoSandbox as reason:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(reason))
