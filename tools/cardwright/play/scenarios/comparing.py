"""A scenario's `compare`: the whole of its game must be as the reference's is."""

from collections.abc import Sequence

from cardwright.course.levels import Level
from cardwright.course.schema import card_schema
from cardwright.engines.connection import Engine
from cardwright.engines.history import Call
from cardwright.play.match import Opening
from cardwright.play.snapshots import require_lock_step
from cardwright.play.transcripts import OPTIONAL_CALLS, Script, follow, lead
from cardwright.support.json_values import Json


def require_like_the_reference(
    engine: Engine, reference: Engine, level: Level, calls: Sequence[str]
) -> None:
    """Plays again, on both, the game that the reference has just played."""
    load, start, *rest = reference.history.of()
    cards, schema = load.arguments[0], card_schema(level)
    opening = Opening(level, start.arguments[0], tuple(_given_to("place", rest)))
    optional = tuple(call for call in calls if call in OPTIONAL_CALLS)
    script = Script.about(cards, opening, _given_to("act", rest), optional)
    script, expected = lead(reference, reference.shared_library(cards, schema), script, True)
    require_lock_step(expected, follow(engine, engine.shared_library(cards, schema), script, True))


def _given_to(name: str, calls: Sequence[Call]) -> list[Json]:
    return [call.arguments[0] for call in calls if call.name == name]
