"""Telling the player why a move was refused, from the game's own table of reasons."""

from collections.abc import Callable, Sequence

from cardwright.course.definition import GameDefinition, Reason
from cardwright.engines.connection import Refusal
from cardwright.play.views import View, open_choice
from cardwright.support.json_values import Json

_Closer = Callable[[str, Json, View, Sequence[Json]], Reason | None]


def explain_refusal(
    game: GameDefinition, refusal: Refusal, action: Json, view: View, files: Sequence[Json] = ()
) -> Reason:
    """One code may cover several reasons. The action, the table and the card `files` say which."""
    code = refusal.code
    none: _Closer = lambda *_: None  # noqa: E731
    if closer := game.extension("refusal_cases", "REASON", none)(code, action, view, files):
        return closer
    about = dict(open_choice(view) or {}).get("about")
    for key in (f"{code}.{action['action']}", f"{code}.{about}", code):
        if reason := game.refusals.get(key):
            return (reason, None) if isinstance(reason, str) else reason
    if not game.is_in_course and refusal.message:
        return refusal.message, None
    return f"The engine refused with {code}.", None
