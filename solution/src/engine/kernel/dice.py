"""Randomness as a value: the same dice always roll the same numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.events import PrivateEvent
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.kernel.variables import Variable

_32_BITS = 0xFFFFFFFF


class Dice(NamedTuple):
    state: int = 0
    scripted: tuple[int, ...] = ()

    def roll(self, sides: int) -> tuple[int, Dice]:
        """A number below `sides`, and the dice to use next time. [random.seeded]"""
        if self.scripted:  # [random.scripted]
            return self.scripted[0] % sides, Dice(self.state, self.scripted[1:])
        state = (self.state + 0x9E3779B9) & _32_BITS
        mixed = ((state ^ state >> 16) * 0x85EBCA6B) & _32_BITS
        mixed = ((mixed ^ mixed >> 13) * 0xC2B2AE35) & _32_BITS
        return (mixed ^ mixed >> 16) % sides, Dice(state)


DICE = Variable(Dice())


@dataclass
class DiceSet(PrivateEvent):
    """The dice take a new value. Without this, a rebuilt game would roll differently."""

    state: int
    scripted: tuple[int, ...]

    def apply(self, state: State) -> None:
        DICE.set(state, Dice(self.state, self.scripted))


def roll(game: Game, sides: int) -> int:  # module 05
    number, dice = DICE.get(game.state).roll(sides)
    game.emit(DiceSet(dice.state, dice.scripted))
    return number


RULES = Ruleset(events=(DiceSet,))
