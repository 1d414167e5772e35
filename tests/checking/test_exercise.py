"""What module 22's tests make of a practice folder: its counts, its write-up and its next set."""

import json

import pytest

from cardwright.analysis.queries.card_trials import open_trial
from cardwright.analysis.queries.project import folder_project
from cardwright.analysis.queries.support import card_support, ranked_words
from cardwright.checking.plugin.exercise import Exercise
from cardwright.course.levels import level_of
from cardwright.course.modules import find_module
from cardwright.course.stages.derive import write_sources
from cardwright.course.stages.exercise import answered_files
from cardwright.engines.spec import REFERENCE, Limits

MODULE = find_module(22)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    write_sources(answered_files(MODULE), folder := tmp_path_factory.mktemp("answered"))
    return folder


@pytest.fixture(scope="module")
def exercise(root):
    yield (made := Exercise(MODULE, root, Limits()))
    made.close()


def test_a_failing_scenario_on_one_of_the_courses_cards_is_counted(exercise):
    before = exercise.failing(exercise.key["query"], on="unfixed")
    assert before == sorted([*exercise.key["affected"], "Raid Leader"])


@pytest.mark.parametrize(("shape", "before"), [(5, 4), (26, 4), (26, 5)])
def test_a_write_up_may_count_the_library_or_the_practice_cards(exercise, shape, before):
    assert exercise.fault_in_counts(f"Shape: {shape}. Before: {before}. Now: 0.") == ""


def test_an_untrue_count_is_named_and_not_given_away(exercise):
    fault = exercise.fault_in_counts("Shape: 5. Before: 3. Now: 0.")
    assert "failed before the fix" in fault
    assert not any(map(str.isdigit, fault))


@pytest.mark.parametrize(
    ("cause", "fault"),
    [
        ("auras.py gave an aura with no zone the wrong one.", ""),
        ("The index in kernel/abilities.py let an aura work from anywhere.", ""),
        ("auras.py", "list of words"),
        ("auras.py zone anywhere board default reader", "list of words"),
        ("The cat sat on the mat, and on auras.py.", "what that file did wrong"),
        ("combat.py gave an aura with no zone the wrong one.", "file that held the fault"),
    ],
)
def test_a_cause_names_the_real_file_and_says_what_it_did(exercise, cause, fault):
    found = exercise.fault_in_cause(cause)
    assert (fault in found) if fault else (found == "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_text_reads_the_same_however_it_was_saved(exercise, root, encoding):
    (root / "practice/note.txt").write_bytes("Subject\r\n\r\nBody é".encode(encoding))
    assert exercise.text("note.txt") == "Subject\n\nBody é"


@pytest.mark.proof
def test_the_next_set_is_sound_and_its_plan_is_what_support_ranks_first(exercise, root):
    folder, level = root / "practice/next-set", level_of(22)
    names = json.loads((folder / "numbers.json").read_bytes())
    with open_trial(folder_project(folder, level, REFERENCE), seeds=1) as trial:
        assert all(trial.verdict(name).passed for name in names)
    with open_trial(folder_project(folder, level), seeds=1, lent=exercise.engine("yours")) as trial:
        first = ranked_words(card_support(trial, list(names)), level.game)[0]
    assert {"build_first": first.word, "unlocks": first.unlocks} == exercise.key["plan"]
