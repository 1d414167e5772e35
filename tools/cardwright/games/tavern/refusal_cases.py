"""Why a tavern move was refused, where the table says more than the code does."""

from collections.abc import Sequence

from cardwright.course.definition import Reason
from cardwright.play.places import cards_in_view
from cardwright.play.text_parts import KeyPath, card_named, text_of_part
from cardwright.play.views import View
from cardwright.support.json_values import Json

_SPELL_LIKE = ("spell", "power")


def _closer_reason(code: str, action: Json, view: View, files: Sequence[Json]) -> Reason | None:
    if code == "IllegalTarget" and (shielded := _out_of_reach(action, view)):
        return shielded
    name = next((each.name for each in cards_in_view(view) if each.id == action.get("card")), "")
    card = card_named(name, files)

    def worded(key: str, template: str) -> str | None:
        paths = ((*_part_used(card, action), key), (key,))
        return next(
            filter(None, (text_of_part(card, path, template, files) for path in paths)), None
        )

    if code == "IllegalTarget" and _is_elusive(action, view) and card.get("type") in _SPELL_LIKE:
        return "It is Elusive, so no spell or Hero Power can be aimed at it.", "targeting.elusive"
    if code == "IllegalTarget" and (wanted := worded("target", "a")):
        return f"The target must be {wanted}.", "targeting.filter"
    if code == "TargetRequired" and (wanted := worded("target", "a")):
        return f"It needs {wanted} to aim at, and has none.", "targeting.required"
    if code == "ConditionNotMet" and (condition := worded("requires", "condition")):
        return f"It can be used only if {condition}.", "cost.condition"
    return None


def _part_used(card: Json, action: Json) -> KeyPath:
    """The mode or ability that the action uses, which has its own target and condition."""
    if action.get("modes"):
        return "modes", action["modes"][0]
    if action["action"] != "activate":
        return ()
    return ("abilities", action.get("ability") or 0) if "abilities" in card else ("activated",)


def _keywords_of_target(action: Json, sides: Sequence[Json]) -> Sequence[str]:
    characters = (each for side in sides for each in (side["hero"], *side["board"]))
    aimed_at = (each for each in characters if each["id"] == action.get("target"))
    return [word for each in aimed_at for word in each.get("keywords", ())]


def _is_elusive(action: Json, view: View) -> bool:
    return "elusive" in _keywords_of_target(action, [dict(side) for side in view["players"]])


def _out_of_reach(action: Json, view: View) -> Reason | None:
    enemies = [dict(side) for at, side in enumerate(view["players"]) if at != action["player"]]
    words, attacks = _keywords_of_target(action, enemies), action["action"] == "attack"
    if "stealth" in words:
        rule = "combat.stealth" if attacks else "targeting.stealth"
        return "It is in Stealth, so you cannot attack it or aim at it.", rule
    if "immune" in words:
        return "It is Immune, so you cannot attack it or aim at it.", "hero.immune"
    return ("Only an enemy minion or hero can be attacked.", "combat.target") if attacks else None


REASON = _closer_reason
