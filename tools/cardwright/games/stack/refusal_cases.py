"""Why a stack game's move was refused, where the table says more than the code does."""

from cardwright.course.definition import Reason
from cardwright.play.views import View
from cardwright.support.json_values import Json


def _closer_reason(code: str, action: Json, view: View) -> Reason | None:
    if code == "BadChoice" and view["choice"] and view["choice"]["about"] == "target":
        theirs = (side for at, side in enumerate(view["players"]) if at != action["player"])
        warded = {c["id"] for side in theirs for c in side["board"] if "warded" in c["keywords"]}
        if warded & set(action.get("cards", ())):
            return "It is warded.", "stack.warded"
    if (code, action["action"]) == ("WrongTime", "cast") and view["step"] in ("attack", "block"):
        return "Nobody has priority during a declaration.", "stack.priority"
    return None


REASON = _closer_reason
