"""The opening of a game: each player's mulligan, and the cards that they are given."""

from engine.kernel.cards import Json
from engine.kernel.choices import ask, picked
from engine.kernel.decks import DECK, shuffle
from engine.kernel.events import CounterSet, Moved
from engine.kernel.frames import frame, resolve
from engine.kernel.game import Game
from engine.kernel.open_choice import Choice
from engine.kernel.primitives import create
from engine.kernel.state import HAND
from engine.tavern.phases import run_phases
from engine.tavern.zone_changes import add_to_hand
from engine.tavern.zones import draw


def open_game(game: Game, settings: Json) -> None:
    """Offer the mulligans, if there are any, and give the bonus cards.

    A mulligan is an ordinary choice, so a new game may begin by waiting. [choice.mulligan]
    """
    bonuses = [
        frame(_give, player, name)
        for player, seat in zip(game.state.players, settings["players"], strict=True)
        for name in seat.get("bonus", ())
    ]
    if settings.get("mulligan"):
        run_phases(
            game,
            *(frame(_offer, player) for player in game.state.players),
            *bonuses,
            frame(draw, 0),
        )
    else:
        game.push(*bonuses)
    resolve(game)


def _offer(game: Game, player: int) -> None:
    hand = game.state.zones[player, HAND]
    ask(game, Choice(player, hand, least=0, most=len(hand)), then=frame(_replace, player))


def _replace(game: Game, player: int) -> None:
    """Replace the cards that the player picked.

    They go to the bottom, and the shuffle comes last, so that none comes straight back.
    """
    returned = picked(game)
    if returned:  # full set
        game.emit(CounterSet(player, "mulligan", 1))
        game.push(frame(Game.emit, CounterSet(player, "mulligan", 0)))
    for id in returned:
        game.emit(Moved(id, DECK))
    for _ in returned:
        draw(game, player)
    if returned:
        shuffle(game, player, DECK)


def _give(game: Game, player: int, name: str) -> None:
    add_to_hand(game, create(game, name, player))
