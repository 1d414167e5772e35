"""Set-up: a new game, and cards put straight where a test wants them."""

from engine.kernel.cards import Json, Library
from engine.kernel.decks import deal, draw_if_any
from engine.kernel.events import CounterSet
from engine.kernel.game import Game
from engine.kernel.primitives import create, start_game
from engine.kernel.seats import seat_players
from engine.kernel.zone_changes import Relocated
from engine.stack.rules import STACK_GAME


def new_game(library: Library, settings: Json) -> Game:
    game = start_game(STACK_GAME, library, settings)
    seat_players(game, settings)
    deal(game, settings, draw_if_any)
    for player, seat in enumerate(settings["players"]):
        game.emit(CounterSet(player, "life", seat["life"]))
        game.emit(CounterSet(player, "crystals", seat["mana"]))
        game.emit(CounterSet(player, "mana", seat["mana"]))
    return game


def place(game: Game, placement: Json) -> int:
    id = create(game, placement["name"], placement["player"])
    game.emit(Relocated(id, placement["zone"]))
    game.emit(CounterSet(id, "tapped", int(placement["tapped"])))
    game.emit(CounterSet(id, "damage", placement["damage"]))
    return id
