"""Entities: the copies of cards that a game holds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.kernel.cards import Card

if TYPE_CHECKING:
    from engine.kernel.abilities import Ability
    from engine.kernel.contributions import Contribution


@dataclass(slots=True)
class Entity:
    """One copy of a card. Never assign to one: to change it, the state swaps in a new record."""

    id: int
    card: Card
    player: int
    zone: str
    counters: Mapping[str, int]
    targets: tuple[int, ...] = ()  # module 05
    abilities: tuple[Ability, ...] = ()  # module 06
    order_of_play: int = 0  # module 06
    enchantments: tuple[Contribution, ...] = ()  # module 08

    def counter(self, name: str) -> int:
        return self.counters.get(name, 0)

    def with_changes(self, changes: Mapping[str, Any]) -> Entity:  # module 05
        """A new record that differs in these fields."""
        new = self.having(self.zone, self.counters)
        for name in changes:
            setattr(new, name, changes[name])
        return new

    def having(self, zone: str, counters: Mapping[str, int]) -> Entity:
        """A new record with this zone and these counters, which are what most events change."""
        return Entity(
            self.id,
            self.card,
            self.player,
            zone,
            counters,
            self.targets,  # module 05
            self.abilities,  # module 06
            self.order_of_play,  # module 06
            self.enchantments,  # module 08
        )


def new_entity(id: int, card: Card, player: int, zone: str) -> Entity:
    """A copy of a card as it is printed."""
    return Entity(
        id,
        card,
        player,
        zone,
        {},
        (),  # module 05
        card.abilities,  # module 06
    )
