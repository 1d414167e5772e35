"""The events that a card of the stack game can listen for."""

from engine.kernel.filters import Filter, Itself
from engine.kernel.ruleset import Ruleset
from engine.kernel.triggers import Pattern, pattern_word
from engine.kernel.turns import TurnStarted
from engine.kernel.zone_changes import Entered
from engine.stack.combat import AttackDeclared
from engine.stack.effects import Damaged, LifeGained
from engine.stack.paying import Cast
from engine.stack.removal import Died
from engine.stack.turns import EndStepBegan

RULES = Ruleset(
    words={
        "pattern.entered": pattern_word("entered", Entered, "id"),
        "pattern.died": pattern_word("died", Died, "id"),
        "pattern.selfDied": lambda read, _: Pattern("died", Died, "id", Filter((Itself(True),))),
        "pattern.cast": pattern_word("cast", Cast, "id"),
        "pattern.attacks": pattern_word("attacks", AttackDeclared, "attacker"),
        "pattern.damaged": pattern_word("damaged", Damaged, "target"),
        "pattern.lifeGained": pattern_word("lifeGained", LifeGained, "player"),
        "pattern.turnStarted": pattern_word("turnStarted", TurnStarted, "player"),
        "pattern.endStep": pattern_word("endStep", EndStepBegan, "player"),
    }
)
