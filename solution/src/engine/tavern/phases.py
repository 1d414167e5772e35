"""Phases, and the check between them at which a game is won."""

from dataclasses import dataclass

from engine.kernel.events import Event
from engine.kernel.frames import Frame, frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.tavern.death import remove_the_dead
from engine.tavern.table import PLAYERS, health, hero


@dataclass(frozen=True)
class GameEnded(Event):
    winner: int | str

    def apply(self, state: State) -> None:
        state.winner = self.winner


def run_phases(game: Game, *phases: Frame) -> None:
    """A phase is a step and all that it pushes. The check waits underneath. [death.deferred]"""
    game.push(*(each for phase in phases for each in (phase, frame(check))))


def check(game: Game) -> None:
    if remove_the_dead(game):  # module 07
        game.push(frame(check))  # [death.chain]
    standing = [player for player in PLAYERS if health(game, hero(player)) > 0]
    if len(standing) == 1:  # [death.hero]
        game.emit(GameEnded(winner=standing[0]))
    if not standing:  # module 07
        game.emit(GameEnded(winner="draw"))  # [death.draw]


RULES = Ruleset(events=(GameEnded,))
