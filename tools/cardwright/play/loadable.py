"""Doing without a learner's cards that their engine cannot load yet, unless they are needed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from cardwright.course.card_sets import read_course_cards
from cardwright.course.file_kinds import identity
from cardwright.course.levels import Level
from cardwright.course.schema import card_schema
from cardwright.documents.mentions import needed_beside
from cardwright.engines.connection import Engine
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.support.json_values import Json


@dataclass(frozen=True)
class Unloadable:
    file: Json
    fault: Fault


def load_fault(engine: Engine, level: Level, files: Sequence[Json]) -> Fault | None:
    """What stops the engine from loading these files, if anything. A hang is raised."""
    engine.begin_test()
    try:
        engine.shared_library(files, card_schema(level))
    except EngineTimeout:
        raise
    except Fault as fault:
        return fault
    return None


def unloadable_files(engine: Engine, level: Level, cards: Sequence[Json]) -> list[Unloadable]:
    """Those of the learner's files that stop this library from loading.

    There are none if the engine cannot load the course's cards either: that is its own fault.
    """
    fault_in = partial(load_fault, engine, level)
    handed_out = set(map(identity, read_course_cards(level.card_files)))
    own = [file for file in cards if identity(file) not in handed_out]
    try:
        if not (own and fault_in(cards)) or fault_in([file for file in cards if file not in own]):
            return []
        tried = ((file, fault_in([file, *needed_beside([file], cards)])) for file in own)
        return [Unloadable(file, fault) for file, fault in tried if fault]
    except EngineTimeout:
        return []  # Each try would take as long. The command will meet the hang, and report it.


def without(unloadable: Collection[Json], cards: Sequence[Json], user: object = None) -> list[Json]:
    """What `user` names stays, so that the engine's fault is shown to whoever asked for it."""
    rest = [file for file in cards if file not in unloadable]
    return [*rest, *needed_beside([], unloadable, user)]
