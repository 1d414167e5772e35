"""Laying out a scenario's opening position."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from cardwright.play.driver.session import FILLER, Session
from cardwright.play.driver.tavern.game import TavernGame
from cardwright.play.driver.views import everything_in
from cardwright.play.scenarios.results import Json, Mismatch, require
from cardwright.play.scenarios.table import LOG_SINCE, PLAYERS, SEATS, Table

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
    game = cast(TavernGame, session.new_game(p0=p0, p1=p1, seed=seed))
    table = Table(game, module)
    armed: list[tuple[int, Json, int | None]] = []
    for player, side in enumerate(sides):
        for card in cards_in(side, "board"):
            id = game.summon(player, card["card"], damage=card.get("damage", 0))
            remember(table, player, card, id)
        for card in cards_in(side, "hand"):
            remember(table, player, card, game.give(player, card["card"]))
        for zone, place in (("weapon", game.equip), ("secrets", game.hide)):
            armed += [(player, card, place(player, card["card"])) for card in cards_in(side, zone)]
    if module >= LOG_SINCE:
        for player, side in enumerate(sides):
            remember_deck(table, player, cards_in(side, "deck"))
        game.clear_log()
    # Placed in the order of play, but a name means these only if no other zone has it.
    for player, card, id in armed:
        remember(table, player, card, id)
    return table


def require_living_minions(table: Table, setup: Json) -> None:
    """Damage counts after auras apply, so it can only be judged once every minion is placed."""
    sides = (setup.get(player, {}) for player in SEATS)
    if not any(card.get("damage") for side in sides for card in cards_in(side, "board")):
        return
    for found in everything_in(table.view()):
        if found.zone == "board" and (health := found.card["health"]) is not None and health <= 0:
            name = f"{SEATS[found.player]}:{found.name}"
            raise Mismatch(f'{name} has no Health left after its "damage".', authoring=True)


def _seat(side: Json, session: Session) -> Json:
    seat = {key: side[key] for key in _SEAT_NUMBERS if key in side}
    if session.module >= _KEYS["hero"]:
        seat["hero"] = hero_of(side, session.cards)
    if session.module >= _KEYS["deck"]:
        seat["deck"] = [card["card"] for card in cards_in(side, "deck")]
    return seat


def remember_deck(table: Table, player: int, cards: list[Json]) -> None:
    deck = table.side(SEATS[player])["deck"]
    expected, actual = [card["card"] for card in cards], [card["name"] for card in deck]
    if actual != expected:
        raise Mismatch(f"{SEATS[player]}'s deck is not the one asked for.", expected, actual)
    for card, in_deck in zip(cards, deck, strict=True):
        remember(table, player, card, in_deck["id"])


def remember(table: Table, player: int, card: Json, id: int | None) -> None:
    if id is None:
        raise Mismatch(f"the engine found no room for {SEATS[player]}'s {card['card']}.")
    table.firsts.setdefault((player, card["card"]), id)
    if (label := card.get("as")) is not None:
        if label in table.labels:
            raise Mismatch(f'two cards have the label "{label}".', authoring=True)
        table.labels[label] = id
