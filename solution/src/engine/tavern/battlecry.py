"""The moments inside a play that cards can answer, and triggers that happen twice."""

from dataclasses import dataclass

from engine.kernel.auras import Bonus
from engine.kernel.events import PrivateEvent
from engine.kernel.filters import Filter, Itself
from engine.kernel.game import Game
from engine.kernel.language import Number
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD
from engine.kernel.stats import stat
from engine.kernel.triggers import Pattern, Trigger
from engine.tavern.players import hero


@dataclass
class BattlecryCalled(PrivateEvent):
    """The moment for a played minion's Battlecry.

    Only a play announces this, so no other arrival can set one off. [battlecry.from-hand]
    """

    id: int


@dataclass
class SpellFinished(PrivateEvent):
    """A spell has resolved, which is what "after you cast" waits for. [triggers.spell-timing]"""

    id: int


def call_battlecry(game: Game, id: int) -> None:
    """Set off a played minion's Battlecry, unless it lacks its target. [battlecry.sequence]"""
    minion = game.state.entities[id]
    if minion.card.target is None or minion.targets:  # [battlecry.target]
        game.announce(BattlecryCalled(id))


def _doubling(trigger: str) -> str:
    """The name of the hero's stat that says whether triggers of this kind happen twice."""
    return f"twice.{trigger}"


def repeats(game: Game, holder: int, trigger: Trigger) -> int:
    """How often a trigger goes into the queue. [battlecry.doubled] [triggers.doubled]"""
    card, name = game.state.entities[holder], trigger.pattern.name
    if name == "deathrattle" and card.card.type == "weapon":  # full set
        return 1  # [set.weapon-death]
    return 2 if stat(game, hero(card.player), _doubling(name)) else 1


_OWN_CALL = Pattern("battlecry", BattlecryCalled, "id", Filter((Itself(True),)))

RULES = Ruleset(
    events=(BattlecryCalled, SpellFinished),
    words={
        "abilities.battlecry": lambda read, it: [_OWN_CALL.trigger(BOARD, read.effects(it))],
        "aura.twice": lambda read, trigger: [Bonus(_doubling(trigger), Number(1))],
    },
)
