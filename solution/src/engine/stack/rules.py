"""The stack game, as the sum of its mechanics."""

from functools import reduce
from operator import or_

from engine.kernel import standard_rules
from engine.kernel.ruleset import Ruleset
from engine.stack import (
    casting,
    combat,
    effects,
    number_choices,
    patterns,
    paying,
    priority,
    prompts,
    queries,
    removal,
    resolving,
    targets,
    triggers,
    turns,
)

_MECHANICS = [
    standard_rules.RULES,
    turns.RULES | priority.RULES | resolving.RULES,
    casting.RULES | number_choices.RULES | targets.RULES | paying.RULES,
    effects.RULES | removal.RULES | prompts.RULES | queries.RULES,
    triggers.RULES | patterns.RULES | combat.RULES,
]

STACK_GAME: Ruleset = reduce(or_, _MECHANICS)
