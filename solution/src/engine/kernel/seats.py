"""Seats. A player is an entity like any other, so what they have is just a counter on it."""

from dataclasses import dataclass
from typing import ClassVar

from engine.kernel.cards import Card, Json
from engine.kernel.events import PrivateEvent
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State

SEAT = "seat"


@dataclass
class Joined(PrivateEvent):
    """A player takes a seat. That is before any card is made, so their number is their id."""

    player: int
    # A game whose players have stats of their own subclasses this, with another card.
    card: ClassVar[Card] = Card(name="Player", type="player", stats={})

    def apply(self, state: State) -> None:
        state.move(state.add(self.card, self.player), SEAT)
        state.players = tuple(range(self.player + 1))


def seat_players(game: Game, settings: Json, joined: type[Joined] = Joined) -> None:
    for player in range(len(settings["players"])):
        game.emit(joined(player))


def opponent(player: int) -> int:
    """The other player, in a game for two."""
    return 1 - player


RULES = Ruleset(events=(Joined,))
