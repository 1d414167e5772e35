"""Playing cases on the engine under test."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cardwright.analysis.unseen.batches import Trial
from cardwright.analysis.unseen.cases import Case, ReferenceGame, digest_of
from cardwright.course.schema import card_schema
from cardwright.engines.connection import Engine, Handle
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.play.mismatch import Mismatch
from cardwright.play.snapshots import Snapshot, lock_step
from cardwright.play.transcripts import Script, follow
from cardwright.support.json_values import Json

PASSED, WRONG = "passed", "wrong"
# An engine that hangs on so many cases in a row is taken to hang on the rest of their batch.
_MOST_HANGS_IN_A_ROW = 4


@dataclass(frozen=True)
class CaseResult:
    # PASSED, WRONG, or the status of a fault.
    status: str
    # What a fault said and where, less all that differs from case to case.
    symptom: str = ""
    at_import: bool = False


@dataclass(frozen=True)
class Parting:
    """Where an engine first does not do as the reference does."""

    problem: Mismatch | Fault
    script: Script
    # The reference's snapshots, and how many of them the engine matched.
    expected: Sequence[Snapshot]
    agreed: int

    @property
    def result(self) -> CaseResult:
        return _result_of(self.problem)


def try_batch(engine: Engine, trials: Sequence[Trial]) -> Iterator[CaseResult]:
    hangs, hung = 0, CaseResult(EngineTimeout.status)
    for cards, sharing in _libraries(engine, trials):
        for trial in sharing:
            result = hung if hangs >= _MOST_HANGS_IN_A_ROW else _try(engine, trial, cards)
            hangs = hangs + 1 if result == hung else 0
            yield result


def failing_trials(engine: Engine, trials: Sequence[Trial]) -> Iterator[tuple[Trial, str]]:
    """Each trial of one batch that fails, with its status."""
    for trial, result in zip(trials, try_batch(engine, trials), strict=True):
        if result.status != PASSED:
            yield trial, result.status


def parting_in(engine: Engine, case: Case) -> Parting | None:
    """Plays one case with care, in a library of its own. Raises Unsettled."""
    script, expected = ReferenceGame.of(case).answer(careful=True)
    agreed = 0
    try:
        shown = follow(engine, _library(engine, case, case.cards), script, careful=True)
        for _ in lock_step(_step_by_step(expected), _step_by_step(shown)):
            agreed += 1
    except (Mismatch, Fault) as problem:
        if isinstance(problem, Fault):
            problem.output = problem.output or engine.output()
        return Parting(problem, script, expected, agreed)
    return None


def _libraries(
    engine: Engine, trials: Sequence[Trial]
) -> Iterator[tuple[Sequence[Json], Sequence[Trial]]]:
    """As few as will load, so that a card which the engine cannot read fails only its own case."""
    cards = list({card["name"]: card for trial in trials for card in trial.case.cards}.values())
    try:
        if len(trials) > 1:
            _library(engine, trials[0].case, cards)
    except Fault as fault:
        if not (fault.at_import or isinstance(fault, EngineTimeout)):
            yield from _libraries(engine, trials[: len(trials) // 2])
            yield from _libraries(engine, trials[len(trials) // 2 :])
            return
        yield from ((trial.case.cards, [trial]) for trial in trials)
    else:
        yield cards, trials


def _library(engine: Engine, case: Case, cards: Sequence[Json]) -> Handle:
    engine.begin_test()
    return engine.shared_library(cards, card_schema(case.level))


def _try(engine: Engine, trial: Trial, cards: Sequence[Json]) -> CaseResult:
    try:
        shown = digest_of(follow(engine, _library(engine, trial.case, cards), trial.script))
    except (Mismatch, Fault) as problem:
        return _result_of(problem)
    return CaseResult(PASSED if shown == trial.digest else WRONG)


def _result_of(problem: Mismatch | Fault) -> CaseResult:
    if isinstance(problem, Mismatch):
        return CaseResult(WRONG)
    if isinstance(problem, EngineTimeout):  # It may be stopped anywhere in its loop.
        return CaseResult(problem.status, at_import=problem.at_import)
    said = re.sub(r"\d+|`\w+`", "", problem.message).partition(":")[0]
    return CaseResult(problem.status, str(problem.frames[-1:] or said), problem.at_import)


def _step_by_step(snapshots: Iterable[Snapshot]) -> Iterator[Snapshot]:
    """Each with only the events of its own step."""
    before = 0
    for snapshot in snapshots:
        yield replace(snapshot, log=snapshot.log[before:])
        before = len(snapshot.log)
