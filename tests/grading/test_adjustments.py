"""Late penalties, extensions, scores, comments, partners and skipped tests, on saved results."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from cardwright.checking.misconceptions import read_signatures
from cardwright.course.modules import find_module
from cardwright.grading.flags import flags_from_running
from cardwright.grading.result import GradeStatus, Misconception
from cardwright.grading.sample_class import add_to_harness

from .lms_exports import canvas, moodle
from .test_surprise import write

LATE = "due = 2020-02-01T12:00:00-05:00\n[late]\nper_day = 0.1\n"
EXTENDED = "[students.ann]\ndue = 2020-02-03T12:00:00-05:00"
POSITION = "test_a_position_counts_the_minions_to_the_left"


def at(time):
    return time and f"2020-02-{time}-05:00"


@pytest.mark.parametrize(
    ("finished", "marked", "more", "status", "score", "late"),
    [
        ("01T12:00:00", None, "", "graded", "10", ""),
        ("01T12:00:01", None, "", "graded", "9", "late"),
        ("02T12:00:00", None, "", "graded", "9", "late"),
        ("02T12:00:01", None, "", "graded", "8", "late"),
        ("28T12:00:00", None, "", "graded", "0", "late"),
        (None, None, "", "held", "10", ""),
        (None, None, "[students.ann]\ndue = 2999-01-01", "graded", "10", ""),
        ("04T00:00:00", None, EXTENDED, "graded", "9", "late"),
        ("04T00:00:00", None, "[students.ann]\nscore = 7.5", "graded", "7.5", "late"),
        ("04T00:00:00", False, "", "graded", "10", ""),
        (None, False, "", "graded", "10", ""),
        ("03T00:00:00", True, "", "graded", "8", "late"),
        ("03T00:00:00", True, EXTENDED, "graded", "10", ""),
        ("01T00:00:00", True, "", "held", "10", "late"),
        (None, True, "", "held", "10", "late"),
        (None, True, EXTENDED, "held", "10", "late"),
        (None, True, "[students.ann]\nscore = 9", "graded", "9", "late"),
    ],
)
def test_the_late_penalty(saved, rescore, finished, marked, more, status, score, late):
    saved("ann", finished_at=at(finished), marked_late=marked)
    row = rescore(LATE + more, expect=3 if status == "held" else 0)["ann"]
    assert (row["status"], row["score"], row["late"], row["flags"]) == (status, score, late, late)


@pytest.mark.parametrize(
    ("uploaded", "status", "score"),
    [
        ("Saturday, 1 February 2020, 12:00 PM", "", "10"),
        ("Saturday, 1 February 2020, 12:01 PM", "", "9"),
        ("Monday, February 3, 2020, 1:00\u202fAM", "", "8"),
        ("3 February 2020, 13:00", "Extension granted until: 3 February 2020, 11:00 PM", "10"),
    ],
)
def test_moodles_time_outranks_the_students_clock_and_is_kept(
    saved, rescore, uploaded, status, score
):
    saved("Ann", lms="moodle", lms_id="1", finished_at=at("01T00:00:00"))
    columns = ["Last modified (submission)", "Status"]
    rescore(LATE, moodle=moodle((1, "Ann", uploaded, status), columns=columns))
    assert rescore.grades == {"1": score}
    assert rescore(LATE)["Ann"]["score"] == score


def test_a_held_student_is_so_everywhere_until_a_score_releases_them(saved, rescore, tmp_path):
    saved("Ann", lms="moodle", lms_id="1")
    sheet = moodle((1, "Ann", "02/03/2020 10:00"), columns=["Last modified (submission)"])
    assert rescore(LATE, expect=3, moodle=sheet)["Ann"]["status"] == "held"
    assert rescore.grades == {}
    page = (tmp_path / "out" / "class.html").read_text("utf-8")
    assert all("Ann is held: The late penalty" in each for each in (rescore.output, page))
    assert rescore.report("Ann").startswith("Ann: 10 of 10 so far, held")
    assert ElementTree.parse(tmp_path / "out/junit.xml").find(".//error").get("type") == "held"
    assert rescore(f"{LATE}[students.1]\nscore = 0", moodle=sheet)["Ann"]["status"] == "graded"
    assert rescore.grades == {"1": "0"}


def test_adjustments_show_in_feedback_and_can_be_taken_away(saved, rescore):
    saved("ann", finished_at=at("04T00:00:00"))
    plain, report = rescore(), rescore.report("ann")
    config = (
        f'skip_tests = ["{POSITION}"]\n{LATE}{EXTENDED}\ncomment = "See me."\npartners = ["bo"]'
    )
    rows = rescore(config)
    assert [row["score"] for row in rows.values()] == ["9", "9"]
    assert rescore(config) == rows
    for said in ("See me.", "moved to 2020-02-03", "1 day begun at 10%", POSITION):
        assert said in rescore.report("ann")
    assert "the work that ann handed in" in rescore.report("bo")
    assert "See me." not in rescore.report("bo")
    assert (rescore(), rescore.report("ann")) == (plain, report)
    with pytest.raises(FileNotFoundError):
        rescore.report("bo")


def test_a_score_grades_a_refused_student_and_one_who_handed_in_nothing(saved, rescore):
    refused = {"status": GradeStatus.REFUSED, "score": None, "modules": [], "drops": []}
    saved("s1", changes=refused)
    config = "[students.s1]\nscore = 4\n[students.s2]\nscore = 5\n[students.s3]\ndue = 2999-01-01"
    rows = rescore(config, canvas=canvas((1, "One"), (2, "Two"), (3, "Three")))
    assert (list(rows), rescore.grades) == (["s1", "s2"], {"1": "4", "2": "5"})
    assert "set the score to 4" in rescore.report("s1")


def test_partners_get_the_grade_whether_or_not_they_handed_in(saved, rescore):
    saved("s1")
    saved("s2", failing=["test_"])
    roster = canvas((1, "One"), (2, "Two"), (3, "Three"), (4, "Four"))
    config = '[students.s1]\npartners = ["s2", "s3", 4]\n[students.Four]\nscore = 6'
    rows = rescore(config, canvas=roster)
    assert rescore.grades == {"1": "10", "2": "10", "3": "10", "4": "6"}
    assert rows["s3"]["lms_id"] == "3"


@pytest.mark.parametrize(
    ("partners", "held"),
    [
        ({"a": "b", "b": "a"}, []),
        ({"a": "low", "low": "a"}, ["a", "low"]),
        ({"a": "b", "low": "b"}, ["b"]),
        ({"a": "low", "low": "b"}, ["b", "low"]),
    ],
)
def test_partners_that_contradict_each_other_are_held(saved, rescore, partners, held):
    saved("a"), saved("b"), saved("low", failing=["test_"])
    config = "".join(f'[students.{k}]\npartners = ["{v}"]\n' for k, v in partners.items())
    rows = rescore(config, expect=3 if held else 0)
    assert [name for name, row in rows.items() if row["status"] == "held"] == held


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("[students.alcie]\nscore = 1", 'Did you mean "alice"?'),
        ('[students.alice]\npartners = ["Rick Row"]', 'Did you mean "Rick Roe"?'),
        ('[students.s2]\npartners = ["alice"]', "no hand-in and no score"),
        ("[students.alice]\nscore = 1\n[students.s1]\nscore = 2", "are both for alice"),
        ("[weights]\nsurprise_07 = 3", "no such surprise drop"),
    ],
)
def test_a_mistake_stops_the_run_before_anyone_is_graded(enrol, rescore, tmp_path, config, said):
    enrol("alice")
    rescore(config, expect=2, path="class", canvas=canvas((1, "Alice"), (2, "Roe, Rick")))
    assert said in rescore.output
    assert not (tmp_path / "out" / "results").exists()


@pytest.mark.parametrize(
    "name",
    [
        POSITION,
        "one-yeti-is-hurt",
        "test_a_card_that_does_not_fit_the_schema_is_invalid",
        "test_a_card_that_does_not_fit_the_schema_is_invalid[zero-health]",
        "test_01_1_loading.py",
    ],
)
def test_a_skipped_test_costs_nothing_and_leaves_nothing(saved, rescore, name):
    [module] = saved("ann", [name], "crashed").modules
    modules = [replace(module, explanation="The whole story.")]
    changes = {"modules": modules, "flags": list(flags_from_running(modules, []))}
    saved("ann", changes=changes)
    before = rescore()["ann"]
    assert (float(before["score"]) < 10, before["flags"]) == (True, "crash")
    row = rescore(f'skip_tests = ["{name}"]')["ann"]
    assert (row["score"], row["flags"]) == ("10", "")
    assert "failed" not in rescore.report("ann") and "story" not in rescore.report("ann")


def test_a_misconception_goes_with_the_tests_that_showed_it(saved, rescore):
    signs = list(read_signatures(find_module(1))["zero-is-no-position"])
    [module] = saved("ann", signs).modules
    known = Misconception("zero-is-no-position", "Zero", "Hint.")
    saved("ann", changes={"modules": [replace(module, misconception=known)]})
    rescore('skip_tests = ["test_cost_and_attack_may_be_zero"]')
    assert "misconception" in rescore.report("ann")
    rescore(f"skip_tests = {signs}")
    assert "misconception" not in rescore.report("ann")


def test_a_case_that_does_not_exist_is_an_error(saved, rescore):
    saved("ann")
    rescore('skip_tests = ["test_a_card_that_does_not_fit_the_schema_is_invalid[zero]"]', expect=2)
    assert '"[zero-health]"' in rescore.output


def test_a_surprise_drop_takes_a_weight_and_a_result_without_it_is_held(
    saved, enrol, grade, tmp_path
):
    card = {"name": "Plain", "type": "minion", "cost": 1, "attack": 2, "health": 3}
    write(tmp_path / "new", [card], module=1, plays=[{"setup": {"p0": {"board": ["Plain"]}}}])
    saved("absent"), enrol("here")
    rows = grade(config="[weights]\nsurprise_new = 5", expect=3, options=["--drops", "new"])
    assert [rows["here"][key] for key in ("surprise_new", "score", "max_score")] == [
        "5",
        "15",
        "15",
    ]
    assert rows["absent"]["status"] == "held"


def test_feedback_states_one_fault_once(enrol, rescore):
    add_to_harness(enrol("ann"), "\ndef broken(:\n")
    rescore(path="class")
    report = rescore.report("ann")
    assert (report.count("SyntaxError"), report.count("Where")) == (1, 1)


def test_with_no_export_a_misspelt_partner_stops_the_run(saved, rescore):
    saved("s1042"), saved("alice"), saved("roberta")
    config = '[students.alice]\npartners = ["robreta", "s1043"]\n'
    rescore(config, expect=2)
    assert 'Did you mean "roberta"?' in rescore.output
    assert {"robreta", "s1043"} < rescore(f"{config}[students.robreta]").keys()


def test_a_lowered_grade_comes_with_the_score_that_keeps_it(saved, rescore):
    saved("s1", failing=["test_"])
    export = (
        "Student,ID,SIS User ID,Section,Cardwright (8)\n    Points Possible,,,,50\nOne,1,s1,A,45\n"
    )
    rescore(canvas=export)
    assert "from 45 to 11.65. `score = 9` would keep it." in rescore.output
    rescore("[students.s1]\nscore = 9", canvas=export)
    assert (rescore.grades, "would lower" in rescore.output) == ({"1": "45"}, False)
