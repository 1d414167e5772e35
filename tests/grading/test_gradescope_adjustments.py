"""What the autograder makes of the policy's [late] and [students]."""

import json
from dataclasses import replace

import pytest

from cardwright.grading.exports.gradescope_adjustments import with_adjustments
from cardwright.grading.exports.gradescope_results import results_document
from cardwright.grading.policy import read_policy
from cardwright.grading.result import NOT_ALLOWED, Flag, GradeStatus
from cardwright.support.errors import CannotVerify

LATE = "due = 2020-01-01\n[late]\nper_day = 0.1\n"
ANN = {"id": 1, "name": "Ann Lee", "email": "Ann@example.edu", "sid": "s1"}
BO = {"id": 2, "name": "Bo Lee", "email": "bo@example.edu"}
EXTENDED = ANN | {"assignment": {"due_date": "2020-02-04T12:00:00.000000-05:00"}}


@pytest.fixture
def results(full_marks, tmp_path):
    """Of full marks, uploaded 25 hours after Gradescope's due date."""

    def run(config, users, result=full_marks):
        (file := tmp_path / "term.toml").write_text(config, encoding="utf-8")
        metadata = {
            "created_at": "2020-02-02T13:00:00.365935-05:00",
            "assignment": {"due_date": "2020-02-01T12:00:00.000000-05:00"},
            "users": users,
        }
        (about := tmp_path / "metadata.json").write_text(json.dumps(metadata), encoding="utf-8")
        policy = read_policy(file, "1")
        return results_document(with_adjustments(result, policy, about), policy)

    return run


@pytest.mark.parametrize(
    ("config", "users", "score"),
    [
        ("due = 2020-01-01", [ANN], 10),
        (LATE, [ANN], 8),
        (LATE, [EXTENDED], 10),
        (f"{LATE}[students.ann]\ndue = 2020-02-02T12:00:00-05:00", [ANN], 9),
        (f"{LATE}[students.s1]\nscore = 3", [ANN], 3),
        ('[students."ann@example.edu"]\nscore = 3', [ANN, BO], 3),
        ("[students.ann]\nscore = 3\n[students.2]\nscore = 4", [BO], 10),
        ("[students.ann]\nscore = 3\n[students.bo]\nscore = 4", [ANN, BO], None),
    ],
)
def test_the_score(results, config, users, score):
    assert results(config, users).get("score") == score


def test_a_comment_reaches_only_its_student(results):
    config = '[students.ann]\ncomment = "See me."'
    assert ["See me." in results(config, [each])["output"] for each in (ANN, BO)] == [True, False]


def test_a_score_releases_a_student_who_was_refused(results, full_marks):
    flags, status = [Flag(NOT_ALLOWED, "")], GradeStatus.REFUSED
    refused = replace(full_marks, status=status, score=None, modules=[], drops=[], flags=flags)
    assert results("[students.ann]\nscore = 3", [ANN], refused)["score"] == 3
    assert "score" not in results("[students.ann]\nscore = 3", [BO], refused)


def test_there_is_no_score_without_the_metadata(results):
    with pytest.raises(CannotVerify, match="cannot be read"):
        results(LATE, None)
