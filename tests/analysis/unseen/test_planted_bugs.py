"""The benchmarks' bugs still fit the reference, and one seed catches the nine of `full-marks`."""

import runpy
from pathlib import Path

import pytest

from cardwright.analysis.unseen.exam import failures_in, make_exams
from cardwright.course.stages.derive import stage_sources
from cardwright.engines.connection import connect

PLANTED = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "unseen" / "planted.py")
SETS, planted_in = PLANTED["SETS"], PLANTED["planted_in"]


@pytest.mark.parametrize("name", SETS)
def test_every_planted_bug_changes_its_stage(name):
    sound, bugs = stage_sources(SETS[name][0]), planted_in(name)
    assert len(bugs) == (9 if name == "full-marks" else 30)
    assert [bug.name for bug in bugs if bug.sources() == sound] == []


@pytest.mark.proof
def test_each_engine_with_full_marks_loses_a_few_cells(tmp_path):
    exams = list(make_exams(1, range(1, 13)))
    cells = sum(len(exam.cells) for exam in exams)
    for bug in planted_in("full-marks"):
        with connect(bug.write(tmp_path)) as engine:
            lost = {trial.cell for exam in exams for trial, _ in failures_in(engine, exam)}
        assert 0 < len(lost) < cells / 10, bug.name
