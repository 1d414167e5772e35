"""Entities: the copies of cards that a game holds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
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

    def with_changes(self, changes: Mapping[str, Any]) -> Entity:
        """A new record that differs in these fields: `dataclasses.replace`, less its checks."""
        new = Entity(*_every_field(self))
        for name, value in changes.items():
            setattr(new, name, value)
        return new


_every_field = attrgetter(*Entity.__slots__)


def new_entity(id: int, card: Card, player: int, zone: str) -> Entity:
    """A copy of a card as it is printed."""
    return Entity(
        id,
        card,
        player,
        zone,
        counters={},
        abilities=card.abilities,  # module 06
    )
