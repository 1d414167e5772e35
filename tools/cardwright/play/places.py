"""Naming a card by where it is, as in `p0.hand.2 Fireball`, since every engine has its own ids."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardwright.play.renumbering import with_ids_changed
from cardwright.play.views import View, game_shown, open_choice, unordered_zones
from cardwright.support.json_values import Json

_KEYS = (
    *("action", "player", "card", "blocker", "attacker"),
    *("modes", "ability", "target", "position", "cards", "numbers"),
)


class Placed(NamedTuple):
    id: int
    name: str
    place: str


def cards_in_view(view: View) -> Iterator[Placed]:
    """In an order that the game's definition fixes, since a view's keys may come in any."""
    game = game_shown(view)
    for player, side in enumerate(view["players"]):
        if "id" in side:
            yield Placed(side["id"], f"player {player}", f"p{player}")
        for zone in game.zones:
            held, place = dict.get(side, zone), f"p{player}.{zone}"
            if isinstance(held, list):
                yield from _row(place, held)
            elif held and game.zones[zone].part != "card":
                yield Placed(held["id"], f"player {player}'s {zone}", place)
            elif held:
                yield Placed(held["id"], held["name"], f"{place} {held['name']}")
    for zone in game.shared:
        if isinstance(held := dict(view).get(zone), list):
            yield from _row(zone, held)
    if choice := open_choice(view):
        yield from _row("choice", choice["options"])


def places_in(view: View) -> dict[int, str]:
    """Each card's first place that every correct engine agrees on."""
    unsettled = tuple(f"p{player}.{zone}." for player, zone in unordered_zones(view))
    cards = sorted(cards_in_view(view), key=lambda card: card.place.startswith(unsettled))
    return {card.id: card.place for card in reversed(cards)}


def as_command(action: Mapping[str, Any], places: Mapping[int, str]) -> Json:
    """An action with places for its ids."""
    return with_ids_changed(
        _in_order(action), lambda id: places.get(id, "a card that the view does not show")
    )


def as_action(command: Mapping[str, Any], view: View) -> Json:
    """The reverse. Raises KeyError with the first place that does not hold its card."""
    ids = {card.place: card.id for card in cards_in_view(view)}
    return with_ids_changed(_in_order(command), ids.__getitem__)


def _row(zone: str, cards: list[Json]) -> Iterator[Placed]:
    for at, card in enumerate(cards):
        yield Placed(card["id"], card["name"], f"{zone}.{at} {card['name']}")


def _in_order(action: Mapping[str, Any]) -> Json:
    keys = [*_KEYS, *sorted(action.keys() - _KEYS)]
    return {key: action[key] for key in keys if action.get(key) is not None}
