"""The tavern game, as the sum of its mechanics."""

from functools import reduce
from operator import or_

from engine.kernel import basics, contributions, control, filters, triggers
from engine.kernel.ruleset import Ruleset
from engine.tavern import (
    auras,
    battlecry,
    combat,
    death,
    effects,
    enchantments,
    health,
    phases,
    play,
    reactions,
    targeting,
    turns,
    values,
    zones,
)

_MECHANICS = [
    basics.RULES | zones.RULES,
    turns.RULES | play.RULES,  # module 03
    health.RULES | effects.RULES | phases.RULES,  # module 04
    filters.RULES | targeting.RULES,  # module 05
    triggers.RULES | reactions.RULES,  # module 06
    death.RULES,  # module 07
    contributions.RULES | enchantments.RULES,  # module 08
    auras.RULES,  # module 09
    control.RULES | values.RULES,  # module 10
    battlecry.RULES,  # module 11
    combat.RULES,  # module 12
]

TAVERN: Ruleset = reduce(or_, _MECHANICS)
