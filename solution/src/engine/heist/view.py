"""The game as JSON: for a referee, and for one player."""

from engine.heist.attacks import current_attack
from engine.heist.gear import host_of
from engine.heist.prizes import reputation, sides, value
from engine.heist.table import (
    FACE_DOWN,
    GEAR,
    GONE,
    HAUL,
    LEADERS,
    SUPPLY,
    credits,
    is_spent,
    power,
)
from engine.kernel.boosts import has
from engine.kernel.cards import Card, Json
from engine.kernel.decks import DECK, GRAVEYARD
from engine.kernel.game import Game
from engine.kernel.state import BOARD, HAND
from engine.kernel.view import choice_view, label, labels, log_with_draws_hidden, progress
from engine.kernel.visibility import redacted_view

_KEYWORDS = ("blocker", "eager")
_SHOWN = {"player", "id", "source", "target", "attacker", "blocker", "host"}
_SHOWN |= {"amount", "value", "turn", "step", "about", "trigger", "winner"}


def printed_card(card: Card) -> Json:
    stats = {"cost": card.stats.get("cost"), "attack": card.stats.get("power"), "health": None}
    return {"name": card.name, "type": card.type, **stats}


def view(game: Game) -> Json:
    attack = current_attack(game)
    return {
        "game": "heist",
        **progress(game),
        "players": [_player(game, player) for player in game.state.players],
        "attack": {**attack._asdict(), "blocked": bool(attack.blocked)} if attack else None,
        "choice": _choice(game),
    }


def view_for(game: Game, viewer: int) -> Json:
    return redacted_view(view(game), viewer, private_zones=(HAND, FACE_DOWN))  # [heist.hidden]


def log_for(game: Game, viewer: int) -> list[Json]:
    return log_with_draws_hidden(game, viewer, _SHOWN)


def _player(game: Game, player: int) -> Json:
    zones, face_up = game.state.zones, (HAND, BOARD, LEADERS, GEAR)
    return {
        "id": player,
        "credits": credits(game, player),
        "reputation": reputation(game, player),
        **{name: [_card(game, id) for id in zones[player, name]] for name in face_up},
        **{name: [_die(game, id) for id in zones[player, name]] for name in (SUPPLY, HAUL)},
        **labels(game, player, FACE_DOWN, DECK, GRAVEYARD, GONE),
    }


def _card(game: Game, id: int) -> Json:
    card = game.state.entities[id].card
    return {
        **label(game, id),
        "type": card.type,
        "cost": card.stats.get("cost"),
        "power": power(game, id) if "power" in card.stats else None,
        "keywords": [keyword for keyword in _KEYWORDS if has(game, id, keyword)],
        "spent": is_spent(game, id),
        "host": host_of(game, id),
    }


def _die(game: Game, id: int) -> Json:
    faces = {"sides": sides(game, id), "value": value(game, id) or None}
    return {**label(game, id), "owner": game.state.entities[id].counter("owner"), **faces}


def _choice(game: Game) -> Json | None:
    if (choice := game.state.choice) is None:
        return None
    return {**choice_view(choice), "options": [label(game, id) for id in choice.options]}
