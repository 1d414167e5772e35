"""Why a stack game's move was refused, where the table says more than the code does."""

from collections.abc import Sequence

from cardwright.course.definition import Reason
from cardwright.play.text_parts import KeyPath, card_named, text_of_part
from cardwright.play.views import View
from cardwright.support.json_values import Json


def _closer_reason(code: str, action: Json, view: View, files: Sequence[Json]) -> Reason | None:
    if code == "BadChoice" and view["choice"] and view["choice"]["about"] == "target":
        theirs = (side for at, side in enumerate(view["players"]) if at != action["player"])
        warded = {c["id"] for side in theirs for c in side["board"] if "warded" in c["keywords"]}
        if warded & set(action.get("cards", ())):
            return "It is Warded, so only its own player can aim at it.", "stack.warded"
        if wanted := _target_wanted(dict(view), files):
            return f"The target must be {wanted}.", "stack.slots"
    if (code, action["action"]) == ("WrongTime", "cast") and view["step"] in ("attack", "block"):
        return "Nothing can be cast while attackers or blockers are being picked.", "stack.priority"
    if code == "NoLegalTarget":
        hand = view["players"][action["player"]]["hand"]
        card = card_named(next((c["name"] for c in hand if c["id"] == action["card"]), ""), files)
        slots = [text_of_part(card, path, "one", files) for path in _slots(card, ())]
        if slots and None not in slots:
            return f"It needs {' and '.join(map(str, slots))} to aim at.", "stack.cast"
    return None


def _target_wanted(view: Json, files: Sequence[Json]) -> str | None:
    """The slot that is being filled. None if it could be that of several different triggers."""
    item = next((each for each in view["stack"] if each["id"] == view["choice"]["source"]), None)
    if item is None:
        return None
    card = card_named(item["name"], files)
    if item["source"] is not None:
        readings = [
            _slots(each, ("triggers", at)) for at, each in enumerate(card.get("triggers", ()))
        ]
    elif modes := card.get("modes"):
        readings = [[path for at in item["modes"] for path in _slots(modes[at], ("modes", at))]]
    else:
        readings = [_slots(card, ())]
    filled = len(item["targets"])
    texts = {text_of_part(card, each[filled], "one", files) for each in readings if each[filled:]}
    return texts.pop() if len(texts) == 1 else None


def _slots(part: Json, path: KeyPath) -> list[KeyPath]:
    return [(*path, "targets", at) for at in range(len(part.get("targets", ())))]


REASON = _closer_reason
