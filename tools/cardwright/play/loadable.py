"""Doing without a learner's cards that their engine cannot load yet, unless they are needed."""

from collections.abc import Collection, Sequence

from cardwright.course.card_sets import read_course_cards
from cardwright.course.file_kinds import identity
from cardwright.course.levels import Level
from cardwright.course.schema import card_schema
from cardwright.documents.mentions import needed_beside
from cardwright.engines.connection import Engine
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.support.json_values import Json


def unloadable_files(engine: Engine, level: Level, cards: Sequence[Json]) -> list[Json]:
    """Those of the learner's files that stop this library from loading.

    There are none if the engine cannot load the course's cards either: that is its own fault.
    """

    def loads(files: Sequence[Json]) -> bool:
        engine.begin_test()
        try:
            engine.shared_library(files, card_schema(level))
        except EngineTimeout:
            raise
        except Fault:
            return False
        return True

    handed_out = set(map(identity, read_course_cards(level.card_files)))
    own = [file for file in cards if identity(file) not in handed_out]
    try:
        if not own or loads(cards) or not loads([file for file in cards if file not in own]):
            return []
        return [file for file in own if not loads([file, *needed_beside([file], cards)])]
    except EngineTimeout:
        return []  # Each try would take as long. The command will meet the hang, and report it.


def without(unloadable: Collection[Json], cards: Sequence[Json], user: object = None) -> list[Json]:
    """What `user` names stays, so that the engine's fault is shown to whoever asked for it."""
    rest = [file for file in cards if file not in unloadable]
    return [*rest, *needed_beside([], unloadable, user)]
