"""Finding the event at which a failing game first left the reference's.

What a test compared may be anything that it drew from the log or the view, so that is no guide.
The reference is given the same calls, and the two games are held in lock-step.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardwright.course.levels import Level
from cardwright.engines.connection import Engine
from cardwright.engines.direct_reference import shared_reference
from cardwright.engines.faults import Fault
from cardwright.engines.history import Call
from cardwright.play.differences import first_differing
from cardwright.play.match import AnyEngine
from cardwright.play.mismatch import Mismatch
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.rules_text import unchecked_schema
from cardwright.play.snapshots import Observer, Snapshot, require_lock_step

_REPEATABLE = ("place", "act", "copy")


def first_differing_event(
    engine: Engine, calls: Sequence[Call], level: Level, kinds: Collection[str] = ()
) -> int | None:
    """Its place among the game's public events, from 0. None if no event is to blame.

    With `kinds`, which are those that the test read, only events of those kinds count.
    """
    names = [call.name for call in calls if not call.fatal]
    is_plain = names[:2] == ["load_cards", "new_game"] and set(names[2:]) <= set(_REPEATABLE)
    if not (is_plain and level.game.is_in_course and "log" in level.contract.calls):
        return None
    moves = list(calls[1 : len(names)])
    cards, schema = calls[0].arguments
    try:
        engine.begin_test()
        actual = list(_played(engine, engine.load_cards(cards, schema), moves, level, is_own=True))
    except Fault:
        return None
    expected: list[Snapshot] = []
    with suppress(Exception):  # It may be asked for a card that only the learner's game has.
        library = shared_reference().load_cards(cards, unchecked_schema(level.game))
        expected += _played(shared_reference(), library, moves, level, is_own=False)
    for should, was in zip(expected, actual, strict=False):
        try:
            require_lock_step([_only(kinds, should)], [_only(kinds, was)])
        except Mismatch as mismatch:
            return _place_of(mismatch, was, kinds)
    return None


def _played(
    engine: AnyEngine, library: Any, moves: list[Call], level: Level, is_own: bool
) -> Iterator[Snapshot]:
    """The learner's engine goes first, and leaves the moves with their ids renumbered."""
    game, observer = engine.new_game(library, *moves[0].arguments), Observer(level)
    numbering = observer.numbering
    for at, move in enumerate(moves):
        if move.name in ("place", "act"):
            [given] = move.arguments
            if is_own:
                moves[at] = replace(move, arguments=[with_ids_changed(given, numbering.number)])
            else:
                given = with_ids_changed(given, numbering.id)
            getattr(engine, move.name)(game, given)
        yield observer.snapshot(move.name, None, engine.view(game), engine.log(game))


def _only(kinds: Collection[str], snapshot: Snapshot) -> Snapshot:
    """The view is left out: in mid-module it rightly lacks what later stages add."""
    log = [event for event in snapshot.log if not kinds or event["event"] in kinds]
    return replace(snapshot, view={"players": []}, log=log)


def _place_of(mismatch: Mismatch, was: Snapshot, kinds: Collection[str]) -> int | None:
    log = was.log
    places = [at for at, event in enumerate(log) if not kinds or event["event"] in kinds]
    index = first_differing(mismatch.expected, mismatch.actual)
    if index is not None and index < len(places):
        return places[index]
    return len(log) - 1 if log else None  # An event is missing, and this is where it was due.
