"""Laying out a scenario's opening position."""

from collections.abc import Iterable, Mapping
from typing import Any

from cardwright.driver.session import FILLER, Session
from cardwright.driver.views import everything_in
from cardwright.scenarios.results import Json, Mismatch, require
from cardwright.scenarios.table import LOG_SINCE, PLAYERS, Table

DEFAULT_DECK = (FILLER,) * 10
DEFAULT_CLASS = "mage"

# Key of a player's set-up -> the module that adds it.
_KEYS = {
    **{"class": 1, "board": 1, "hand": 1, "deck": 2, "mana": 3, "health": 4, "armor": 4},
    **{"hero": 14, "weapon": 14, "secrets": 18},
}
_SEAT_NUMBERS = ("mana", "health", "armor")


def cards_in(side: Json, zone: str) -> list[Json]:
    """The set-up's cards for one zone, each in its long form."""
    given = side.get(zone, DEFAULT_DECK if zone == "deck" else ()) or ()
    cards = [given] if isinstance(given, str | dict) else given
    return [{"card": card} if isinstance(card, str) else card for card in cards]


def hero_of(side: Json, cards: Iterable[Mapping[str, Any]]) -> str | None:
    """The hero that the set-up names, or the library's first of its class, or a plain one."""
    wanted = side.get("class", DEFAULT_CLASS)
    heroes = (card for card in cards if card["type"] == "hero" and not card.get("token"))
    return side.get("hero") or next((h["name"] for h in heroes if h.get("class") == wanted), None)


def set_up(session: Session, setup: Json, seed: int) -> Table:
    module = session.module
    sides = [setup.get(player, {}) for player in PLAYERS]
    for key in (key for side in sides for key in side):
        require(f'"{key}" in a set-up', _KEYS.get(key), module)
    p0, p1 = (_seat(side, session) for side in sides)
    table = Table(session.new_game(p0=p0, p1=p1, seed=seed), module)
    armed: list[tuple[int, Json, int | None]] = []
    for player, side in enumerate(sides):
        for card in cards_in(side, "board"):
            id = table.game.summon(player, card["card"], damage=card.get("damage", 0))
            _remember(table, player, card, id)
        for card in cards_in(side, "hand"):
            _remember(table, player, card, table.game.give(player, card["card"]))
        for zone, place in (("weapon", table.game.equip), ("secrets", table.game.hide)):
            armed += [(player, card, place(player, card["card"])) for card in cards_in(side, zone)]
    if module >= LOG_SINCE:
        _remember_decks(table, sides)
        table.game.clear_log()
    # Placed in the order of play, but a name means these only if no other zone has it.
    for player, card, id in armed:
        _remember(table, player, card, id)
    return table


def require_living_minions(table: Table, setup: Json) -> None:
    """Damage counts after auras apply, so it can only be judged once every minion is placed."""
    sides = (setup.get(player, {}) for player in PLAYERS)
    if not any(card.get("damage") for side in sides for card in cards_in(side, "board")):
        return
    for found in everything_in(table.view()):
        if found.zone == "board" and found.card["health"] <= 0:
            name = f"{PLAYERS[found.player]}:{found.name}"
            raise Mismatch(f'{name} has no Health left after its "damage".', authoring=True)


def _seat(side: Json, session: Session) -> Json:
    seat = {key: side[key] for key in _SEAT_NUMBERS if key in side}
    if session.module >= _KEYS["hero"]:
        seat["hero"] = hero_of(side, session.cards)
    if session.module >= _KEYS["deck"]:
        seat["deck"] = [card["card"] for card in cards_in(side, "deck")]
    return seat


def _remember_decks(table: Table, sides: list[Json]) -> None:
    for player, (side, seen) in enumerate(zip(sides, table.view()["players"], strict=True)):
        cards = cards_in(side, "deck")
        expected, actual = [c["card"] for c in cards], [c["name"] for c in seen["deck"]]
        if actual != expected:
            raise Mismatch(f"{PLAYERS[player]}'s deck is not the one asked for.", expected, actual)
        for card, in_deck in zip(cards, seen["deck"], strict=True):
            _remember(table, player, card, in_deck["id"])


def _remember(table: Table, player: int, card: Json, id: int | None) -> None:
    if id is None:
        raise Mismatch(f"the engine found no room for {PLAYERS[player]}'s {card['card']}.")
    table.firsts.setdefault((player, card["card"]), id)
    if (label := card.get("as")) is not None:
        if label in table.labels:
            raise Mismatch(f'two cards have the label "{label}".', authoring=True)
        table.labels[label] = id
