"""Boards, actions and events in words, with names in place of bare ids."""

from collections.abc import Mapping
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.course.games import TAVERN
from cardwright.engines.shapes import is_integer
from cardwright.play.driver.drawing import table_lines
from cardwright.play.driver.events import Event
from cardwright.play.driver.ids import Labels, label
from cardwright.play.driver.views import View, everything_in, game_shown, open_choice
from cardwright.support.text import printable

_MOST_NAMED_IN_A_PILE = 4
_HEADINGS = {
    "power": "power",
    "weapon": "weapon",
    "secrets": "secrets",
    "board": "board",
    "attachments": "attached",
    "hand": "hand",
    "deck": "deck",
    "graveyard": "graveyard",
}
_SHOWN_WHEN_EMPTY = ("board", "hand", "deck")


def labels_in(view: View) -> dict[int, str]:
    return {
        each.card["id"]: label(each.name, each.card["id"])
        for each in everything_in(view)
        if "id" in each.card
    }


def describe(value: object, labels: Labels) -> str:
    """Like `repr`, but `Damaged(target=Chillwind Yeti #3, amount=2)`."""
    if isinstance(value, Event):
        fields = (f"{key}={_field(key, each, labels)}" for key, each in value.fields.items())
        return f"{value.kind}({', '.join(fields)})"
    if isinstance(value, dict) and "action" in value:
        return describe_action(value, labels)
    if isinstance(value, list):
        return f"[{', '.join(describe(each, labels) for each in value)}]"
    return repr(value)


def describe_action(action: Mapping[str, Any], labels: Labels) -> str:
    said = {key: _field(key, value, labels) for key, value in action.items() if key != "action"}
    words = [f"player {said.pop('player', '?')}"]
    match action.get("action"):
        case "play" if "card" in said:
            words.append(f"plays {said.pop('card')}")
        case "attack" if "attacker" in said and "target" in said:
            words.append(f"attacks {said.pop('target')} with {said.pop('attacker')}")
        case "activate" if "card" in said:
            words.append(f"uses {said.pop('card')}")
        case "choose" if "cards" in said:
            words.append(f"picks {said.pop('cards')}")
        case "cast" | "call" | "deploy" as verb if "card" in said:
            words.append(f"{verb}s {said.pop('card')}")
        case "block" if "blocker" in said:
            words += ["blocks", *([said.pop("attacker")] if "attacker" in said else ())]
            words.append(f"with {said.pop('blocker')}")
        case "announce" if "numbers" in said:
            words.append(f"announces {said.pop('numbers')}")
        case "pass":
            words.append("passes")
        case "end_turn":
            words.append("ends the turn")
        case other:
            words.append(f"takes the action {other!r}")
    phrases = {"target": "on", "position": "at position"}
    words += [f"{phrases.get(key, f'with {key}')} {value}" for key, value in said.items()]
    return " ".join(words)


def board_lines(view: View) -> list[str]:
    """A masked view of any module, a few lines for each player."""
    if game_shown(view) != TAVERN:
        return table_lines(view, labels_in(view))
    lines = []
    if "turn" in view and "current" in view:
        lines.append(f"turn {view['turn']}, player {view['current']} to act")
    if "winner" in view and view["winner"] is not None:
        lines.append("a draw" if view["winner"] == "draw" else f"player {view['winner']} has won")
    if choice := open_choice(view):
        count = " to ".join(map(str, sorted({choice["min"], choice["max"]})))
        offer = _zone("options", choice["options"])
        lines.append(f"player {choice['player']} must pick {count} of {offer}")
    for player, zones in enumerate(view["players"]):
        lines.append(f"player {player}{_standing(zones)}")
        for zone, heading in _HEADINGS.items():
            if zone in zones and (zones[zone] or zone in _SHOWN_WHEN_EMPTY):
                cards = zones[zone] if isinstance(zones[zone], list) else [zones[zone]]
                lines.append(f"  {heading:<10}{_zone(zone, cards)}")
    return lines


def _field(key: str, value: object, labels: Labels) -> str:
    if key in ID_FIELDS and is_integer(value):
        return labels.get(value, f"#{value}")
    if key in ID_FIELDS and isinstance(value, list):
        return " and ".join(_field(key, each, labels) for each in value) or "nothing"
    return repr(value)


def _standing(zones: Mapping[str, Any]) -> str:
    hero = dict(zones["hero"]) if "hero" in zones else {}
    facts = []
    if "id" in hero and "health" in hero:
        facts.append(f"hero #{hero['id']} has {hero['health']} Health")
    if hero.get("armor"):
        facts.append(f"{hero['armor']} Armor")
    if hero.get("attack"):
        facts.append(f"{hero['attack']} Attack")
    facts += map(printable, hero.get("keywords", ()))
    if "mana" in zones and "crystals" in zones:
        facts.append(f"{zones['mana']}/{zones['crystals']} mana")
    if dict(zones).get("overload"):
        facts.append(f"Overload {zones['overload']}")
    return f": {', '.join(facts)}" if facts else ""


def _zone(zone: str, cards: list[dict[str, Any]]) -> str:
    if zone in ("deck", "graveyard") and len(cards) > _MOST_NAMED_IN_A_PILE:
        return f"{len(cards)} cards, first {_card(zone, cards[0])}"
    return ", ".join(_card(zone, card) for card in cards) or "(empty)"


def _card(zone: str, masked: dict[str, Any] | None) -> str:
    if masked is None:
        return "(hidden)"
    card = dict(masked)  # A report shows what there is, and demands nothing that is missing.
    words = [label(card.get("name", "card"), card.get("id", "?"))]
    if zone in ("hand", "power") and "cost" in card:
        words.append(f"({card['cost']} mana)")
    if zone == "weapon":
        words.append(f"{card.get('attack', '?')}/{card.get('durability', '?')}")
    if zone == "attachments":
        words.append(f"on #{card['host']}")
    if zone == "board":
        words.append(f"{card.get('attack', '?')}/{card.get('health', '?')}")
        if card.get("max_health", card.get("health")) != card.get("health"):
            words.append(f"(of {card['max_health']})")
        words += map(printable, card.get("keywords", ()))
    return " ".join(words)
