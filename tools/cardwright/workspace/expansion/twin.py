"""Playing a drop's disguised twin on an engine, with the reference saying what should happen."""

import atexit
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import Level, level_of
from cardwright.course.modules import Module, card_files, find_module
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.play import snapshots, trace
from cardwright.play.scenarios.steps import is_action
from cardwright.play.snapshots import Snapshot, lock_step
from cardwright.support.json_values import Json, strings_in
from cardwright.workspace.expansion.twin_cards import Twin, faulty_recipe, make_twin


@dataclass(frozen=True)
class TwinResult:
    passed: bool
    twin: Twin
    # Where the engine first parted from the reference.
    message: str = ""
    timed_out: bool = False


def check_twin(module: int, spec: EngineSpec, seed: str | int) -> TwinResult:
    """A play is cut short, and not failed, at a step that goes wrong without the twin as well.

    That is a fault for a module's tests to charge. The twin must still be seen to work somewhere.
    """
    found, level = find_module(module), level_of(module)
    twin = make_twin(found, str(seed))
    cards = [*read_course_cards(card_files(module)), *twin.cards]
    excused, was_seen = "", False
    # Connecting first lets the two engines load side by side.
    with connect(spec) as engine:
        for play, lead in zip(twin.plays, _reference_traces(found, cards, twin), strict=True):
            steps = list(filter(is_action, play.get("steps", ())))
            agreed, problem = _agreement(engine, cards, play, level, twin.game_seed, lead)
            was_seen |= problem is None or _mentions(steps[: max(agreed - 1, 0)], twin)
            if problem is None:
                continue
            if isinstance(problem, EngineTimeout):
                return TwinResult(False, twin, str(problem), timed_out=True)
            if not _fails_without_twin(
                engine, cards, play | {"steps": steps[:agreed]}, level, twin
            ):
                return TwinResult(False, twin, str(problem))
            excused = excused or str(problem)
    return TwinResult(True, twin) if was_seen else TwinResult(False, twin, excused)


def _fails_without_twin(
    engine: Engine, cards: Sequence[Json], play: Json, level: Level, twin: Twin
) -> bool:
    """Whether the play's last step is the first to go wrong, with the twin taken out of it."""
    if _mentions(play["steps"][-1:], twin):
        return False
    control = _without(play, twin)
    try:
        lead = trace(_reference(), cards, control, level, twin.game_seed)
    except (Mismatch, Fault):  # The play makes no sense without the twin.
        return False
    agreed, problem = _agreement(engine, cards, control, level, twin.game_seed, lead)
    return problem is not None and agreed == len(lead) - 1


def _mentions(value: Any, twin: Twin) -> bool:
    return any(card["name"] in text for text in strings_in(value) for card in twin.cards)


def _without(value: Any, twin: Twin) -> Any:
    if isinstance(value, list):
        return [each for each in value if not _mentions(each, twin)]
    if isinstance(value, dict):
        rest = {key: _without(each, twin) for key, each in value.items()}
        return {key: each for key, each in rest.items() if not _mentions(each, twin)}
    return value


def _agreement(
    engine: Engine, cards: Sequence[Json], play: Json, level: Level, seed: int, lead: list[Snapshot]
) -> tuple[int, Mismatch | Fault | None]:
    """How many snapshots, the set-up's first, match the `lead`; and what went wrong after them."""
    agreed = 0
    try:
        for _ in lock_step(lead, snapshots(engine, cards, play, level, seed)):
            agreed += 1
    except (Mismatch, Fault) as problem:
        return agreed, problem
    return agreed, None


def _reference_traces(module: Module, cards: Sequence[Json], twin: Twin) -> list[list[Snapshot]]:
    level = level_of(module.number)
    try:
        return [trace(_reference(), cards, p, level, twin.game_seed) for p in twin.plays]
    except (Mismatch, Fault) as problem:
        raise faulty_recipe(module, f"the reference cannot play it ({problem})") from None


@cache
def _reference() -> Engine:
    """Started once, because a grader plays a twin for each drop of each student."""
    engine = connect(REFERENCE)
    atexit.register(engine.close)
    return engine
