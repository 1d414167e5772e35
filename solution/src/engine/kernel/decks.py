"""Decks: building, shuffling and dealing them."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.kernel.cards import Json
from engine.kernel.dice import DICE, DiceSet
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import HAND, State

DECK = "deck"
GRAVEYARD = "graveyard"


@dataclass
class DeckBuilt(PrivateEvent):
    player: int
    names: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.add_to(DECK, [state.library[name] for name in self.names], self.player)


@dataclass
class Shuffled(Event):
    player: int
    zone: str
    order: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.zones[self.player, self.zone] = self.order


@dataclass
class Drawn(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, HAND)


def shuffle(game: Game, player: int, zone: str) -> None:
    order, dice = list(game.state.zones[player, zone]), DICE.get(game.state)
    for last in range(len(order) - 1, 0, -1):  # [random.shuffle]
        other, dice = dice.roll(last + 1)
        order[last], order[other] = order[other], order[last]
    game.emit(DiceSet(dice.state, dice.scripted))
    game.emit(Shuffled(player, zone, tuple(order)))


def deal(game: Game, settings: Json, draw: Callable[[Game, int], None]) -> None:
    """Build each player's deck, and then draw their first hands by the game's own rule."""
    seats = list(enumerate(settings["players"]))
    for player, seat in seats:
        game.emit(DeckBuilt(player, tuple(seat["deck"])))
        if seat["shuffle"]:
            shuffle(game, player, DECK)
    for player, seat in seats:
        for _ in range(seat["draw"]):
            draw(game, player)


def draw_if_any(game: Game, player: int) -> None:  # module 23
    """Draw the top card, with no penalty for an empty deck."""
    for id in game.state.zones[player, DECK][:1]:
        game.emit(Drawn(player, id))


RULES = Ruleset(events=(DeckBuilt, Shuffled, Drawn))
