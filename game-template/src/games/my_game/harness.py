"""The calls of course/harness-contract.md for this game. They know none of its rules."""

import pickle
from copy import deepcopy
from random import Random

from .rules import Game, Json


def load_cards(cards: list[Json], schema: Json) -> dict[str, Json]:
    return {card["name"]: card for card in cards}


def list_cards(library: dict[str, Json]) -> list[Json]:
    return list(library.values())


def new_game(library: dict[str, Json], setup: Json) -> Game:
    game = Game(library, [{"event": "_Began", "setup": setup}], Random(setup["seed"]))
    for seat in setup["players"]:
        deck = [_make(game, name) for name in seat["deck"]]
        if seat["shuffle"]:
            game._dice.shuffle(deck)
        game.add_player(deck, seat)
    return game


def place(game: Game, placement: Json) -> int:
    game.tell("_Placed", placement=placement)
    holder = game if placement["zone"] in vars(game) else game.players[placement["player"]]
    getattr(holder, placement["zone"]).append(_make(game, placement["name"]))
    return game._cards_made


def view(game: Game) -> Json:
    return _public(game) | {"game": "my_game", "players": list(map(_public, game.players))}


def log(game: Game) -> list[Json]:
    return game._log


def copy(game: Game) -> Game:
    twin: Game = pickle.loads(pickle.dumps(game))  # Quicker than deepcopy, and bots copy a lot.
    return twin


def rebuild(library: dict[str, Json], events: list[Json]) -> Game:
    """The same seed and the same moves give the same game, so it is simply played again."""
    game = new_game(library, events[0]["setup"])
    for event in events:
        if event["event"] == "_Placed":
            place(game, event["placement"])
        elif event["event"] == "_Acted":
            act(game, event["action"])
    return game


def legal_actions(game: Game) -> list[Json]:
    return [each for each in _moves(game) if not game.refusal(game.players[_mover(game)], each)]


def why_not(game: Game, action: Json) -> Json | None:
    if _in_any_order(action) not in map(_in_any_order, _moves(game)):
        return {"code": "NotAllowed", "message": "That is not a move that you can make now."}
    return game.refusal(game.players[_mover(game)], action)


def act(game: Game, action: Json) -> Json | None:
    if (refusal := why_not(game, action)) is None:
        game.tell("_Acted", action=action)
        game.take(game.players[_mover(game)], action)
    return refusal


def _mover(game: Game) -> int:
    """Whoever is asked to choose, if anyone is. It need not be their turn."""
    return int(choice["player"] if (choice := vars(game).get("choice")) else game.current)


def _moves(game: Game) -> list[Json]:
    moves = game.moves(game.players[_mover(game)]) if game.winner is None else []
    return [each | {"player": _mover(game)} for each in moves]


def _in_any_order(action: Json) -> Json:
    return action | {"cards": sorted(action.get("cards", ()))}


def _make(game: Game, name: str) -> Json:
    game._cards_made += 1
    return deepcopy(game._library[name]) | {"id": game._cards_made}


def _public(holder: object) -> Json:
    return {key: value for key, value in vars(holder).items() if not key.startswith("_")}
