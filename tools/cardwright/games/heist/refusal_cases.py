"""Why a heist's move was refused, where the table says more than the code does."""

from cardwright.course.definition import Reason
from cardwright.play.views import View
from cardwright.support.json_values import Json


def _closer_reason(code: str, action: Json, view: View) -> Reason | None:
    gear = [c["id"] for c in view["players"][action["player"]]["hand"] if c["type"] == "gear"]
    if code in ("TargetRequired", "IllegalTarget") and action.get("card") in gear:
        return "Gear goes on one of your units or face-up leaders.", "heist.gear"
    return None


REASON = _closer_reason
