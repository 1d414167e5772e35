"""Turns made of steps, in which a player may act out of turn."""

from dataclasses import dataclass

from engine.kernel.events import Event, PrivateEvent
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.kernel.variables import Variable

STEP = Variable("main")
# Who may act, where that need not be the player whose turn it is.
ACTING: Variable[int | None] = Variable(None)


@dataclass
class StepStarted(Event):
    step: str

    def apply(self, state: State) -> None:
        STEP.set(state, self.step)
        ACTING.set(state, None)


@dataclass
class ActorSet(PrivateEvent):
    """This player is the one to act, whoever's turn it is."""

    player: int

    def apply(self, state: State) -> None:
        ACTING.set(state, self.player)


@dataclass
class Passed(Event):
    player: int


RULES = Ruleset(events=(StepStarted, ActorSet, Passed))
