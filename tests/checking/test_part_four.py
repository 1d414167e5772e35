"""What `check`, `hint` and `drop` say to a learner in modules 23 and 24."""

from dataclasses import replace

from cardwright.checking import progress as measuring
from cardwright.checking.explain import explain
from cardwright.checking.misconceptions import diagnose
from cardwright.checking.progress import Progress, measure_progress
from cardwright.checking.results import Failure, Status, TestResult
from cardwright.checking.run import run_tests
from cardwright.cli import check, drop
from cardwright.course.modules import find_module
from cardwright.course.registry import find_game
from cardwright.engines.spec import REFERENCE
from cardwright.workspace.locate import find_workspace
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


def test_a_skipped_exercise_stops_neither_a_hint_nor_a_drop(make_workspace, monkeypatch, capsys):
    def run(spec, numbers, **options):
        assert 22 not in numbers
        return [result for number in numbers for result in results_of(number)]

    monkeypatch.setattr(measuring, "run_tests", run)
    assert measure_progress(REFERENCE, [EXERCISE, STACK], stop_at_failing_stage=True).passed
    monkeypatch.chdir(make_workspace())
    for number in (22, 23):
        drop._warn_if_module_fails(find_workspace(), number)
    said = capsys.readouterr()
    assert ("Warning" in said.out, said.err) == (False, "")


def test_an_optional_stage_is_explained_once_it_is_begun(make_workspace, capsys):
    wrong = TestResult("file::b", 23, 7, Status.WRONG, (), Failure(Status.WRONG, "Out of order."))
    untouched = [each for each in results_of(23) if each.stage != 7]
    assert Progress([STACK], [*untouched, wrong]).optional_failure is None
    record = replace(read_record(make_workspace()), current_module=23)
    check._print_report(Progress([STACK], [*results_of(23), wrong]), record, [])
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
