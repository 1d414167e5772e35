"""Module 22 from the hand-out to the grade, in a real workspace."""

import json
import shutil

import pytest

from cardwright.checking.run import run_tests
from cardwright.course.modules import find_module
from cardwright.engines.connection import connect
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE
from cardwright.grading.outputs.feedback import feedback
from cardwright.grading.policy import Policy
from cardwright.grading.sample_class import do_module, write_card
from cardwright.grading.student import grade_workspace
from cardwright.workspace.catching_up import catch_up, undo_catch_up
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.expansion.own_tests import read_own_tests, try_own_tests
from cardwright.workspace.layout import Workspace
from cardwright.workspace.modules import start_module, update

MODULE = find_module(22)


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    workspace = create_workspace(tmp_path_factory.mktemp("exercise") / "started")
    start_module(workspace, 22)
    return workspace


@pytest.fixture
def learner(started, tmp_path):
    return Workspace(shutil.copytree(started.root, tmp_path / "learner"))


def test_an_update_keeps_edits_and_brings_back_what_was_deleted(learner):
    playbook, ratchet = learner.root / "notes/playbook.md", learner.root / "practice/ratchet.json"
    original = ratchet.read_bytes()
    playbook.write_text("mine")
    ratchet.unlink()
    update(learner)
    assert (playbook.read_text(), ratchet.read_bytes()) == ("mine", original)


def test_catching_up_puts_in_the_answers_and_can_be_undone(learner):
    for path in ("notes/playbook.md", "practice/write-up.md"):
        (learner.root / path).write_text("mine")
    catch_up(learner, 22)
    failed = [each.name for each in run_tests(engine_spec(learner.root), [22]) if not each.passed]
    assert failed == ["test_the_playbook_has_what_you_learned"]
    assert (learner.root / "notes/playbook.md").read_text() == "mine"
    undo_catch_up(learner)
    assert (learner.root / "practice/write-up.md").read_text() == "mine"
    assert not (learner.root / "practice/tests/reproduction.json").exists()


def test_a_catch_up_earns_what_the_learners_own_practice_folder_does(learner):
    catch_up(learner, 22)
    [module] = grade_workspace(learner.root, Policy((22,)), "caught-up").modules
    assert module.points < module.max_points / 2
    assert all(test.passed for test in module.after_catch_up if test.stage <= 5)


def test_a_failure_points_at_the_practice_folder_and_not_at_the_course_or_src(learner):
    (learner.root / "practice/triage.json").write_text('{"report-1": ')
    auras = learner.root / "practice/src/engine/kernel/auras.py"
    auras.write_text(auras.read_text().replace('"anywhere"', "BOARD"))
    results = run_tests(engine_spec(learner.root), [22])
    typo, crash = (next(each.failure for each in results if each.stage == n) for n in (1, 3))
    assert "triage.json" in typo.detail
    assert "the test's fault" not in typo.advice
    assert crash.frames[-2].startswith("practice/src/engine/kernel/auras.py")


def test_vacuous_failing_and_repeated_tests_earn_nothing():
    good = read_own_tests(MODULE.drop.answer_tests)[0]
    scenarios = [
        good,
        good | {"name": "again"},
        good | {"name": "vacuous", "expect": [{"winner": None}], "steps": []},
        good | {"name": "failing", "expect": [{"winner": "p0"}]},
    ]
    with connect(REFERENCE) as engine:
        catch = try_own_tests(MODULE, scenarios, engine)
    assert [line.split()[0] for line in catch.worthless] == ["again", "failing", "vacuous"]
    assert catch.credit == pytest.approx(4 / 12)


@pytest.mark.proof
def test_a_few_scenarios_that_catch_every_wrong_version_earn_it_all():
    scenarios = read_own_tests(MODULE.drop.answer_tests)
    with connect(REFERENCE) as engine:
        caught_by = try_own_tests(MODULE, scenarios, engine).caught_by
        needed = {names[-1] for names in caught_by.values()}
        few = [scenario for scenario in scenarios if scenario["name"] in needed]
        assert len(few) < len(scenarios)
        assert try_own_tests(MODULE, few, engine).credit == 1


def test_grading_shows_the_write_up_and_gives_part_of_the_drop(learner):
    do_module(learner, 22)
    write_card(learner, 22)
    tests = learner.root / MODULE.drop.own_tests_path
    all_but_the_log = read_own_tests(tests)[:-1]
    tests.write_text(json.dumps({"scenarios": all_but_the_log}))
    result = grade_workspace(learner.root, Policy((22,)), "no-log-test")
    [module], [drop] = result.modules, result.drops
    assert module.points == module.max_points
    assert drop.points == round(drop.max_points * 11 / 12, 2)
    assert "were listed in the ratchet under guesses" in feedback(result)
    assert "Not caught: a version that does the right things in the wrong order" in feedback(result)
