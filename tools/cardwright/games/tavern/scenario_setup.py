"""Laying out a tavern scenario's opening position, and finding its heroes by name."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from cardwright.course.definition import GameDefinition
from cardwright.games.tavern.driver import TavernGame
from cardwright.play.driver.session import Session
from cardwright.play.scenarios.results import require
from cardwright.play.scenarios.table import Reference, Table, cards_in
from cardwright.play.views import PLAYERS, SEATS
from cardwright.support.json_values import Json

HERO = "hero"
HEROES_SINCE, HERO_CARDS_SINCE = 4, 14
DEFAULT_CLASS = "mage"

# Key of a player's set-up -> the module that adds it.
_KEYS = {
    **{"class": 1, "board": 1, "hand": 1, "deck": 2, "mana": 3, "health": 4, "armor": 4},
    **{"hero": HERO_CARDS_SINCE, "weapon": 14, "secrets": 18},
}
_FILLERS = 10
# Where a name is looked for when set-up did not give the player such a card.
_SEARCHED_ZONES = ("board", "hand", "weapon", "power")
_SEAT_NUMBERS = ("mana", "health", "armor")


class TavernTable(Table):
    def _search(self, text: str, reference: Reference) -> int:
        side = self.side(SEATS[reference.player])
        if reference.name == HERO:
            require("a hero", HEROES_SINCE, self.level)
            return int(side[HERO]["id"])
        return self._among(text, reference, [zone for zone in _SEARCHED_ZONES if zone in side])


def deck_of(side: Json, game: GameDefinition) -> list[Json]:
    return cards_in({"deck": [game.cards.filler] * _FILLERS, **side}, "deck")


def hero_of(side: Json, cards: Iterable[Mapping[str, Any]]) -> str | None:
    """The hero that the set-up names, or the library's first of its class, or a plain one."""
    wanted = side.get("class", DEFAULT_CLASS)
    heroes = (card for card in cards if card["type"] == "hero" and not card.get("token"))
    return side.get("hero") or next((h["name"] for h in heroes if h.get("class") == wanted), None)


def set_up(session: Session, setup: Json, seed: int) -> Table:
    level = session.level
    sides = [setup.get(player, {}) for player in PLAYERS]
    for key in (key for side in sides for key in side):
        require(f'"{key}" in a set-up', _KEYS.get(key), level)
    p0, p1 = (_seat(side, session) for side in sides)
    game = cast(TavernGame, session.new_game(p0=p0, p1=p1, seed=seed))
    table = TavernTable(game, level)
    armed: list[tuple[int, Json, int | None]] = []
    for player, side in enumerate(sides):
        for card in cards_in(side, "board"):
            id = game.summon(player, card["card"], damage=card.get("damage", 0))
            table.remember(player, card, id)
        for card in cards_in(side, "hand"):
            table.remember(player, card, game.give(player, card["card"]))
        for zone, place in (("weapon", game.equip), ("secrets", game.hide)):
            armed += [(player, card, place(player, card["card"])) for card in cards_in(side, zone)]
    if table.has_log:
        for player, side in enumerate(sides):
            table.remember_deck(player, deck_of(side, level.game))
        game.clear_log()
    # Placed in the order of play, but a name means these only if no other zone has it.
    for player, card, id in armed:
        table.remember(player, card, id)
    return table


def _seat(side: Json, session: Session) -> Json:
    seat = {key: side[key] for key in _SEAT_NUMBERS if key in side}
    if session.level.module >= _KEYS["hero"]:
        seat["hero"] = hero_of(side, session.cards)
    if session.level.module >= _KEYS["deck"]:
        seat["deck"] = [card["card"] for card in deck_of(side, session.level.game)]
    return seat
