"""Abilities, and the index that says which of them are working now."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.kernel.state import Entity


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


@dataclass
class AbilityIndex:
    """Finds the few abilities that matter without a walk over every card in the game.

    Nothing subscribes or unsubscribes. The index follows the entities, so it cannot go stale.
    """

    by_key: dict[str, tuple[tuple[int, Any], ...]] = field(default_factory=dict)

    def under(self, key: str) -> tuple[tuple[int, Any], ...]:
        """Each working ability with this key, beside the id of the card that has it."""
        return self.by_key.get(key, ())

    def refile(self, old: Entity, new: Entity) -> None:
        if old.abilities is new.abilities and (old.zone == new.zone or not new.abilities):
            return
        for ability in working_abilities(old):
            entries = self.under(ability.key)
            self.by_key[ability.key] = tuple(entry for entry in entries if entry[0] != old.id)
        for ability in working_abilities(new):
            self.by_key[ability.key] = (*self.under(ability.key), (new.id, ability))

    def copy(self) -> AbilityIndex:
        return AbilityIndex(self.by_key.copy())


def working_abilities(entity: Entity) -> list[Ability]:
    return [each for each in entity.abilities if each.zone == entity.zone]  # [triggers.in-play]
