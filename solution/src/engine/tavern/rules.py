"""The tavern game, as the sum of its mechanics."""

from functools import reduce
from operator import or_

from engine.kernel import (
    auras,
    choices,
    contributions,
    control,
    decks,
    dice,
    filters,
    grants,
    primitives,
    selectors,
)
from engine.kernel import lifetimes as kernel_lifetimes
from engine.kernel import triggers as kernel_triggers
from engine.kernel import turns as kernel_turns
from engine.kernel.ruleset import Ruleset
from engine.tavern import (
    attachments,
    battlecry,
    combat,
    cost_effects,
    costs,
    custom_keywords,
    death,
    effect_interception,
    effects,
    enchantments,
    freeze,
    health,
    heroes,
    identity,
    interception,
    keyword_effects,
    keywords,
    lifetimes,
    mana,
    modes,
    play,
    play_zones,
    players,
    secrets,
    sets,
    spell_damage,
    targeting,
    tribes,
    trigger_costs,
    trigger_limits,
    triggers,
    turns,
    values,
    weapons,
    zone_changes,
    zones,
)
from engine.tavern.full_set.rules import with_the_full_set

_MECHANICS = [
    primitives.RULES | dice.RULES | decks.RULES | zones.RULES,
    players.RULES | kernel_turns.RULES | turns.RULES | play.RULES,  # module 03
    health.RULES | effects.RULES,  # module 04
    filters.RULES | selectors.RULES | targeting.RULES | tribes.RULES,  # module 05
    kernel_triggers.RULES | triggers.RULES,  # module 06
    death.RULES,  # module 07
    # Leases end before Health is settled, since an end may lower a maximum.
    kernel_lifetimes.RULES,  # module 16
    attachments.RULES,  # module 19
    contributions.RULES | enchantments.RULES,  # module 08
    auras.RULES,  # module 09
    control.RULES | values.RULES | spell_damage.RULES,  # module 10
    battlecry.RULES,  # module 11
    keywords.RULES | combat.RULES,  # module 12
    interception.RULES | grants.RULES | keyword_effects.RULES,  # module 13
    effect_interception.RULES,  # module 13
    heroes.RULES | weapons.RULES,  # module 14
    costs.RULES | mana.RULES,  # module 15
    cost_effects.RULES | play_zones.RULES,  # module 15
    lifetimes.RULES | trigger_limits.RULES | freeze.RULES,  # module 16
    choices.RULES | choices.COMMANDS | modes.RULES | zone_changes.RULES,  # module 17
    trigger_costs.RULES,  # module 17
    secrets.RULES,  # module 18
    identity.RULES,  # module 19
    custom_keywords.RULES | sets.RULES,  # module 20
]
_MECHANICS = with_the_full_set(_MECHANICS)  # full set

TAVERN: Ruleset = reduce(or_, _MECHANICS)
