"""The instructor's TOML file."""

from datetime import datetime, timezone

import pytest

from cardwright.grading.policy import course_version, read_policy
from cardwright.support.errors import BadInput

WHOLE = f"""format = 1
course_version = "{course_version()}"
modules = [2, "04", "turns-and-mana"]
due = 2027-02-01T23:59:00-05:00

[weights]
module_02 = 20  # café
drop_02 = 0.5

[credit]
catch_up = 0.5

[limits]
call_seconds = 2
hand_in_mb = 50
"""


@pytest.fixture
def read(tmp_path):
    def run(text, through=None, encoding="utf-8"):
        (tmp_path / "term.toml").write_bytes(text.encode(encoding))
        return read_policy(tmp_path / "term.toml", through)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_every_setting_is_read(read, encoding):
    policy = read(WHOLE.replace("\n", "\r\n"), encoding=encoding)
    assert policy.modules == (2, 3, 4)
    assert policy.due == datetime(2027, 2, 2, 4, 59, tzinfo=timezone.utc)
    assert (policy.module_points(2), policy.drop_points(2)) == (20, 0.5)
    assert (policy.catch_up_credit, policy.answer_credit) == (0.5, 0)
    assert (policy.limits.call_seconds, policy.hand_in_mb) == (2, 50)


def test_through_bounds_the_listed_modules(read):
    assert read(WHOLE, through="03").modules == (2, 3)
    assert read("", through="03").modules == (1, 2, 3)


def test_a_bare_date_lasts_all_day(read):
    assert read("due = 2027-02-01", "1").due.strftime("%F %T") == "2027-02-01 23:59:59"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("format = 2", "Upgrade cardwright"),
        ('course_version = "0.0.1"', "pins course version '0.0.1'"),
        ("module = [1]", "Did you mean `modules`?"),
        ("modules = 4", "should be a list"),
        ("modules = [99]", "no module 99"),
        ("modules = []", "nothing to grade"),
        ('due = "01/02/2027"', "should be a date"),
        ("[weights]\ndue = 2027-02-01", "Move it above"),
        ("[weights]\nmodule_1 = 3", "Did you mean `module_01`?"),
        ('[weights]\nmodule_01 = "3"', "without quotes"),
        ("[weights]\nmodule_01 = nan", "is nan"),
        ("[credit]\ncatch_up = 50", "from 0 to 1"),
        ("limits = 3", "should be a table"),
        ("modules = [1", "Correct the TOML"),
    ],
)
def test_a_mistake_names_the_file_the_cause_and_the_fix(read, text, said):
    with pytest.raises(BadInput) as caught:
        read(text, through="1")
    assert "term.toml" in caught.value.cause
    assert said in str(caught.value)


def test_toml_must_be_utf8(read):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        read(WHOLE, encoding="utf-16")
