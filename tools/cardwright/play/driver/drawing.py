"""The table of the stack game or the heist, as lines of text.

A report shows what there is, and demands nothing that the view still lacks.
"""

from collections.abc import Iterator
from typing import Any

from cardwright.play.driver.ids import Labels, label
from cardwright.play.driver.views import View
from cardwright.support.text import printable

_MOST_NAMED_IN_A_PILE = 4
_ZONES = (
    *("waiting", "leaders", "face_down", "board", "gear", "haul", "supply"),
    *("hand", "deck", "graveyard", "exile", "gone"),
)
_SHOWN_WHEN_EMPTY = ("board", "hand", "deck", "haul")
# Key of a card or an item -> how to say the ids that it holds.
_LINKS = {
    "source": "from",
    "targets": "at",
    "attacking": "attacking",
    "blocking": "blocking",
    "host": "on",
}


def table_lines(masked: View, labels: Labels) -> list[str]:
    view = dict(masked)
    lines = [*_moment(view, labels)]
    if "stack" in view:
        items = [_item(dict(each), labels) for each in reversed(view["stack"])]
        lines += ["stack, top first", *items] if items else ["stack (empty)"]
    for player, side in enumerate(map(dict, view["players"])):
        name = f"player {player}" + (f" #{side['id']}" if "id" in side else "")
        lines.append(": ".join(filter(None, (name, ", ".join(_standing(side))))))
        for zone in _ZONES:
            if side.get(zone) or (zone in side and zone in _SHOWN_WHEN_EMPTY):
                lines.append(f"  {zone.replace('_', ' '):<10}{_zone(zone, side[zone], labels)}")
    return lines


def _moment(view: dict[str, Any], labels: Labels) -> Iterator[str]:
    wording = {
        "turn": "turn {}",
        "current": "player {}'s",
        "step": "{} step",
        "to_act": "player {} to act",
    }
    if said := [text.format(view[k]) for k, text in wording.items() if view.get(k) is not None]:
        yield ", ".join(said)
    if (winner := view.get("winner")) is not None:
        yield "a draw" if winner == "draw" else f"player {winner} has won"
    if attack := dict(view.get("attack") or {}):
        attacker, target = (_named(attack.get(key), labels) for key in ("attacker", "target"))
        yield f"{attacker} is attacking {target}" + (", blocked" if attack.get("blocked") else "")
    if view.get("choice"):
        yield question(view["choice"], labels)


def question(masked: dict[str, Any], labels: Labels) -> str:
    """`player 0 must pick 1 of Bear #3, player 1 #2 (target, for Spark #7)`"""
    choice = dict(masked)
    count = " to ".join(dict.fromkeys(str(choice.get(key, "?")) for key in ("min", "max")))
    options = [
        labels.get(each["id"], label(each["name"], each["id"])) if each else "(hidden)"
        for each in choice.get("options", ())
    ]
    offer = ", ".join([*options, *map(str, choice.get("numbers", ()))])
    asker = "" if choice.get("source") is None else f", for {_named(choice['source'], labels)}"
    reason = f" ({choice['about']}{asker})" if "about" in choice else ""
    return f"player {choice.get('player', '?')} must pick {count} of {offer}{reason}"


def _standing(side: dict[str, Any]) -> Iterator[str]:
    if side.get("out"):
        yield "out"
    yield from (f"{side[key]} {key}" for key in ("life", "credits", "reputation") if key in side)
    if "mana" in side and "crystals" in side:
        yield f"{side['mana']}/{side['crystals']} mana"


def _item(item: dict[str, Any], labels: Labels) -> str:
    return f"  {_card('stack', item, labels)}, player {item.get('player', '?')}'s"


def _zone(zone: str, cards: list[Any], labels: Labels) -> str:
    if zone in ("deck", "graveyard") and len(cards) > _MOST_NAMED_IN_A_PILE:
        return f"{len(cards)} cards, first {_card(zone, cards[0], labels)}"
    return ", ".join(_card(zone, card, labels) for card in cards) or "(empty)"


def _card(zone: str, masked: dict[str, Any] | None, labels: Labels) -> str:
    if masked is None:
        return "(hidden)"
    card = {key: value for key, value in masked.items() if value is not None and value != []}
    words = [label(card.get("name", "card"), card.get("id", "?"))]
    if zone == "hand":
        return " ".join([*words, *([f"(costs {card['cost']})"] if "cost" in card else ())])
    if "attack" in card and "health" in card:
        words.append(f"{card['attack']}/{card['health']}")
        if card.get("max_health", card["health"]) != card["health"]:
            words.append(f"(of {card['max_health']})")
    wording = {"power": "power {}", "value": "showing {}", "modes": "modes {}"}
    words += [text.format(card[key]) for key, text in wording.items() if key in card]
    if zone == "haul" and "owner" in card:
        words.append(f"(player {card['owner']}'s)")
    if card.get("x"):
        words.append(f"X={card['x']}")
    words += map(printable, card.get("keywords", ()))
    words += [state for state in ("tapped", "spent") if card.get(state)]
    for key, word in _LINKS.items():
        if key in card:
            words.append(f"{word} {_named(card[key], labels)}")
    return " ".join(words)


def _named(ids: Any, labels: Labels) -> str:
    listed = ids if isinstance(ids, list) else [ids]
    return " and ".join(labels.get(each, f"#{each}") for each in listed)
