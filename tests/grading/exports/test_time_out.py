"""The time-out that `export gradescope` advises."""

import zipfile

from cardwright.grading.exports.gradescope import advised_minutes
from cardwright.grading.policy import read_policy


def test_the_whole_course_fits_the_least_time():
    minutes = [advised_minutes(read_policy(None, last)) for last in ("01", "12", "18", "24")]
    assert minutes == [10, 10, 10, 10]


def test_the_grader_stops_itself_by_the_time_that_is_advised(cli, tmp_path):
    said = cli("export", "gradescope", "--through", 24, cwd=tmp_path, expect=0).output
    assert "time-out of 10 minutes" in said
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert f" {10 * 60 - 45} " in archive.read("run_autograder").decode()
