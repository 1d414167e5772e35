"""Whose row a grade goes to, what an import leaves out, and what it says."""

import html
import re

import pytest

from cardwright.grading.lms.moodle_comment import comment_with_report
from cardwright.grading.lms.names import is_same_name
from cardwright.grading.result import GradeStatus

from .lms_exports import canvas, moodle


@pytest.mark.parametrize(
    ("download", "roster", "same"),
    [
        ("doejane", "Doe, Jane", True),
        ("doejane", "Jane Doe", True),
        ("obrienleemaryann", "O'Brien-Lee, Mary Ann", True),
        ("kayai\u0307pek", "Kaya, İpek", True),
        ("शर्माकिरण", "शर्मा, किरण", True),
        ("zoe\u0308", "Zoë", True),
        ("करण", "किरण", False),
        ("นา", "น้า", False),
        ("doe", "Doe, Jane", False),
        ("doejanet", "Doe, Jane", False),
    ],
)
def test_names_as_canvas_squeezes_them(download, roster, same):
    assert is_same_name(download, roster) is same


def test_names_that_differ_only_in_marks_stay_apart(saved, rescore):
    saved("मीना")
    saved("मोना", failing=["test_01_4"])
    rows = rescore(canvas=canvas((1, "मीना"), (2, "मोना"), (3, "मैना")))
    assert rescore.grades == {"1": "10", "2": rows["मोना"]["score"]}
    assert rescore.report("मीना").startswith("मीना: 10 of 10")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Dvořák, Łucja", "cp1250"),
        ("Peña, João", "cp1252"),
        ("Παπάς, Νίκος", "cp1253"),
        ("Şahin, Çağla", "cp1254"),
        ("王, 小明", "gb18030"),
        ("陳, 美玲", "cp950"),
        ("山田, 花子", "cp932"),
        ("김, 민준", "cp949"),
        ("Иванов, Пётр", "cp1251"),
    ],
)
@pytest.mark.parametrize("service", ["canvas", "moodle", None])
def test_the_hand_ins_settle_an_exports_code_page(saved, grade, tmp_path, name, encoding, service):
    saved(name, **({"lms": service, "lms_id": "1"} if service else {}))
    write, option = (moodle, "moodle") if service == "moodle" else (canvas, "canvas")
    (tmp_path / "export.csv").write_bytes(write((1, name), (2, "Doe, Jane")).encode(encoding))
    grade(None, options=[f"--{option}", "export.csv"])
    assert f'"{name}"' in (tmp_path / "out" / f"{option}-import.csv").read_text("utf-8")


def test_a_download_is_matched_in_another_code_page(enrol, cli, grade, tmp_path):
    zip_file = tmp_path / "zips/dvořákłucja_1_55_work.zip"
    cli("submit", "--no-rehearsal", "-o", zip_file, cwd=enrol("a").root, expect=0)
    (tmp_path / "export.csv").write_bytes(canvas((1, "Dvořák, Łucja")).encode("cp1250"))
    grade("zips", options=["--canvas", "export.csv"])
    assert '"Dvořák, Łucja",1,A,10' in (tmp_path / "out/canvas-import.csv").read_text("utf-8")


def test_a_name_that_no_code_page_explains_is_blamed_on_the_encoding(saved, grade, tmp_path):
    saved("Čapek", lms="canvas", lms_id="1")
    (tmp_path / "export.csv").write_bytes(canvas((1, "Čapek")).encode("mac_latin2"))
    grade(None, options=["--canvas", "export.csv"])
    assert 'save it as "CSV UTF-8"' in grade.output


def test_a_dated_zip_does_not_go_to_the_student_with_that_id(enrol, cli, rescore, tmp_path):
    cli("submit", "-o", tmp_path / "zips/alice_2027_11_12.zip", cwd=enrol("a").root, expect=0)
    rows = rescore(path="zips", canvas=canvas((2027, "Else, Someone")))
    assert (rows["alice_2027_11_12"]["lms_id"], rescore.grades) == ("", {})


def test_a_canvas_group_is_graded_once_the_instructor_names_its_members(saved, rescore):
    saved("team_3", lms="canvas", lms_id="1")
    roster = canvas((1, "Doe, Jane"), (2, "Roe, Rick"), (3, "Poe, Pat"))
    rescore(canvas=roster)
    assert rescore.grades == {}
    assert 'write `partners = ["1"]` under `[students.team_3]`' in rescore.output
    for table in (
        'team_3]\npartners = ["1", "2"]',
        "1]\npartners = [2]",
        'team_3]\npartners=["s2"]',
    ):
        rescore(f"[students.{table}", canvas=roster)
        assert rescore.grades == {"1": "10", "2": "10"}


def test_partners_do_not_make_a_false_id_true(saved, rescore):
    saved("alice", lms="canvas", lms_id="1")
    roster = canvas((1, "Zed"), (2, "Alice"), (3, "Bob"))
    rescore("[students.alice]\npartners = [2, 3]", canvas=roster)
    assert rescore.grades == {"2": "10", "3": "10"}


def test_an_anonymous_hand_in_waits_for_its_name(saved, rescore):
    saved("anon_x7", lms="canvas", lms_id="anon_x7")
    rescore(canvas=canvas((1, "Doe, Jane")))
    assert (rescore.grades, "anonymous grading" in rescore.output) == ({}, True)


def test_moodle_matches_an_id_only_under_its_name_or_while_names_are_hidden(saved, rescore):
    saved("Participant", lms="moodle", lms_id="1")
    saved("Pat OBrien", lms="moodle", lms_id="2")
    saved("Team A", lms="moodle", lms_id="3")
    rescore(moodle=moodle((1, ""), (2, "Pat O'Brien"), (3, "Jane Doe")))
    assert rescore.grades == {"1": "10", "2": "10"}


def test_every_member_of_a_moodle_group_gets_its_grade(saved, rescore):
    saved("Team A", lms="moodle", lms_id="3")
    saved("Default group", lms="moodle", failing=["test_"])
    saved("Gone", lms="moodle", lms_id="5")
    groups = "Team_A", "Team_A", "Team B", "Default group", "Team B"
    sheet = moodle(*((i, f"Name {i}", g) for i, g in enumerate(groups, 1)), columns=["Group"])
    low = rescore(moodle=sheet)["Default group"]["score"]
    assert rescore.grades == {"1": "10", "2": "10", "4": low}
    assert "Gone handed in, but no rows are in a group of that name" in rescore.output
    rescore('[students."Team A"]\nscore = 9\n[students."Name 2"]\nscore = 5', moodle=sheet)
    assert rescore.grades == {"1": "9", "2": "5", "4": low}
    rescore('[students.2]\ncomment = "Well done."', moodle=sheet)
    assert rescore.grades["2"] == "10"
    rescore("[students.3]\nscore = 1", expect=2, moodle=sheet)
    assert 'could be "Team A" or "Name 3"' in rescore.output


def test_no_import_has_an_empty_grade_and_a_lower_one_is_warned_of(saved, rescore, tmp_path):
    refused = {"status": GradeStatus.REFUSED, "score": None, "modules": [], "drops": []}
    saved("s1", changes={**refused, "reason": "It is damaged."})
    saved("s2")
    saved("s3")
    roster = canvas((1, "One", "9.00"), (2, "Two", "9,50"), (3, "Three", "10.00"))
    rescore("[students.s2]\nscore = 7", expect=3, canvas=roster)
    assert rescore.grades == {"2": "7", "3": "10"}
    assert "One has no score (refused): It is damaged." in rescore.output
    assert re.findall("lower the grade of (.*)", rescore.output) == [
        "Two from 9.5 to 7. `score = 9.5` would keep it."
    ]
    assert "Two from 9.5 to 7" in (tmp_path / "out" / "class.html").read_text("utf-8")


def test_moodles_comment_has_the_feedback_as_edited_and_what_was_typed(saved, rescore, tmp_path):
    def upload(comment, config=""):
        rescore(config, moodle=moodle((1, "Ann", comment), columns=["Feedback comments"]))
        return rescore.imported["1"]["Feedback comments"]

    saved("Ann", lms="moodle", lms_id="1")
    first = upload("=See me: x².")
    assert first.startswith("<p>=See me: x².</p><pre>") and "Ann: 10 of 10" in first
    assert upload(first) == first
    second = upload(html.unescape(re.sub("<.*?>", "", first)), "[students.Ann]\nscore = 8")
    assert "See me" in second and "8 of 10" in second and "Ann: 10 of 10" not in second
    (tmp_path / "out/feedback/Ann.txt").write_text("<script>;=1", encoding="utf-8")
    assert "&lt;script&gt;;<wbr>=1" in upload("", "[students.Ann]\nscore = 8")


def test_what_was_typed_inside_an_uploaded_report_stays():
    typed_in = comment_with_report("", "a < b").replace("b\n", "b Good!\n")
    again = comment_with_report(comment_with_report(typed_in, "second"), "third")
    assert ("Good!" in again, "second" in again, "third" in again) == (True, False, True)
