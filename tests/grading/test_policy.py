"""The instructor's TOML file."""

from datetime import datetime, timezone

import pytest

from cardwright.grading import course_pin
from cardwright.grading.policy import read_policy
from cardwright.support.errors import BadInput

WHOLE = f"""format = 1
course_version = "{course_pin.exact_pin()}"
modules = [2, "04", "turns-and-mana"]
due = 2027-02-01T23:59:00-05:00
packages = ["sortedcontainers"]
skip_tests = ["test_a_position_counts_the_minions_to_the_left"]

[late]
per_day = 0.1

[students.s1042]
due = 2027-02-03
score = 0
comment = "Regraded."
partners = ["s1077", 12]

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
    assert (policy.limits.packages, policy.late_per_day) == (("sortedcontainers",), 0.1)
    assert policy.skips("a.py::test_a_position_counts_the_minions_to_the_left[0]")
    assert not policy.skips("a.py::test_a_position")
    [(key, student)] = policy.students.items()
    assert (key, student.due.day, student.score) == ("s1042", 3, 0)
    assert (student.comment, student.partners) == ("Regraded.", ("s1077", "12"))


def test_no_package_is_allowed_unless_it_is_listed(read):
    assert read("", "1").limits.packages == ()


def test_a_pin_notices_changed_tests(read, monkeypatch):
    shipped = course_pin.exact_pin()
    monkeypatch.setattr(course_pin, "shipped_pin", lambda: shipped)
    pins = [f'course_version = "{pin}"' for pin in (shipped, course_pin.course_version())]
    assert [read(pin, "1").modules for pin in pins] == [(1,), (1,)]
    monkeypatch.setattr(course_pin, "course_digest", lambda: "edited")
    for pin in pins:
        with pytest.raises(BadInput, match=r"(?s)have changed since.*\+edited"):
            read(pin, "1")


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("01-a/tests/test_01_1_a.py", True),
        ("01-a/expansion/twin.json", True),
        ("cards/wisp.json", True),
        ("01-a/README.md", False),
    ],
)
def test_the_digest_covers_what_is_graded(tmp_path, monkeypatch, path, counts):
    monkeypatch.setattr(course_pin, "COURSE", tmp_path)
    (tmp_path / path).parent.mkdir(parents=True)
    digests = []
    for content in (b"one\n", b"one\r\n", b"two\n"):
        (tmp_path / path).write_bytes(content)
        digests.append(course_pin.course_digest.__wrapped__())
    assert (digests[0] == digests[1], digests[0] != digests[2]) == (True, counts)


def test_through_bounds_the_listed_modules(read):
    assert read(WHOLE, through="03").modules == (2, 3)
    assert read("", through="03").modules == (1, 2, 3)


def test_a_bare_date_lasts_all_day(read):
    assert read("due = 2027-02-01", "1").due.strftime("%F %T") == "2027-02-01 23:59:59"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("format = 2", "Upgrade cardwright"),
        ('course_version = "0.1.0"', "pins course version '0.1.0', and "),
        ("course_version = 0.2", "should be text"),
        ('packages = "numpy"', "should be a list"),
        ('packages = ["numpy>=2"]', "as `import` or pip takes them"),
        ('skip_tests = ["test_a_position_counts_the_minion_to_the_left"]', 'minions_to_the_left"?'),
        ('skip_tests = ["test_01x_boulderfist_ogre.py"]', "drop_01 = 0"),
        ("[late]\nper_day = 10", "from 0 to 1"),
        ("[late]\nper_day = 0.1", "no `due`"),
        ("[students]\nscore = 3", "[students.NAME]"),
        ("[students.a]\nscore = -1", "`students.a.score` is -1"),
        ("[students.a]\nscore = true", "`students.a.score` is True"),
        ("[students.a]\npartner = []", "Did you mean `partners`?"),
        ("[students.a.b]\nscore = 1", '[students."a.b"]'),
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
