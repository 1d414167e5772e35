import json
import os
import sys
from textwrap import dedent

import pytest

from cardwright.checking import run
from cardwright.checking.failure_text import explain
from cardwright.checking.run import run_tests
from cardwright.course.card_sets import read_course_cards
from cardwright.course.modules import find_module
from cardwright.course.rulebook import rules
from cardwright.engines.spec import REFERENCE
from cardwright.support.errors import CannotVerify

HANGS = """
def load_cards(cards, schema):
    while True:
        pass
"""


@pytest.fixture
def course_test(tmp_path, monkeypatch):
    """Makes the given code the only test file of module 04."""

    def write(code):
        file = tmp_path / "course" / "04-effects" / "tests" / "test_04_2_example.py"
        file.parent.mkdir(parents=True)
        imports = "import pytest\nfrom cardwright.testing import Damaged, Healed, Played, rule\n"
        file.write_text(imports + dedent(code), encoding="utf-8")
        monkeypatch.setattr(run, "_files", lambda modules, drop: [file])

    return write


def test_results_come_in_the_courses_order_and_are_the_same_each_time():
    seen = []
    results = run_tests(REFERENCE, [1, 2], on_result=seen.append)
    places = [(result.module, result.stage) for result in results]
    assert places == sorted(places)
    assert set(places) == {(n, stage.number) for n in (1, 2) for stage in find_module(n).stages}
    assert all(result.passed and result.rules for result in results)
    assert len({result.id for result in results}) == len(results)
    assert results == seen == run_tests(REFERENCE, [1, 2])


def test_nobodys_pytest_settings_apply(engine_with, tmp_path, monkeypatch):
    (tmp_path / "conftest.py").write_text("raise SystemExit", encoding="utf-8")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = -k nothing", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_ADDOPTS", "--collect-only")
    monkeypatch.setenv("PYTEST_PLUGINS", "no_such_plugin")
    results = run_tests(engine_with(0), [1])
    assert {result.status for result in results} == {"not-started"}
    assert json.loads(json.dumps(results[0].to_json()))["status"] == "not-started"
    assert os.environ["PYTEST_ADDOPTS"] == "--collect-only"


def test_a_drop_needs_its_card():
    answer = read_course_cards(find_module(4).drop.answer_files)
    with_card = run_tests(REFERENCE, [], drop=4, learner_cards=answer)
    assert {(result.stage, result.status) for result in with_card} == {(None, "passed")}
    for result in run_tests(REFERENCE, [], drop=4):
        assert "for want of the card Shield Block" in explain(result)


def test_a_hang_forfeits_its_stage_and_then_the_run(engine_with):
    results = run_tests(engine_with(1, HANGS), [1], max_timeouts=2)
    assert {result.status for result in results} == {"timed-out"}
    assert [result.stage for result in results if result.ran] == [1, 2]
    assert "src/harness.py" in explain(results[0])


def test_it_can_stop_after_the_first_failing_stage(engine_with):
    results = run_tests(engine_with(1), [1, 2, 3], stop_at_failing_stage=True)
    assert {(result.module, result.stage) for result in results if not result.passed} == {(2, 1)}


def test_a_wrong_answer_shows_board_action_both_sides_rule_and_lesson(course_test):
    course_test("""
        @rule("effects.heal-cap")
        def test_example(new_game):
            "What it is for."
            game = new_game(p1={"health": 17})
            game.clear_log()
            card = game.play("Mind Blast")
            assert game.log() == [
                Played(player=0, id=card),
                Healed(target=game.hero(0), amount=1),
                Damaged(target=game.hero(1), amount=5),
            ]
    """)
    (result,) = run_tests(REFERENCE, [4])
    text = explain(result)
    assert result.status == "wrong"
    assert "What it is for." in text
    assert "has 17 Health" in text
    assert "player 0 plays Mind Blast" in text
    (differing,) = [line for line in text.splitlines() if line.lstrip().startswith(">")]
    assert "Healed(target=player 0's hero" in differing
    assert differing.endswith("| (nothing)")
    assert rules()["effects.heal-cap"].brief in " ".join(text.split())
    assert f'course/04-effects/README.md, "Stage 2: {find_module(4).stages[1].title}"' in text


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("assert game.mana(0) == 9", "wrong", "Wrong: Expected 9, but got 10."),
        ("assert game.mana(0) == 9, 'Own words.'", "wrong", "Wrong: Own words."),
        ("assert game.try_end_turn(1) is None", "wrong", "Expected None, but got 'NotYourTurn'"),
        ("assert game.mana(0) == 10 and game.mana(1) < 3", "wrong", "10 < 3"),
        ("assert not game.mana(0) == 10", "wrong", "not 10 == 10"),
        ("game.hand(0)[0]", "wrong", "IndexError"),
        ("game.end_turn(); game.log()[0].amount", "wrong", "TurnEnded has no field"),
        ("game.play('Wisp')", "set-up-wrongly", "the test's fault, not your engine's"),
    ],
)
def test_each_kind_of_failure_has_its_own_words(course_test, body, status, words):
    course_test(f"def test_example(new_game):\n    game = new_game()\n    {body}\n")
    (result,) = run_tests(REFERENCE, [4])
    assert result.status == status
    assert words in explain(result)


def test_a_crash_shows_the_learners_frames_and_prints_and_nothing_of_ours(engine_with):
    crashes = """
        def load_cards(cards, schema):
            import json
            print("so far \\x1b[2J so good")
            json.loads("{")
    """
    result = run_tests(engine_with(1, crashes), [1], stop_at_failing_stage=True)[0]
    text = explain(result)
    assert result.status == "crashed"
    assert result.printed_bytes > 0
    assert 'json.loads("{")' in text
    assert "so far \\x1b[2J so good" in text
    assert [line.split()[1].partition(":")[0] for line in text.splitlines() if ".py:" in line] == [
        "src/harness.py"
    ]


@pytest.mark.parametrize(
    "code",
    [
        "def test_example(new_game): misspelt",
        "def test_example(no_such_fixture): pass",
        "def test_example(new_game): new_game().summon(0, 'Test Filler').no_such(",
        "def test_example(): pytest.skip()",
        "@pytest.mark.xfail\ndef test_example(new_game): assert new_game().turn == 0",
        "def test_example(new_game): new_game().names(None)",
        "def test_example(new_game): new_game().no_such_method()",
        "def test_example(new_game): new_game(no_such_key=1)",
        "def helper_and_no_test(): pass",
    ],
)
def test_a_fault_of_ours_is_never_a_result(course_test, code):
    course_test(code)
    with pytest.raises(CannotVerify, match="not of the engine"):
        run_tests(REFERENCE, [4])


def test_ctrl_c_is_not_swallowed(course_test):
    course_test("def test_example(): raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        run_tests(REFERENCE, [4])


def test_rewritten_tests_are_cached_when_the_course_is_read_only(
    course_test, tmp_path, monkeypatch
):
    course_test("def test_example(new_game): assert new_game().turn == 1")
    # Permissions would not stop root, so the question is answered for it.
    monkeypatch.setattr(run, "_course_is_read_only", lambda: True)
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda *_, **__: str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    assert run_tests(REFERENCE, [4])[0].passed
    assert [file.relative_to(tmp_path).parts[0] for file in tmp_path.rglob("test_04_*.pyc")] == [
        "cache"
    ]
    assert sys.pycache_prefix is None


def test_ctrl_c_stops_the_run_even_if_it_breaks_what_it_lands_in():
    def interrupted(_result):
        try:
            raise KeyboardInterrupt
        finally:
            raise RuntimeError("release unlocked lock")

    with pytest.raises(KeyboardInterrupt):
        run_tests(REFERENCE, [1], on_result=interrupted)
