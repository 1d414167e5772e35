"""The game as JSON: for a referee, and for one player."""

from engine.kernel.boosts import has
from engine.kernel.cards import Card, Json
from engine.kernel.decks import DECK, GRAVEYARD
from engine.kernel.game import Game
from engine.kernel.state import BOARD, HAND
from engine.kernel.stats import stat
from engine.kernel.view import choice_view, label, labels, log_with_draws_hidden, progress
from engine.kernel.visibility import redacted_view
from engine.stack.combat import attacking, blocking
from engine.stack.items import chosen_modes, is_trigger, the_stack
from engine.stack.number_choices import wants_numbers
from engine.stack.table import EXILE, WAITING, attack, health, is_player, is_tapped

_KEYWORDS = ("soaring", "swift", "warded")
_SHOWN = {"player", "id", "source", "target", "attacker", "blocker"}
_SHOWN |= {"amount", "turn", "step", "about", "winner"}


def printed_card(card: Card) -> Json:
    stats = {name: card.stats.get(name) for name in ("cost", "attack", "health")}
    return {"name": card.name, "type": card.type, **stats}


def view(game: Game) -> Json:
    return {
        "game": "stack",
        **progress(game),
        "players": [_player(game, player) for player in game.state.players],
        "stack": [_item(game, id) for id in the_stack(game)],
        "choice": _choice(game),
    }


def view_for(game: Game, viewer: int) -> Json:
    return redacted_view(view(game), viewer, private_zones=(HAND,))  # [stack.hidden]


def log_for(game: Game, viewer: int) -> list[Json]:
    return log_with_draws_hidden(game, viewer, _SHOWN)


def _player(game: Game, player: int) -> Json:
    seat, zones = game.state.entities[player], game.state.zones
    return {
        "id": player,
        **{name: seat.counter(name) for name in ("life", "mana", "crystals")},
        "out": not is_player(game, player),
        **{name: [_card(game, id) for id in zones[player, name]] for name in (HAND, BOARD)},
        **labels(game, player, DECK, GRAVEYARD, EXILE),
        "waiting": [_item(game, id) for id in zones[player, WAITING]],
    }


def _card(game: Game, id: int) -> Json:
    card = game.state.entities[id].card
    return {
        **label(game, id),
        "type": card.type,
        "cost": card.stats["cost"],
        **_body(game, id),
        "tapped": is_tapped(game, id),
        "attacking": attacking(game, id),
        "blocking": blocking(game, id),
    }


def _body(game: Game, id: int) -> Json:
    if game.state.entities[id].card.type != "creature":
        return {"attack": None, "health": None, "max_health": None, "keywords": []}
    return {
        "attack": attack(game, id),
        "health": health(game, id),
        "max_health": stat(game, id, "health"),
        "keywords": [keyword for keyword in _KEYWORDS if has(game, id, keyword)],
    }


def _item(game: Game, id: int) -> Json:
    item = game.state.entities[id]
    return {
        **label(game, id),
        "player": item.player,
        "source": item.counter("source") if is_trigger(item) else None,
        "modes": chosen_modes(item),
        "x": item.counter("x"),
        "targets": list(item.targets),
    }


def _choice(game: Game) -> Json | None:
    if (choice := game.state.choice) is None:
        return None
    ids, numbers = ((), choice.options) if wants_numbers(choice) else (choice.options, ())
    options = [label(game, id) for id in ids]
    return {**choice_view(choice), "options": options, "numbers": list(numbers)}
