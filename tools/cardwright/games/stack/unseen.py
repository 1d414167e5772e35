"""The stack games that no engine is judged by, since the rulebook leaves a part of them open."""

from collections.abc import Sequence
from itertools import takewhile

from cardwright.support.json_values import Json, objects_in

_DECLARATIONS = ("attack", "block")


def _doubt(module: int, cards: Sequence[Json], views: Sequence[Json], events: list[Json]) -> str:
    if any(map(_has_priority_beside_the_dying, views)):
        return "Whether passing priority makes a check is left open."
    if _ends_with_answers_to_deaths(views[-1], events):
        return "Whether the last check raises triggers is left open."
    if _may_discard_nothing(cards, views, events):
        return "Whether a discard of 0 opens a choice is left open."
    return ""


def _has_priority_beside_the_dying(view: Json) -> bool:
    if view["choice"] or view["winner"] is not None or view["step"] in _DECLARATIONS:
        return False
    healths = (card["health"] for side in view["players"] for card in side["board"])
    return any(health is not None and health <= 0 for health in healths)


def _ends_with_answers_to_deaths(last: Json, events: list[Json]) -> bool:
    if last["winner"] is None or not any(side["waiting"] for side in last["players"]):
        return False
    kinds = [each["event"] for each in events if each["event"] not in ("PlayerLost", "GameEnded")]
    return kinds[-1:] == ["Died"]


def _may_discard_nothing(cards: Sequence[Json], views: Sequence[Json], events: list[Json]) -> bool:
    """Whether a card whose discard may count 0 has resolved, with no sign that it counted more."""
    by_name = {card["name"]: card for card in cards}
    items = {item["id"]: by_name[item["name"]] for view in views for item in view["stack"]}
    for at, event in enumerate(events):
        if event["event"] != "Resolved":
            continue
        words = list(objects_in(items.get(event["id"])))
        counts = [each["discard"]["count"] for each in words if "discard" in each]
        if all(isinstance(count, int) and count > 0 for count in counts):
            continue
        resolving = takewhile(lambda each: each["event"] != "Passed", events[at:])
        was_asked = any(each.get("about") == "discard" for each in resolving)
        if not was_asked or len(counts) > 1 or any("forEach" in each for each in words):
            return True
    return False


DOUBT = _doubt
