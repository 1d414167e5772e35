"""Set-up: a new game, and cards put straight where a test wants them."""

from engine.kernel.cards import Json, Library
from engine.kernel.decks import deal
from engine.kernel.events import CounterSet, Moved
from engine.kernel.game import Game
from engine.kernel.primitives import create, start_game
from engine.kernel.seats import seat_players
from engine.kernel.state import BOARD
from engine.tavern.enchantments import settle_health
from engine.tavern.heroes import set_hero
from engine.tavern.mulligan import open_game
from engine.tavern.play_area import WEAPON
from engine.tavern.players import HeroJoined, hero
from engine.tavern.rules import TAVERN
from engine.tavern.secrets import SecretPlaced
from engine.tavern.table import max_health
from engine.tavern.weapons import equip
from engine.tavern.zones import SECRETS, draw, is_full, summon


def new_game(library: Library, settings: Json) -> Game:
    game = start_game(TAVERN, library, settings)
    seat_players(game, settings, HeroJoined)  # module 03
    for player, seat in enumerate(settings["players"]):  # module 03
        _equip_hero(game, player, seat)
    deal(game, settings, draw)
    open_game(game, settings)  # module 17
    return game


def _equip_hero(game: Game, player: int, seat: Json) -> None:  # module 03
    if seat.get("hero"):  # module 14
        set_hero(game, player, seat["hero"])
    counters = {
        "crystals": seat["mana"],
        "mana": seat["mana"],
        "armor": seat["armor"],  # module 04
        "damage": max_health(game, hero(player)) - seat["health"],  # module 04
    }
    for name, value in counters.items():
        game.emit(CounterSet(hero(player), name, value))


def place(game: Game, placement: Json) -> int | None:
    """Put a new copy of a card in a zone, if there is room.

    No step runs here, so nothing can answer what is placed. [setup.quiet]
    """
    player, zone = placement["player"], placement["zone"]
    if is_full(game, player, zone):
        return None
    id = create(game, placement["name"], player)
    if zone == BOARD:
        summon(game, id, placement["position"])
        game.emit(CounterSet(id, "damage", placement["damage"]))
        game.emit(CounterSet(id, "arrived_on", 0))  # module 12
    elif zone == WEAPON:  # module 14
        equip(game, id)
    elif zone == SECRETS:  # module 18
        game.emit(SecretPlaced(id))
    else:
        game.emit(Moved(id, zone))
    game.needs_check = True  # module 07
    settle_health(game)  # module 09
    return id
