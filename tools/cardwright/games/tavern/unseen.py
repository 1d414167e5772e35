"""The tavern games that no engine is judged by, though the finished reference plays them."""

from collections import Counter
from collections.abc import Sequence

from cardwright.support.json_values import Json

_DEATH_SINCE = 7


def _doubt(module: int, cards: Sequence[Json], views: Sequence[Json], events: list[Json]) -> str:
    if module < _DEATH_SINCE and _has_a_mortal_wound(cards, views[0], events):
        return "What becomes of the mortally wounded is not settled yet."
    return ""


def _has_a_mortal_wound(cards: Sequence[Json], start: Json, events: list[Json]) -> bool:
    """But for a blow that ends the game at once. It errs on the safe side, by ignoring healing."""
    sides = start["players"]
    health = {
        each["id"]: each["health"] for side in sides for each in (side["hero"], *side["board"])
    }
    taken = Counter[int]()
    ends = bool(events) and events[-1]["event"] == "GameEnded" and events[-1]["winner"] != "draw"
    for event in events[:-2] if ends else events:
        if event["event"] == "Damaged":
            taken[event["target"]] += event["amount"]
    newcomers = min((card["health"] for card in cards if "health" in card), default=1)
    return any(amount >= health.get(id, newcomers) for id, amount in taken.items())


DOUBT = _doubt
