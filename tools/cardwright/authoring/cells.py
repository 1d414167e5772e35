"""Every cell of a module has a case in which its word matters, unless its guide says why not."""

from collections.abc import Iterator

from cardwright.analysis.unseen.batches import make_batch, orders_for_cells
from cardwright.analysis.unseen.guide import FILE
from cardwright.analysis.unseen.trying import failing_trials
from cardwright.analysis.unseen.validity import problems_in
from cardwright.authoring.files import shown
from cardwright.authoring.module_engines import Bench
from cardwright.engines.connection import connect

# Far more than a learner waits for: a cell that is merely hard is not one that cannot matter.
_TRIES = 400
_SEED = "verify-course"


def check_cells(bench: Bench) -> Iterator[str]:
    guide = shown(bench.module.game.folder / FILE)
    with connect(bench.engine) as stage:
        for order in orders_for_cells(_SEED, bench.module.number, _TRIES):
            batch = make_batch(order)
            for cell in batch.idle:
                yield f"{guide}: no case makes `{cell.name}` matter. Give a hint, or an excuse."
            yield from (f"The reference crashed: {crash}" for crash in batch.crashes)
            for trial, _ in failing_trials(stage, batch.trials):
                yield f"The stage and the finished reference differ on `{trial.name}`."
            for trial in batch.trials:
                for problem in problems_in(trial.case.cards[:1], trial.case):
                    yield f"{guide}: a card for `{trial.name}` is not valid. {problem.cause}"
