"""A view of any game, as lines of text. It shows what there is, and demands nothing.

A game's definition says what to show as *facts*, such as "{attack}/{health}". A fact is left out if
one of its keys is missing or empty, if a key marked `{armor?}` is 0 or False, or if one marked
`{max_health?health}` equals that other key. A flag that is True shows as its own name.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import Zone
from cardwright.play.ids import Labels
from cardwright.play.views import View, game_shown, labels_in, player_to_act
from cardwright.support.text import printable

_BLANK = re.compile(r"\{([\w.]+)(?:(\?)(\w*))?\}")
_MOST_NAMED_IN_A_PILE = 4
_NOT_FACTS = ("id", "name", "type")


def board_lines(masked: View, labels: Labels | None = None) -> list[str]:
    """`labels` name the cards. By default each is its name and its id."""
    game, view = game_shown(masked), dict(masked)
    labels = labels_in(masked) if labels is None else labels
    lines = [*_moment(view), ", ".join(_facts(game.board.moment, view, labels))]
    if view.get("choice"):
        lines.append(question(view["choice"], labels))
    for key, zone in game.shared.items():
        if zone.part == "item" and key in view:
            lines += _waiting_items(key, zone, view[key], labels)
        elif zone.part == "card" and key in view:
            lines.append(f"{_heading(key, zone):<11} {_zone(zone, view[key] or [], labels)}")
    for player, side in enumerate(map(dict, view["players"])):
        name = labels.get(side.get("id", ""), f"player {player}")
        facts = ", ".join(_facts(game.board.player, side, labels))
        lines.append(f"{name}: {facts}" if facts else name)
        for key in game.board.zones or game.zones:
            zone = game.zones[key]
            if side.get(key) or (key in side and zone.shown_empty):
                lines.append(f"  {_heading(key, zone):<9} {_zone(zone, side[key], labels)}")
    return list(filter(None, lines))


def question(masked: Mapping[str, Any], labels: Labels) -> str:
    """`player 0 must pick 1 of Bear #3, player 1 #2 (target, for Spark #7)`"""
    choice = dict(masked)
    count = " to ".join(dict.fromkeys(str(choice.get(key, "?")) for key in ("min", "max")))
    options = [_name(each, labels) for each in choice.get("options", ())]
    offer = ", ".join([*options, *map(str, choice.get("numbers", ()))]) or "(empty)"
    asker = "" if choice.get("source") is None else f", for {_named(choice['source'], labels)}"
    reason = f" ({choice['about']}{asker})" if "about" in choice else ""
    return f"player {choice.get('player', '?')} must pick {count} of {offer}{reason}"


def _moment(view: dict[str, Any]) -> Iterator[str]:
    actor, current = player_to_act(view), view.get("current")
    part = f"{view['step']} step" if "step" in view else "turn" * (actor != current)
    words = [
        "turn" in view and f"turn {view['turn']}",
        current is not None and part and f"player {current}'s {part}",
        actor is not None and f"player {actor} to act",
    ]
    yield ", ".join(word for word in words if word)
    if (winner := view.get("winner")) is not None:
        yield "a draw" if winner == "draw" else f"player {winner} has won"


def _heading(key: str, zone: Zone) -> str:
    return zone.heading or key.replace("_", " ")


def _waiting_items(key: str, zone: Zone, cards: list[Any], labels: Labels) -> Iterator[str]:
    yield f"{key}, top first" if cards else f"{key} (empty)"
    for card in reversed(cards):
        whose = _facts(["player {player}'s"], card or {}, labels)
        yield f"  {', '.join([_card(zone, card, labels), *whose])}"


def _zone(zone: Zone, held: Any, labels: Labels) -> str:
    cards = held if isinstance(held, list) else [held]
    if zone.pile and len(cards) > _MOST_NAMED_IN_A_PILE:
        return f"{len(cards)} cards, first {_card(zone, cards[0], labels)}"
    return ", ".join(_card(zone, card, labels) for card in cards) or "(empty)"


def _card(zone: Zone, card: Mapping[str, Any] | None, labels: Labels) -> str:
    return " ".join([_name(card, labels), *_facts(zone.shows, card or {}, labels)])


def _name(masked: Mapping[str, Any] | None, labels: Labels) -> str:
    if masked is None:
        return "(hidden)"
    card = dict(masked)
    return labels.get(card.get("id", ""), printable(card.get("name", "card")))


def _facts(facts: Iterable[str] | None, part: Mapping[str, Any], labels: Labels) -> Iterator[str]:
    """With no facts given, every number and flag is one."""
    if facts is None:
        facts = [
            f"{{{key}?}}" if isinstance(value, bool) else f"{key} {{{key}}}"
            for key, value in part.items()
            if isinstance(value, int) and key not in _NOT_FACTS
        ]
    for fact in facts:
        words = {blank[0]: _filled(blank, part, labels) for blank in _BLANK.finditer(fact)}
        if all(words.values()):
            yield _BLANK.sub(lambda blank: words[blank[0]], fact)  # noqa: B023


def _filled(blank: re.Match[str], part: Mapping[str, Any], labels: Labels) -> str:
    path, is_marked, other = blank.groups()
    value: Any = part
    for key in path.split("."):
        value = dict.get(value, key) if isinstance(value, dict) else None
    if value is None or (is_marked and (value == dict(part).get(other) if other else not value)):
        return ""
    if isinstance(value, dict):
        return _name(value, labels).rpartition("'s ")[
            2
        ]  # "player 0's hero #1" is beside its owner.
    if key in ID_FIELDS:
        return _named(value, labels)
    if isinstance(value, list):
        return printable(" ".join(value) if key == "keywords" else str(value or ""))
    return key if value is True else printable(str(value))


def _named(ids: Any, labels: Labels) -> str:
    listed = ids if isinstance(ids, list) else [ids]
    return " and ".join(labels.get(each, f"#{each}") for each in listed)
