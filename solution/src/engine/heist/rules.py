"""The heist game, as the sum of its mechanics."""

from functools import reduce
from operator import or_

from engine.heist import (
    abilities,
    attacks,
    free_plays,
    gear,
    leaders,
    play,
    power,
    prizes,
    searching,
    targeting,
    triggers,
    turns,
)
from engine.kernel import choices, standard_rules
from engine.kernel import triggers as kernel_triggers
from engine.kernel.ruleset import Ruleset

_MECHANICS = [
    standard_rules.RULES | choices.COMMANDS | kernel_triggers.RULES,
    turns.RULES | prizes.RULES,
    play.RULES | targeting.RULES | leaders.RULES | gear.RULES | abilities.RULES,
    attacks.RULES | power.RULES | triggers.RULES,
    searching.RULES | free_plays.RULES,
]
HEIST: Ruleset = reduce(or_, _MECHANICS)
