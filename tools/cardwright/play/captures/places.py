"""Naming a card by where it is, as in `p0.hand.2 Fireball`, since every engine has its own ids."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from cardwright.course.contract import ID_FIELDS
from cardwright.course.games import TAVERN
from cardwright.play.driver.views import View, game_shown, open_choice

Json = dict[str, Any]

# A view's keys may come in any order, so the order is fixed here.
_ZONES = (
    *("power", "weapon", "board", "hand", "deck", "graveyard", "secrets", "attachments"),
    *("exile", "waiting", "leaders", "face_down", "gear", "gone", "supply", "haul"),
)
_KEYS = (
    *("action", "player", "card", "blocker", "attacker"),
    *("modes", "target", "position", "cards", "numbers"),
)


class Placed(NamedTuple):
    id: int
    name: str
    place: str


def cards_in_view(view: View) -> Iterator[Placed]:
    is_tavern = game_shown(view) == TAVERN
    for player, side in enumerate(view["players"]):
        if is_tavern:
            yield Placed(side["hero"]["id"], f"player {player}'s hero", f"p{player}.hero")
        else:
            yield Placed(side["id"], f"player {player}", f"p{player}")
        for zone in _ZONES:
            held = dict.get(side, zone)
            if isinstance(held, list):
                yield from _row(f"p{player}.{zone}", held)
            elif held:
                yield Placed(held["id"], held["name"], f"p{player}.{zone} {held['name']}")
    yield from _row("stack", dict(view).get("stack", []))
    if choice := open_choice(view):
        yield from _row("choice", choice["options"])


def places_in(view: View) -> dict[int, str]:
    return {card.id: card.place for card in reversed(list(cards_in_view(view)))}


def as_command(action: Mapping[str, Any], places: Mapping[int, str]) -> Json:
    """An action with places for its ids."""
    return _with_cards(action, lambda id: places.get(id, "a card that the view does not show"))


def as_action(command: Mapping[str, Any], view: View) -> Json:
    """The reverse. Raises KeyError with the first place that does not hold its card."""
    return _with_cards(command, {card.place: card.id for card in cards_in_view(view)}.__getitem__)


def _row(zone: str, cards: list[Json]) -> Iterator[Placed]:
    for at, card in enumerate(cards):
        yield Placed(card["id"], card["name"], f"{zone}.{at} {card['name']}")


def _with_cards(action: Mapping[str, Any], change: Callable[[Any], Any]) -> Json:
    def field(key: str, value: Any) -> Any:
        if key not in ID_FIELDS:
            return value
        return [change(each) for each in value] if isinstance(value, list) else change(value)

    return {key: field(key, action[key]) for key in _KEYS if action.get(key) is not None}
