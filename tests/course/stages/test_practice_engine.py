"""Which of an exercise's files are handed out again, to a learner who is in the middle of it."""

import pytest

from cardwright.course.modules import find_module
from cardwright.course.stages.derive import write_sources
from cardwright.course.stages.exercise import missing_starting_files, starting_files

MODULE = find_module(22)
ENGINE_FILE, FORM = "practice/src/engine/tavern/view.py", "practice/triage.json"


@pytest.fixture
def files():
    return {p: text for p, text in starting_files(MODULE).items() if p not in (ENGINE_FILE, FORM)}


def test_at_first_every_file_is_missing(tmp_path):
    assert missing_starting_files(MODULE, tmp_path) == starting_files(MODULE)


def test_a_deleted_file_comes_back_to_an_engine_that_has_been_edited(files, tmp_path):
    files["practice/src/engine/kernel/auras.py"] += "# Fixed.\n"
    write_sources({path: text.replace("\n", "\r\n") for path, text in files.items()}, tmp_path)
    assert set(missing_starting_files(MODULE, tmp_path)) == {ENGINE_FILE, FORM}


def test_another_versions_engine_is_not_mixed_with_this_ones(files, tmp_path):
    write_sources({path: f"{text}# Older.\n" for path, text in files.items()}, tmp_path)
    assert set(missing_starting_files(MODULE, tmp_path)) == {FORM}
