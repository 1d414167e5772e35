"""Which of an exam's cells an engine fails, with a bound on what its hangs may cost in time."""

from collections.abc import Iterator
from random import Random

from cardwright.analysis.unseen.batches import Trial
from cardwright.analysis.unseen.cells import Cell
from cardwright.analysis.unseen.exam import Exam
from cardwright.analysis.unseen.trying import PASSED, try_batch
from cardwright.engines.connection import Engine
from cardwright.engines.faults import EngineTimeout
from cardwright.grading.result import GIVEN_UP

_SPARE_HANGS, _MOST_HANGS = 4, 40


def failed_cells(engine: Engine, exam: Exam, *, patient: bool) -> Iterator[tuple[Trial, str]]:
    """The first failing case of each cell that has one, with its status.

    A hang costs only its own cell, until hangs outnumber the other cases by a few. If we are not
    `patient`, the first ends the exam.
    """
    failed: set[Cell | None] = set()
    hangs = answers = 0
    for batch in exam.batches:
        # Neighbours are alike, and a run of hangs among them would say nothing of the rest.
        left = Random(0).sample(batch, len(batch))
        while left and hangs < (min(_SPARE_HANGS + answers, _MOST_HANGS) if patient else 1):
            trials = left[:]
            for trial, result in zip(trials, try_batch(engine, trials), strict=True):
                del left[0]
                if result.status != PASSED and trial.cell not in failed:
                    failed.add(trial.cell)
                    yield trial, result.status
                if result.status == EngineTimeout.status:
                    hangs += 1
                    break
                answers += 1
            left = [trial for trial in left if trial.cell not in failed]
        for trial in left:
            if trial.cell not in failed:
                failed.add(trial.cell)
                yield trial, GIVEN_UP
