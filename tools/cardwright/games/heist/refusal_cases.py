"""Why a heist's move was refused, where the table says more than the code does."""

from collections.abc import Sequence

from cardwright.course.definition import Reason
from cardwright.play.places import cards_in_view
from cardwright.play.text_parts import card_named, text_of_part
from cardwright.play.views import View
from cardwright.support.json_values import Json


def _closer_reason(code: str, action: Json, view: View, files: Sequence[Json]) -> Reason | None:
    if code not in ("TargetRequired", "IllegalTarget"):
        return None
    name = next((each.name for each in cards_in_view(view) if each.id == action.get("card")), "")
    card, activates = card_named(name, files), action["action"] == "activate"
    if card.get("type") == "gear" and not activates:
        if host := text_of_part(card, ("fits",), "a", files):
            return f"It goes only on {host} of yours.", "heist.fits"
        return "Gear goes on one of your units or face-up leaders.", "heist.gear"
    path, rule = (
        (("activated", "target"), "heist.activate") if activates else (("target",), "heist.program")
    )
    if not (wanted := text_of_part(card, path, "a", files)):
        return None
    if code == "TargetRequired":
        return f"It needs {wanted} to aim at, and has none.", rule
    return f"The target must be {wanted}.", rule


REASON = _closer_reason
