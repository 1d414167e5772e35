"""The full set, as the sum of its mechanics."""

from engine.kernel.ruleset import Ruleset
from engine.tavern.full_set import (
    card_creation,
    control,
    history,
    moves,
    numbers,
    outside_play,
    patterns,
    powers,
    queries,
    shorthands,
    state_changes,
)


def with_the_full_set(mechanics: list[Ruleset]) -> list[Ruleset]:
    return [
        *mechanics,
        queries.RULES | history.RULES | powers.RULES | shorthands.RULES,
        # Each of these extends the words above it.
        numbers.RULES,
        state_changes.RULES,
        control.RULES,
        card_creation.RULES,
        moves.RULES,
        patterns.RULES,
        outside_play.RULES,
    ]
