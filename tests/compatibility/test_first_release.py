"""Workspaces, hand-ins and results that version 0.1.0 really made open whole, and are graded."""

import csv
import inspect
import json
import shlex

import pytest

from cardwright.course.modules import find_module
from cardwright.engines.sandbox import sandbox_if_possible
from cardwright.grading.similarity.comparison import SimilarityIndex, take_sample

COLUMNS = "status", "module_01", "drop_01", "module_02", "drop_02", "surprise_exam"
NO_DROP = "not attempted"
# `caught-up` failed one test, ran `catch-up 01`, did module 02, and ran `catch-up 04`. That test is
# one of the nine in a stage of 2 points, and the policy gives half credit for it: 8 - 2 / 9 / 2.
GRADES = {
    "caught-up": ("graded", "7.89", NO_DROP, "20", NO_DROP, "2"),
    "skipped-ahead": ("graded", "0", NO_DROP, "0", NO_DROP, "0"),
    "two-drops": ("graded", "8", "2", "20", "2", "2"),
}
UNSEEN = {"caught-up": ("8", "20"), "skipped-ahead": ("0", "0"), "two-drops": ("8", "20")}


@pytest.fixture
def grade(cli, term):
    def run(*paths, out, expect=0):
        options = ["--config", "term.toml", "--drops", "exam", "--out", out, "--jobs", 1]
        options += [] if sandbox_if_possible() else ["--no-sandbox"]
        cli("grade", *paths, *options, cwd=term, expect=expect)
        with (term / out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = {row["student"]: row for row in csv.DictReader(file)}
        run.flags = {name: set(row["flags"].split()) for name, row in rows.items()}
        run.unseen = {n: (row.get("unseen_01"), row.get("unseen_02")) for n, row in rows.items()}
        return {name: tuple(row[column] for column in COLUMNS) for name, row in rows.items()}

    return run


def test_results_are_rescored_and_then_regraded_from_the_old_hand_ins(grade, term):
    reports = {file.name: file.read_bytes() for file in term.glob("out/feedback/*")}
    assert {row[0] for row in grade(out="out", expect=3).values()} == {"held"}  # No unseen cases.
    policy = (term / "term.toml").read_text(encoding="utf-8")
    old_scale = policy.replace("[weights]", "[weights]\nunseen = 0")
    (term / "term.toml").write_text(old_scale, encoding="utf-8")
    rescored = grade(out="out", expect=3)
    (term / "term.toml").write_text(policy, encoding="utf-8")
    assert rescored["two-drops"] == GRADES["two-drops"]
    assert rescored["caught-up"][0] == "held"  # A catch-up is now scored by other rules.

    assert grade("hand-ins", out="out") == GRADES
    assert grade.flags["caught-up"] == grade.flags["skipped-ahead"] == {"catch-up"}
    assert grade.flags["two-drops"] == set()
    assert grade.unseen == UNSEEN
    kept = {file.name: file.read_bytes() for file in term.glob("out/earlier-feedback/*")}
    assert reports.items() <= kept.items()


def test_workspaces_are_updated_submitted_and_graded(cli, git, grade, term):
    for root in sorted(term.glob("workspaces/*")):
        before = json.loads((root / "cardwright.json").read_bytes())
        engine = git(root, "rev-parse", "HEAD:src")
        assert "history" not in cli("status", cwd=root, expect=0).output
        cli("update", cwd=root, expect=0)
        after = json.loads((root / "cardwright.json").read_bytes())
        for key in ("current_module", "module_start", "caught_up"):
            assert after[key] == before[key]
        assert all(drop.items() <= after["drops"][n].items() for n, drop in before["drops"].items())
        assert git(root, "rev-parse", "HEAD:src") == engine
        lesson = find_module(1).lesson
        copy = root / "course" / lesson.parent.name / lesson.name
        assert copy.read_bytes() == lesson.read_bytes()
        cli("submit", "--no-rehearsal", "-o", term / f"new/{root.name}.zip", cwd=root, expect=0)
    assert grade("new", out="fresh") == GRADES
    assert set().union(*grade.flags.values()) == {"catch-up"}


def test_a_finished_drop_and_an_open_one_pass_before_any_update(cli, term):
    root = term / "workspaces" / "two-drops"
    cli("check", cwd=root, expect=0)
    for number in (1, 2):
        cli("expansion-check", "--module", number, cwd=root, expect=0)
    said = cli("submit", "--config", term / "term.toml", cwd=root, expect=0).output
    assert "The grader will give 60 of 60" in said
    cli("drop", 2, "--finish", cwd=root, expect=0)
    assert cli("status", cwd=root, expect=0).output.count("drop passed") == 2


def test_what_put_back_shelved_comes_back(cli, term):
    root = term / "workspaces" / "two-drops"
    harness = (root / "src" / "harness.py").read_bytes()
    cli("put-back", "--undo", cwd=root, expect=0)
    assert (root / "src/harness.py").read_bytes() == harness + b"\n# Written during the drop.\n"
    cli("expansion-check", cwd=root, expect=1)


def test_the_engine_of_a_catch_up_passes_and_the_learners_own_comes_back(cli, term):
    root = term / "workspaces" / "caught-up"
    cli("check", cwd=root, expect=0)
    for _ in range(2):
        cli("catch-up", "--undo", cwd=root, expect=0)
    said = cli("check", cwd=root, expect=1).output
    assert "test_the_same_card_twice_is_a_duplicate_too" in said


def test_a_capture_replays(cli, term):
    root = term / "workspaces" / "two-drops"
    [capture] = root.glob("notes/captures/*")
    cli("repro", "--reference", capture, cwd=root, expect=0)


def test_only_a_recorded_catch_up_excuses_the_old_reference(term):
    def flags():
        comparison = SimilarityIndex(":memory:")
        for root in roots:
            comparison.add(root.name, take_sample(root, 4))
        return [each.flags for each in comparison.findings().values()]

    roots = [term / "workspaces" / name for name in ("caught-up", "skipped-ahead")]
    assert flags() == [[], []]
    for root in roots:
        (root / "cardwright.json").unlink()
    assert flags() == [["like-reference", "like-classmate"]] * 2


def test_a_catch_up_commit_does_not_excuse_code_that_was_put_into_it(git, term):
    comparison = SimilarityIndex(":memory:")
    for name in ("caught-up", "skipped-ahead"):
        root = term / "workspaces" / name
        record = (root / "cardwright.json").read_text("utf-8")
        supplied = json.loads(record)["module_start"]
        git(root, "reset", "--hard", supplied)
        (root / "src" / "copied.py").write_text(inspect.getsource(shlex), encoding="utf-8")
        git(root, "add", "src")
        git(root, "commit", "--amend", "--no-edit")
        record = record.replace(supplied, git(root, "rev-parse", "HEAD"))
        (root / "cardwright.json").write_text(record, encoding="utf-8")
        git(root, "commit", "-am", "Record the catch-up to module 04")
        comparison.add(name, take_sample(root, 4))
    assert [each.flags for each in comparison.findings().values()] == [["like-classmate"]] * 2
