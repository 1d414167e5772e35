"""The kernel's ready-made rules, combined, for a game with turn steps to build on."""

from functools import reduce
from operator import or_

from engine.kernel import (
    auras,
    boosts,
    choices,
    contributions,
    control,
    decks,
    dice,
    filters,
    lifetimes,
    primitives,
    seats,
    selectors,
    steps,
    turns,
)
from engine.kernel.ruleset import Ruleset
from engine.kernel.zone_changes import Entered, Relocated, ReturnedToHand

_MECHANICS = [
    primitives.RULES | dice.RULES | decks.RULES | seats.RULES | turns.RULES | steps.RULES,
    filters.RULES | selectors.RULES | control.RULES | choices.RULES,
    contributions.RULES | auras.RULES | lifetimes.RULES | boosts.RULES,
    Ruleset(events=(Entered, Relocated, ReturnedToHand)),
]
RULES: Ruleset = reduce(or_, _MECHANICS)
