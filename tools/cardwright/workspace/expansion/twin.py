"""Playing a drop's disguised twin on an engine, with the reference saying what should happen."""

import atexit
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from cardwright.course.modules import Module, card_files, find_module
from cardwright.documents.cards import read_course_cards
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.scenarios.differences import require_same_log, require_same_view
from cardwright.play.scenarios.play import snapshots, trace
from cardwright.play.scenarios.results import Json, Mismatch, Snapshot
from cardwright.workspace.expansion.disguise import Twin, faulty_recipe, make_twin


@dataclass(frozen=True)
class TwinResult:
    passed: bool
    twin: Twin
    # Where the engine first parted from the reference.
    message: str = ""
    timed_out: bool = False


def check_twin(module: int, spec: EngineSpec, seed: str | int) -> TwinResult:
    found = find_module(module)
    twin = make_twin(found, str(seed))
    cards = [*read_course_cards(card_files(module)), *twin.cards]
    # Connecting first lets the two engines load side by side.
    with connect(spec) as engine:
        traces = _reference_traces(found, cards, twin)
        try:
            for play, expected in zip(twin.plays, traces, strict=True):
                follow(engine, cards, play, module, twin.game_seed, expected)
        except (Mismatch, Fault) as problem:
            return TwinResult(False, twin, str(problem), isinstance(problem, EngineTimeout))
    return TwinResult(True, twin)


def _reference_traces(module: Module, cards: Sequence[Json], twin: Twin) -> list[list[Snapshot]]:
    try:
        return [trace(_reference(), cards, p, module.number, twin.game_seed) for p in twin.plays]
    except (Mismatch, Fault) as problem:
        raise faulty_recipe(module, f"the reference cannot play it ({problem})") from None


@cache
def _reference() -> Engine:
    """Started once, because a grader plays a twin for each drop of each student."""
    engine = connect(REFERENCE)
    atexit.register(engine.close)
    return engine


def follow(
    engine: Engine, cards: Sequence[Json], play: Json, module: int, seed: int, lead: list[Snapshot]
) -> None:
    """Raises Mismatch where the engine first parts from the trace that leads."""
    for expected, actual in zip(lead, snapshots(engine, cards, play, module, seed), strict=True):
        if actual.refusal != expected.refusal:
            should, was = (
                f"refused with {code}" if code else "accepted"
                for code in (expected.refusal, actual.refusal)
            )
            raise Mismatch(f"{expected.step} should be {should}, but was {was}.")
        require_same_view(expected.view, actual.view, f"after {expected.step}")
        require_same_log(expected.log, actual.log, expected.view, f"after {expected.step}")
