"""The game as JSON: everything that can be seen from outside the engine."""

from engine.kernel.cards import Card, Json
from engine.kernel.game import Game
from engine.kernel.stats import stat
from engine.tavern.keywords import keywords
from engine.tavern.table import (
    BOARD,
    DECK,
    GRAVEYARD,
    HAND,
    PLAYERS,
    attack,
    health,
    hero,
    is_minion,
    max_health,
)
from engine.tavern.turns import crystals, mana


def printed_card(card: Card) -> Json:
    stats = {name: card.stats.get(name) for name in ("cost", "attack", "health")}
    return {"name": card.name, "type": card.type, **stats}


def view(game: Game) -> Json:
    return {
        "players": [_player(game, player) for player in PLAYERS],
        "turn": game.state.turn,  # module 03
        "current": game.state.current,  # module 03
        "winner": game.state.winner,  # module 04
    }


def _player(game: Game, player: int) -> Json:
    zone = game.state.zone
    return {
        "hand": [_card(game, id) for id in zone(player, HAND)],
        "board": [_card(game, id) for id in zone(player, BOARD)],
        "deck": [_label(game, id) for id in zone(player, DECK)],  # module 02
        "graveyard": [_label(game, id) for id in zone(player, GRAVEYARD)],  # module 02
        "mana": mana(game, player),  # module 03
        "crystals": crystals(game, player),  # module 03
        "hero": _hero(game, hero(player)),  # module 04
    }


def _label(game: Game, id: int) -> Json:
    return {"id": id, "name": game.state.entities[id].card.name}


def _card(game: Game, id: int) -> Json:
    return {
        **_label(game, id),
        "cost": stat(game, id, "cost"),
        **_body(game, id),
        "keywords": keywords(game, id),  # module 12
    }


def _body(game: Game, id: int) -> Json:
    if not is_minion(game, id):  # module 04
        return {"attack": None, "health": None, "max_health": None}
    return {
        "attack": attack(game, id),
        "health": health(game, id),
        "max_health": max_health(game, id),
    }


def _hero(game: Game, id: int) -> Json:  # module 04
    return {
        "id": id,
        "health": health(game, id),
        "max_health": max_health(game, id),
        "armor": game.state.entities[id].counter("armor"),
    }
