"""What `check`, `hint` and `drop` say to a learner in modules 23 and 24."""

from dataclasses import replace

from cardwright.checking.failure import Failure, Status
from cardwright.checking.failure_text import explain
from cardwright.checking.misconceptions import diagnose
from cardwright.checking.progress import Progress
from cardwright.checking.results import ModuleRun, TestResult
from cardwright.checking.run import run_tests
from cardwright.cli import check_report
from cardwright.course.modules import find_module
from cardwright.course.registry import find_game
from cardwright.workspace.layout import Workspace
from cardwright.workspace.measuring import Measurer
from cardwright.workspace.next_steps import next_steps
from cardwright.workspace.record_file import read_record

STACK = find_game("stack")

EXERCISE, STACK = find_module(22), find_module(23)


def results_of(number, status=Status.PASSED):
    failure = None if status is Status.PASSED else Failure(status, "No.")
    stages = find_module(number).stages
    return [TestResult("file::a", number, each.number, status, (), failure) for each in stages]


def test_an_exercise_must_pass_only_while_it_is_the_last_module(make_workspace):
    results = [*results_of(22, Status.NOT_STARTED), *results_of(23)]
    assert not Progress([EXERCISE], results).passed
    later = Progress([EXERCISE, STACK], results)
    assert later.passed
    record = replace(read_record(make_workspace()), current_module=23)
    assert next_steps(later, record)[-1].command == "cardwright check 22 --only"


def test_a_skipped_exercise_does_not_stop_a_hint(make_workspace, monkeypatch):
    def run(spec, numbers, on_result):
        assert 22 not in numbers
        yield from (ModuleRun(number, tuple(results_of(number)), ()) for number in numbers)

    monkeypatch.setattr("cardwright.checking.parallel.run_modules", run)
    measurer = Measurer(Workspace(make_workspace()))
    assert measurer.measure([EXERCISE, STACK], stop_at_failure=True).passed


def test_an_optional_stage_is_explained_once_it_is_begun(capsys):
    wrong = TestResult("file::b", 23, 7, Status.WRONG, (), Failure(Status.WRONG, "Out of order."))
    untouched = [each for each in results_of(23) if each.stage != 7]
    assert Progress([STACK], [*untouched, wrong]).optional_failure is None
    check_report._print_last_and_verdict(Progress([STACK], [*results_of(23), wrong]))
    assert "Out of order." in capsys.readouterr().out.partition("Module 23 passes.")[2]


def test_a_set_up_that_is_wrongly_accepted_gets_no_other_games_board_or_diagnosis(engine_with):
    allows_twins = """
        _strict = new_game

        def new_game(library, setup):
            seats = [
                seat | {"supply": list(dict.fromkeys(seat["supply"]))} for seat in setup["players"]
            ]
            return _strict(library, setup | {"players": seats})
    """
    results = run_tests(engine_with(24, allows_twins), [24], stop_at_failing_stage=True)
    [failed] = [each for each in results if not each.passed]
    text = " ".join(explain(failed).split())
    assert "is named twice" in text
    assert "a die named twice (the same owner and size)" in text
    assert "  supply    d4 #2" in failed.failure.board  # What the engine made of the set-up.
    assert diagnose(find_module(24), results) is None
