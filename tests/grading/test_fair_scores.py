"""Catch-ups, holds, packages and private cards: what each does to a score, and to the report."""

import json
import shutil
from dataclasses import replace

import pytest

from cardwright.engines.spec import Limits
from cardwright.grading.exports.gradescope import requirements
from cardwright.grading.exports.gradescope_results import results_document
from cardwright.grading.intake.hand_in import HandIn, Upload
from cardwright.grading.job import Job, run_job
from cardwright.grading.outputs.feedback import feedback
from cardwright.grading.policy import Policy
from cardwright.grading.policy_surprises import with_surprises
from cardwright.grading.result import Basis, StudentResult
from cardwright.grading.sample_class import add_to_harness, do_module
from cardwright.grading.scoring import scored
from cardwright.workspace.catching_up import catch_up
from cardwright.workspace.drops import finish_drop
from cardwright.workspace.layout import Workspace

ONE = Policy((1,), {"unseen": 0})
SECRET = "Private Bolt"
# Only the tests that expect a card to be refused fail.
LENIENT = """
_strict = load_cards
def load_cards(cards, schema):
    try:
        return _strict(cards, schema)
    except Exception:
        return _strict([], schema)
"""
ON_A_PRIVATE_CARD = """
_plain = load_cards
def load_cards(cards, schema):
    private = [card for card in cards if card.get("flavor") == "hush"]
    if private:
        {}
    return _plain(cards, schema)
"""


def graded(workspace, policy=ONE):
    hand_in = HandIn("student", (Upload(workspace.root, "student"),))
    return run_job(Job(hand_in, policy, "", None, alone=True)).result


def has_no_score_on_gradescope(result, policy):
    document = results_document(result, policy)
    return not any("score" in each for each in (document, *document["tests"]))


@pytest.fixture(scope="module")
def surprised(tmp_path_factory):
    folder = tmp_path_factory.mktemp("surprises") / "exam"
    card = {"name": SECRET, "type": "minion", "cost": 1, "attack": 1, "health": 1, "flavor": "hush"}
    plays = [{"setup": {"p0": {"board": [SECRET]}}}]
    (folder / "cards").mkdir(parents=True)
    (folder / "cards" / "bolt.json").write_text(json.dumps(card), encoding="utf-8")
    (folder / "surprise.json").write_text(json.dumps({"module": 1, "plays": plays}), "utf-8")
    return with_surprises(ONE, [folder])


@pytest.fixture
def unopened(make_workspace):
    """Has done module 01, and has not opened its drop."""
    do_module(workspace := Workspace(make_workspace()), 1)
    return workspace


def test_a_catch_up_costs_nothing_and_its_credit_is_for_the_rest(unopened, surprised):
    add_to_harness(unopened, LENIENT + ON_A_PRIVATE_CARD.format("raise KeyError"))
    own = graded(unopened, surprised).score
    assert 0 < own < 8
    catch_up(unopened, 1)
    result = graded(unopened, surprised)
    assert (result.score, result.modules[0].basis) == (own, Basis.CAUGHT_UP)

    generous = replace(surprised, catch_up_credit=0.5)
    result = scored(result, generous)
    assert result.modules[0].points == pytest.approx(own + (8 - own) / 2, abs=0.011)
    assert result.surprises[0].points == 1
    tests = results_document(result, generous)["tests"]
    assert sum(test["score"] for test in tests) == pytest.approx(result.score, abs=0.011)


def test_a_catch_up_that_the_release_graded_is_not_taken_for_own_work(unopened):
    result = graded(unopened)
    released = replace(result, modules=[replace(result.modules[0], basis=Basis.CAUGHT_UP)])
    assert scored(released, ONE).score == 0
    assert scored(released, replace(ONE, catch_up_credit=0.25)).score == 2


def test_a_drop_that_cannot_be_verified_holds_the_grade_while_it_is_worth_points(enrol):
    shutil.rmtree((work := enrol("work")).root / ".git")
    result = graded(work)
    assert (result.status, result.score) == ("held", 8)
    assert "Cannot verify drop 01" in result.reason
    assert "`cardwright submit`" in result.reason
    assert has_no_score_on_gradescope(result, ONE)
    result = scored(result, replace(ONE, weights={"drop_01": 0}))
    assert (result.status, result.score, result.reason) == ("graded", 8, "")

    for card in work.cards.glob("*.json"):
        card.unlink()
    assert graded(work).status == "graded"


def test_a_lost_engine_holds_the_grade_only_for_modules_that_were_begun(unopened):
    catch_up(unopened, 2)
    shutil.rmtree(unopened.root / ".git")
    result = graded(unopened, policy := Policy((1, 2), {"unseen": 0}))
    assert (result.status, result.score) == ("held", 0)
    assert "Cannot verify module 01:" in result.reason
    assert scored(result, replace(policy, weights={"module_01": 0})).status == "graded"


@pytest.mark.parametrize(
    ("where", "said"),
    [("now", "The engine imports"), ("base", "base of drop 01"), ("saved", "`catch-up 01` saved")],
)
def test_a_package_that_is_not_allowed_gives_no_score(unopened, cli, where, said):
    harness = unopened.src / "harness.py"
    clean = harness.read_bytes()
    add_to_harness(unopened, "\nimport click\n")
    if where == "base":
        cli("drop", 1, "--answer", cwd=unopened.root, expect=0)
        finish_drop(unopened, 1)
        harness.write_bytes(clean)
    elif where == "saved":
        catch_up(unopened, 1)
    result = graded(unopened)
    assert (result.status, result.score) == ("refused", None)
    assert said in result.reason
    assert 'packages = ["click"]' in result.reason
    assert has_no_score_on_gradescope(result, ONE)
    assert graded(unopened, replace(ONE, limits=Limits(packages=("click",)))).score == 8


def test_gradescope_installs_a_package_by_its_distributions_name():
    policy = replace(ONE, limits=Limits(packages=("markdown_it", "sortedcontainers")))
    assert requirements(policy) == ["markdown-it-py", "sortedcontainers"]


@pytest.mark.parametrize(
    ("telling", "status"),
    [
        ("raise ValueError(private)", "graded"),
        ("raise type('E', (Exception,), {'code': str(private)})()", "graded"),
        ("print(private); import os; os._exit(1)", "graded"),
        (
            "private[0]['attack'] += 1",
            "graded",
        ),
        ("__import__(private[0]['name'].replace(' ', '_'))", "refused"),
        ("print('bwrap: ' + str(private)); import os; os._exit(1)", "grader-fault"),
    ],
)
def test_no_private_card_reaches_the_student(unopened, surprised, sandbox, telling, status):
    add_to_harness(unopened, ON_A_PRIVATE_CARD.format(telling))
    policy = replace(surprised, limits=Limits(sandbox=sandbox))
    result = graded(unopened, policy)
    assert result.status == status
    assert not any(play.passed for each in result.surprises for play in each.plays)
    assert "Bolt" not in feedback(result) + json.dumps(results_document(result, policy))


def test_a_result_that_the_release_saved_keeps_its_detail_from_the_student(unopened, surprised):
    document = json.loads(json.dumps(graded(unopened, surprised).to_json()))
    document["surprises"][0]["plays"] = [{"status": "crashed", "summary": f"KeyError: {SECRET}"}]
    result = StudentResult.from_json(document)
    assert SECRET not in feedback(result)
    assert SECRET in result.surprises[0].plays[0].detail


def test_a_package_that_only_a_surprise_drop_needs_is_named(unopened, surprised):
    add_to_harness(unopened, ON_A_PRIVATE_CARD.format("import click"))
    result = graded(unopened, surprised)
    assert (result.status, result.score) == ("refused", None)
    assert 'packages = ["click"]' in result.reason


def test_the_actions_report_warns_of_a_package(unopened, cli):
    add_to_harness(unopened, "\nimport click\n")
    said = cli("export", "actions-report", cwd=unopened.root, expect=0).output
    assert "the grader will give this engine no score" in said
