"""Laying out the opening position of a stack game or a heist."""

from typing import cast

from cardwright.play.driver.heist.game import HeistGame
from cardwright.play.driver.session import Session
from cardwright.play.driver.stack.game import StackGame
from cardwright.play.scenarios.later_games.table import LaterTable, as_mismatch
from cardwright.play.scenarios.results import Json
from cardwright.play.scenarios.setup import cards_in, remember, remember_deck
from cardwright.play.scenarios.table import PLAYERS, SEATS, Table


@as_mismatch()
def set_up_stack(session: Session, setup: Json, seed: int) -> Table:
    sides = {seat: setup.get(seat, {}) for seat in (SEATS if SEATS[-1] in setup else PLAYERS)}
    seats = [_seat(side, "life", "mana") for side in sides.values()]
    third = seats[2] if len(seats) > 2 else None
    game = cast(StackGame, session.new_game(seats[0], seats[1], seed, p2=third))
    table = LaterTable(game, session.module)
    for player, side in enumerate(sides.values()):
        for card in cards_in(side, "board"):
            state = {key: card[key] for key in ("tapped", "damage") if key in card}
            remember(table, player, card, game.summon(player, card["card"], **state))
        for zone in ("hand", "graveyard", "exile"):
            for card in cards_in(side, zone):
                remember(table, player, card, game.place(player, card["card"], zone))
        if "deck" in side:
            remember_deck(table, player, cards_in(side, "deck"))
    game.clear_log()
    return table


@as_mismatch()
def set_up_heist(session: Session, setup: Json, seed: int) -> Table:
    sides = [setup.get(seat, {}) for seat in PLAYERS]
    p0, p1 = (_seat(side, "credits", "supply") | {"haul": _haul(side)} for side in sides)
    game = cast(HeistGame, session.new_game(p0, p1, seed, setup.get("rolls", ())))
    table = LaterTable(game, session.module)
    for player, side in enumerate(sides):
        for zone in ("board", "leaders", "face_down", "gear", "hand", "graveyard"):
            for card in cards_in(side, zone):
                host = table.resolve(card["host"]) if "host" in card else None
                placed = game.place(player, card["card"], zone, card.get("spent"), host)
                remember(table, player, card, placed)
        if "deck" in side:
            remember_deck(table, player, cards_in(side, "deck"))
    game.clear_log()
    return table


def _seat(side: Json, *keys: str) -> Json:
    deck = {"deck": [card["card"] for card in cards_in(side, "deck")]} if "deck" in side else {}
    return deck | {key: side[key] for key in keys if key in side}


def _haul(side: Json) -> list[Json]:
    return [die | {"owner": PLAYERS.index(die["owner"])} for die in side.get("haul", ())]
