"""Why a tavern move was refused, where the table says more than the code does."""

from cardwright.course.definition import Reason
from cardwright.play.views import View
from cardwright.support.json_values import Json


def _closer_reason(code: str, action: Json, view: View) -> Reason | None:
    if code == "IllegalTarget":
        sides = (side for at, side in enumerate(view["players"]) if at != action["player"])
        enemies = {each["id"]: each for side in sides for each in (side["hero"], *side["board"])}
        words = dict(enemies.get(action.get("target"), {})).get("keywords", ())
        attacks = action["action"] == "attack"
        if "stealth" in words:
            return "It is in Stealth.", "combat.stealth" if attacks else "targeting.stealth"
        if "immune" in words:
            return "It is Immune.", "hero.immune"
        if attacks:
            return "Only an enemy character can be attacked.", "combat.target"
    return None


REASON = _closer_reason
