"""Whose turn it is, and the mana that a turn brings."""

from dataclasses import dataclass

from engine.kernel.cards import Json
from engine.kernel.commands import Command
from engine.kernel.events import CounterSet
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.turns import TurnEnded, TurnStarted
from engine.tavern.freeze import thaw
from engine.tavern.identity import return_borrowed
from engine.tavern.lifetimes import expire_at_end_of_turn, expire_at_start_of_turn
from engine.tavern.mana import lock_overloaded_crystals
from engine.tavern.phases import run_phases
from engine.tavern.players import MAX_MANA, crystals, hero
from engine.tavern.zones import draw


def start_turn(game: Game, player: int) -> None:
    game.emit(TurnStarted(player, game.state.turn + 1))
    grown = min(crystals(game, player) + 1, MAX_MANA)  # [mana.crystals]
    game.emit(CounterSet(hero(player), "crystals", grown))
    game.emit(CounterSet(hero(player), "mana", grown))
    lock_overloaded_crystals(game, player)  # module 15
    expire_at_start_of_turn(game)  # module 16


def _clean_up(game: Game) -> None:  # module 16
    """End what ends with the turn. This comes after the end-of-turn triggers. [lifetime.turn]"""
    thaw(game)
    expire_at_end_of_turn(game)
    return_borrowed(game)  # module 19


@dataclass
class EndTurn(Command):
    @classmethod
    def legal(cls, game: Game, stem: Json) -> list[Json]:
        return [stem]  # It has no keys of its own, and no reason of its own to be refused.

    def perform(self, game: Game) -> None:
        following = opponent(self.player)
        run_phases(  # [turn.sequence]
            game,
            frame(Game.emit, TurnEnded(self.player)),
            frame(_clean_up),  # module 16
            frame(start_turn, following),
            frame(draw, following),
        )


RULES = Ruleset(commands={"end_turn": EndTurn})
