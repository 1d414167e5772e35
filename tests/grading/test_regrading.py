"""Grading again into a folder that has results."""

import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from cardwright.grading.intake.hand_in import HandIn, Upload
from cardwright.grading.intake.identity import receipt_of, recognise
from cardwright.grading.intake.lms import LmsName
from cardwright.grading.result import Conditions
from cardwright.grading.sample_class import add_to_harness, do_module
from cardwright.grading.store import Store
from cardwright.workspace.creation import create_workspace

from .lms_exports import canvas


def test_regrading_one_student_keeps_the_rest(saved, enrol, rescore, tmp_path):
    saved("s1"), saved("s2", failing=["test_"])
    enrol("s2")
    rows = rescore(path="class/s2", canvas=canvas((1, "One"), (2, "Two")))
    assert (list(rows), rescore.grades) == (["s1", "s2"], {"1": "10", "2": "10"})
    for name in ("class.html", "grades.json", "junit.xml"):
        assert "s1" in (tmp_path / "out" / name).read_text("utf-8")


def upload(path, id=None):
    lms = id and LmsName("canvas", Path(path).name.partition("_")[0], id, False)
    return Upload(Path(path), path, lms)


def is_same_work(hand_in, work_ids):
    return True


TWINS = {"twin (1)": upload("dl/twin_1_5_a.zip", "1"), "twin (2)": upload("dl/twin_2_6_a.zip", "2")}
SAME = {"al (a/al)": upload("a/al"), "al (b/al)": upload("b/al")}


@pytest.mark.parametrize(
    ("before", "now", "names", "superseded"),
    [
        (TWINS, [upload("new/twin_2_9_b.zip", "2")], ["twin (2)"], []),
        ({"twin": TWINS["twin (1)"]}, [TWINS["twin (2)"]], ["twin (2)"], []),
        ({"twin": TWINS["twin (1)"]}, list(TWINS.values()), ["twin", "twin (2)"], []),
        ({"twin": TWINS["twin (1)"], **TWINS}, [], [], ["twin"]),
        (SAME, [upload("b/al")], ["al (b/al)"], []),
        (SAME, [upload("moved/b/al")], ["al (b/al)"], []),
        (SAME, [upload("a/al"), upload("c/al")], ["al (a/al)", "al (b/al)"], []),
        ({"al": upload("a/al")}, [upload("late/Al.zip")], ["al"], []),
        ({"al": upload("a/al")}, [upload("a/al/work.zip")], ["al"], []),
        ({"al": upload("a/al")}, [upload("a/al"), upload("b/al")], ["al", "al (b/al)"], []),
        ({"al": upload("al_1_2_w.zip", "1")}, [upload("bo_1_3_w.zip", "1")], ["bo"], []),
        ({"al_1_2_w": upload("al_1_2_w.zip")}, [upload("al_1_2_w.zip", "1")], ["al"], ["al_1_2_w"]),
    ],
)
def test_a_student_is_recognised_from_run_to_run(before, now, names, superseded):
    receipts = {name: receipt_of(each) for name, each in before.items()}
    found = recognise([HandIn(each.student, (each,)) for each in now], receipts, is_same_work)
    assert ([each.student for each in found.hand_ins], found.superseded) == (names, superseded)


@pytest.mark.parametrize("path", ["b/class/al", "b/al.zip", "b/al_1_2_w.zip"])
@pytest.mark.parametrize("first", [upload("a/class/al"), upload("a/al_7_8_w.zip", "7")])
def test_a_name_alone_does_not_make_two_students_one(first, path):
    second = upload(path, "1" if "_" in path else None)
    found = recognise([HandIn("al", (second,))], {"al": receipt_of(first)})
    assert (found.hand_ins[0].student != "al", found.superseded) == (True, [])
    assert found.hand_ins[0].uploads == (second,)


def test_namesakes_in_separate_runs_stay_two_and_a_resubmission_finds_its_own(
    enrol, grade, git, tmp_path
):
    first, second = enrol("a/al"), create_workspace(tmp_path / "class/b/al")
    grade("class/a/al")
    rows = grade("class/b/al")
    assert [(name, row["module_01"]) for name, row in rows.items()] == [
        ("al", "8"),
        ("al (class/b/al)", "0"),
    ]
    assert "so it is kept apart" in grade.output

    add_to_harness(first, "\ndef broken(:\n")
    git(first.root, "commit", "-am", "More work")
    do_module(second, 1)
    for number, workspace in enumerate((first, second)):
        shutil.move(workspace.root, tmp_path / f"late{number}" / "al")
        rows = grade(f"late{number}/al")
    assert {name: row["module_01"] for name, row in rows.items()} == {
        "al": "0",
        "al (class/b/al)": "8",
    }


def test_work_that_comes_by_hand_keeps_its_id():
    before = {"al": receipt_of(upload("al_1_2_w.zip", "1"))}
    [hand_in] = recognise([HandIn("al", (upload("mail/al.zip"),))], before, is_same_work).hand_ins
    assert (hand_in.uploads[0].lms.id, hand_in.uploads[0].lms.late) == ("1", None)


@pytest.mark.parametrize(
    ("config", "said"),
    [("[limits]\ncall_seconds = 9", "limits"), ('packages = ["attrs"]', "packages")],
)
def test_a_result_under_another_policy_is_held_until_that_is_back(saved, rescore, config, said):
    saved("s1")
    assert rescore(config, expect=3, canvas=canvas((1, "One")))["s1"]["status"] == "held"
    assert (rescore.grades, said in rescore.output) == ({}, True)
    assert rescore("[limits]\ncall_seconds = 4\n[weights]\ndrop_01 = 12")["s1"]["score"] == "20"


def test_a_result_for_other_modules_or_other_tests_is_held(saved, full_marks, rescore):
    saved("other", changes={"modules": [replace(full_marks.modules[0], module=2)]})
    saved("old", changes={"conditions": Conditions("old", full_marks.conditions.limits)})
    rows = rescore(expect=3).values()
    assert [(row["status"], row["score"]) for row in rows] == [("held", "10"), ("held", "")]


def test_a_damaged_result_is_reported(saved, rescore, tmp_path):
    saved("ann"), saved("bo")
    (draft := tmp_path / "out/results/ann.json.123~").touch()
    (tmp_path / "out/results/bo.json").write_text('{"format": 1, "student": 3}', encoding="utf-8")
    assert list(rescore()) == ["ann"]
    assert "bo.json is damaged" in rescore.output
    assert not draft.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot write these names")
def test_an_engine_that_loses_a_file_to_the_graders_system_is_held(enrol, rescore, monkeypatch):
    monkeypatch.setattr("cardwright.grading.intake.file_names.ON_WINDOWS", True)
    (enrol("notes").root / "lab 10:30.md").write_text("Notes.", encoding="utf-8")
    ((needs := enrol("needs")).src / "aux.py").write_text("", encoding="utf-8")
    add_to_harness(needs, "\nopen('src/aux.py').close()\n")
    rows = rescore(path="class", expect=3)
    assert (rows["needs"]["status"], rows["notes"]["score"]) == ("held", "10")
    assert "lab 10:30.md" in rescore.report("notes")


def test_edited_feedback_is_never_lost_and_never_stale(saved, rescore, tmp_path):
    folder, aside = tmp_path / "out" / "feedback", tmp_path / "out" / "earlier-feedback"
    names = "added", "changed", "gone", "plain"
    for name in names:
        saved(name)
    rescore()
    edits = {
        "added": f"Dear student,\r\n{rescore.report('added')}Très bien.\r\n".encode("cp1252"),
        "changed": rescore.report("changed").replace("Passed", "Lovely").encode(),
        "gone": b"Mine.",
        "notes": b"Not a report.",
    }
    for name, content in edits.items():
        (folder / f"{name}.txt").write_bytes(content)
    rescore()
    assert {name: (folder / f"{name}.txt").read_bytes() for name in edits} == edits

    (tmp_path / "out/results/gone.json").unlink()
    rescore("[weights]\ndrop_01 = 12")
    assert {each.stem for each in folder.iterdir()} == {"added", "changed", "plain", "notes"}
    assert all("20 of 20" in rescore.report(name) for name in ("added", "changed", "plain"))
    assert rescore.report("added").endswith("Dear student,\n\nTrès bien.\n")
    del edits["notes"]
    assert {each.stem: each.read_bytes() for each in aside.iterdir()} == edits
    assert all(f"{name}.txt" in rescore.output for name in edits)


def test_a_folder_of_the_first_release_opens_whole(enrol, rescore, tmp_path):
    out = shutil.copytree(Path(__file__).with_name("out-0.1.0"), tmp_path / "out")
    (out / "feedback" / "alice.txt").write_text("Typed by the instructor.", encoding="utf-8")
    roster = canvas((1, "Alice"), (2, "Bob"), (3, "Carol"))
    rows = rescore(expect=3, canvas=roster)
    found = {name: (row["status"], row["score"]) for name, row in rows.items()}
    assert found == {"alice": ("graded", "10"), "bob": ("held", "2"), "carol": ("held", "8")}
    assert (rescore.grades, rows["alice"]["flags"]) == ({"1": "10"}, "earlier-version")
    assert (out / "earlier-feedback/alice.txt").read_text("utf-8") == "Typed by the instructor."
    assert "alice" in (out / "similarity.csv").read_text("utf-8")
    enrol("carol")
    rescore(path="class/carol", expect=3, canvas=roster)
    assert rescore.grades == {"1": "10", "3": "10"}
    assert len(os.listdir(out / "earlier-feedback")) == 3


def test_a_second_grader_waits_for_the_first(saved, tmp_path):
    saved("ann")
    store, events, waiting = Store(tmp_path / "out"), [], threading.Event()

    def second():
        with store.locked(waiting.set):
            events.append("second")

    with store.locked(pytest.fail):
        (thread := threading.Thread(target=second)).start()
        assert waiting.wait(60)
        events.append("first")
    thread.join()
    assert events == ["first", "second"]
