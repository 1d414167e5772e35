"""One engine's results on the unseen cases of some modules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardwright.analysis.unseen.batches import Trial
from cardwright.analysis.unseen.cells import describe_cell
from cardwright.analysis.unseen.exam import Exam
from cardwright.engines.faults import EngineTimeout, NotStarted
from cardwright.engines.spec import EngineSpec
from cardwright.grading.private_engine import private_engine
from cardwright.grading.result import GIVEN_UP, FailedCell, RetryAlone
from cardwright.grading.unseen.answers import StoredExams
from cardwright.grading.unseen.failed_cells import failed_cells
from cardwright.grading.unseen.shown_case import shown_case

_DURING = "the unseen cases"


@dataclass(frozen=True)
class WrittenTests:
    """How an engine did on one module's written tests."""

    module: int
    any_passed: bool
    all_passed: bool


@dataclass(frozen=True)
class ExamResult:
    cells: int
    # The one that is explained comes first.
    failed: list[FailedCell]
    explanation: str


def examine(
    spec: EngineSpec,
    exams: StoredExams,
    modules: Sequence[WrittenTests],
    *,
    alone: bool,
    explain: bool,
) -> Iterator[ExamResult]:
    """A case is shrunk where no written test fails, and in the first module that has news."""
    has_shown = False
    with private_engine(spec, _DURING) as engine:
        for tests in modules:
            exam, failures = exams.exam(tests.module), []
            for trial, status in failed_cells(engine, exam, patient=tests.any_passed):
                if status == EngineTimeout.status and not alone:
                    raise RetryAlone
                failures.append((trial, status))
            failures, explanation = _plainest_first(failures, exam), ""
            for trial, status in failures[:1] if explain else ():
                # The written tests have already said that much, and a hang is dear to shrink.
                is_news = not has_shown and status not in (NotStarted.status, EngineTimeout.status)
                if tests.all_passed or is_news:
                    explanation, has_shown = shown_case(engine, spec, trial, status, _DURING), True
            failed = [
                FailedCell(trial.cell.name, status, describe_cell(trial.cell))
                for trial, status in failures
                if trial.cell
            ]
            yield ExamResult(len(exam.cells), failed, explanation)


def _plainest_first(failures: list[tuple[Trial, str]], exam: Exam) -> list[tuple[Trial, str]]:
    places = {cell: place for place, cell in enumerate(exam.cells)}

    def plainness(failure: tuple[Trial, str]) -> tuple[bool, bool, bool, int]:
        trial, status = failure
        assert trial.cell
        is_a_call = bool(trial.cell.topic)
        return status == GIVEN_UP, status == EngineTimeout.status, is_a_call, places[trial.cell]

    return sorted(failures, key=plainness)
