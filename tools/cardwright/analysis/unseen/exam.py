"""A module's directed cases for one seed, and which of its cells an engine passes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from cardwright.analysis.unseen.batches import Trial, make_batch, orders_for_cells
from cardwright.analysis.unseen.cells import Cell
from cardwright.analysis.unseen.trying import failing_trials
from cardwright.engines.connection import Engine
from cardwright.support.workers import map_in_workers


@dataclass(frozen=True)
class Exam:
    module: int
    batches: Sequence[Sequence[Trial]]

    @property
    def cells(self) -> list[Cell]:
        trials = (trial for batch in self.batches for trial in batch)
        return list(dict.fromkeys(trial.cell for trial in trials if trial.cell))


def make_exams(seed: object, modules: Iterable[int], jobs: int = 1) -> Iterator[Exam]:
    orders = [order for module in modules for order in orders_for_cells(seed, module)]
    batches = map_in_workers(make_batch, orders, jobs) if jobs > 1 else map(make_batch, orders)
    for module, made in groupby(zip(orders, batches, strict=True), lambda each: each[0].module):
        yield Exam(module, [batch.trials for _, batch in made])


def failures_in(engine: Engine, exam: Exam) -> Iterator[tuple[Trial, str]]:
    """Each case that fails, with its status. A cell passes only if all its cases do."""
    for batch in exam.batches:
        yield from failing_trials(engine, batch)
