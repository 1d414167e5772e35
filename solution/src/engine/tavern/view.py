"""The view: the game as JSON, for those outside the engine."""

from engine.kernel.cards import Card, Json
from engine.kernel.decks import DECK, GRAVEYARD
from engine.kernel.game import Game
from engine.kernel.state import BOARD, HAND
from engine.kernel.stats import stat
from engine.tavern.attachments import ATTACHED
from engine.tavern.characters import is_minion
from engine.tavern.heroes import POWER
from engine.tavern.keywords import keywords
from engine.tavern.play_area import WEAPON
from engine.tavern.players import crystals, hero, mana
from engine.tavern.table import attack, health, max_health
from engine.tavern.zones import SECRETS


def printed_card(card: Card) -> Json:
    stats = {name: card.stats.get(name) for name in ("cost", "attack", "health")}
    if card.type == "weapon":  # module 14
        stats["health"] = None
    return {"name": card.name, "type": card.type, **stats}


def view(game: Game) -> Json:
    return {
        "players": [_player(game, player) for player in game.state.players],
        "turn": game.state.turn,  # module 03
        "current": game.state.current,  # module 03
        "winner": game.state.winner,  # module 04
        "choice": _choice(game),  # module 17
        # The engine has no clock. It says what the limit is, and a host enforces it. [set.clock]
        "turn_seconds": stat(game, hero(game.state.current), "turnSeconds") or None,  # full set
    }


def _choice(game: Game) -> Json | None:  # module 17
    if (choice := game.state.choice) is None:
        return None
    options = [_label(game, id) for id in choice.options]
    return {"player": choice.player, "options": options, "min": choice.least, "max": choice.most}


def _player(game: Game, player: int) -> Json:
    zones = game.state.zones
    return {
        "hand": [_card(game, id) for id in zones[player, HAND]],
        "board": [_card(game, id) for id in zones[player, BOARD]],
        "deck": [_label(game, id) for id in zones[player, DECK]],  # module 02
        "graveyard": [_label(game, id) for id in zones[player, GRAVEYARD]],  # module 02
        "mana": mana(game, player),  # module 03
        "crystals": crystals(game, player),  # module 03
        "hero": _hero(game, hero(player)),  # module 04
        "weapon": next((_card(game, id) for id in zones[player, WEAPON]), None),  # module 14
        "power": next((_card(game, id) for id in zones[player, POWER]), None),  # module 14
        "overload": game.state.entities[hero(player)].counter("overload"),  # module 15
        "secrets": [_label(game, id) for id in zones[player, SECRETS]],  # module 18
        "attachments": [_attachment(game, id) for id in zones[player, ATTACHED]],  # module 19
    }


def _label(game: Game, id: int) -> Json:
    if label := game.state.entities[id].card.label:  # full set
        return {"id": id, "name": label}
    return {"id": id, "name": game.state.entities[id].card.name}


def _attachment(game: Game, id: int) -> Json:  # module 19
    return {**_label(game, id), "host": game.state.entities[id].targets[0]}


def _card(game: Game, id: int) -> Json:
    return {
        **_label(game, id),
        "cost": stat(game, id, "cost"),
        "durability": None,  # module 14
        **_body(game, id),
        "keywords": keywords(game, id),  # module 12
    }


def _body(game: Game, id: int) -> Json:
    if game.state.entities[id].card.type == "weapon":  # module 14
        blade = {"attack": attack(game, id), "durability": health(game, id)}
        return {**blade, "health": None, "max_health": None}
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
        "keywords": keywords(game, id),  # module 13
        "attack": attack(game, id),  # module 14
    }
