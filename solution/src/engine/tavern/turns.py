"""Whose turn it is, and the mana that a turn brings."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.kernel.cards import Card
from engine.kernel.commands import Command
from engine.kernel.events import CounterSet, Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.tavern.phases import run_phases
from engine.tavern.table import SEAT, hero, opponent
from engine.tavern.zones import draw

_MAX_CRYSTALS = 10
_HERO = Card(name="Hero", type="hero", stats={"health": 30})


@dataclass(frozen=True)
class Seated(PrivateEvent):
    """A player is an entity like any other, so mana is just a counter on it."""

    player: int

    def apply(self, state: State) -> None:
        state.move(state.add(_HERO, self.player), SEAT)


@dataclass(frozen=True)
class TurnEnded(Event):
    player: int


@dataclass(frozen=True)
class TurnStarted(Event):
    player: int
    turn: int

    def apply(self, state: State) -> None:
        state.current, state.turn = self.player, self.turn


def mana(game: Game, player: int) -> int:
    return game.state.entities[hero(player)].counter("mana")


def crystals(game: Game, player: int) -> int:
    return game.state.entities[hero(player)].counter("crystals")


def start_turn(game: Game, player: int) -> None:
    game.emit(TurnStarted(player, game.state.turn + 1))
    grown = min(crystals(game, player) + 1, _MAX_CRYSTALS)  # [mana.crystals]
    game.emit(CounterSet(hero(player), "crystals", grown))
    game.emit(CounterSet(hero(player), "mana", grown))


@dataclass(frozen=True)
class EndTurn(Command):
    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        yield cls(player)

    def perform(self, game: Game) -> None:
        following = opponent(self.player)
        run_phases(  # [turn.sequence]
            game,
            frame(Game.emit, TurnEnded(self.player)),
            frame(start_turn, following),
            frame(draw, following),
        )


RULES = Ruleset(events=(Seated, TurnEnded, TurnStarted), commands={"end_turn": EndTurn})
