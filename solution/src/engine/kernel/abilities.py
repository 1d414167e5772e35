"""Abilities, and the index that says which of them are active now."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.kernel.cards import Card
    from engine.kernel.entities import Entity


@dataclass(frozen=True)
class Ability:
    """Text that works by itself for as long as its card is in `zone`."""

    zone: str
    # What the engine asks for when it wants abilities like this one.
    key: str
    # For text that was granted rather than printed: when, and who "you" is if not the holder.
    timestamp: int = field(default=0, kw_only=True)  # module 13
    caster: int | None = field(default=None, kw_only=True)  # module 16
    # The keyword that it is part of, and is lost with.
    keyword: str | None = field(default=None, kw_only=True)  # module 12


@dataclass(frozen=True)
class Activatable(Ability):  # module 14
    """Text that a player pays to use. It has the shape of a spell: cost, target and effects."""

    text: Card
    # Which it is, on a card that has several.
    number: int | None = None


# Under each key, the abilities that are active, beside the ids of the cards that have them.
AbilityIndex = dict[str, tuple[tuple[int, Any], ...]]


def reindex(index: AbilityIndex, id: int, lost: list[Ability], gained: list[Ability]) -> None:
    """Bring the index up to date with what was active on one entity, and what is now.

    Nothing subscribes or unsubscribes. The index follows the entities, and cannot go stale.
    """
    for ability in lost:
        index[ability.key] = tuple([entry for entry in index[ability.key] if entry[0] != id])
    for ability in gained:
        index[ability.key] += ((id, ability),)


def active_abilities_of(entity: Entity) -> list[Ability]:
    return [each for each in entity.abilities if each.zone == entity.zone]  # [triggers.in-play]
