"""Everything that is true of a game at one moment."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from engine.kernel.abilities import AbilityIndex, reindex
from engine.kernel.cards import Card, Library
from engine.kernel.entities import Entity, new_entity

if TYPE_CHECKING:
    from engine.kernel.open_choice import Choice

# A zone is only a name, so any file may add its own.
HAND = "hand"
BOARD = "board"
# Where a card is from being made until it is put somewhere.
NOWHERE = "nowhere"


def _empty_rows() -> dict[Any, Any]:
    """A table in which a row that nothing has entered yet is simply empty."""
    return defaultdict(tuple)


@dataclass(slots=True)
class State:
    """The entities of one game, and where each of them is."""

    library: Library
    players: tuple[int, ...] = (0, 1)
    entities: dict[int, Entity] = field(default_factory=dict)
    # By player and name.
    zones: dict[tuple[int, str], tuple[int, ...]] = field(default_factory=_empty_rows)
    # What a mechanic keeps for itself, such as the dice. See `Variable`.
    variables: dict[object, Any] = field(default_factory=dict)  # module 02
    turn: int = 1  # module 03
    current: int = 0  # module 03
    winner: int | str | None = None  # module 04
    active_abilities: AbilityIndex = field(default_factory=_empty_rows)  # module 06
    notes: dict[str, tuple[int, ...]] = field(default_factory=dict)  # module 07
    choice: Choice | None = None  # module 17

    @property
    def next_id(self) -> int:
        return len(self.entities)

    def add(self, card: Card, player: int) -> int:
        id = self.next_id  # [cards.instance]
        self.entities[id] = new_entity(id, card, player, NOWHERE)
        return id

    def move(self, id: int, zone: str, position: int | None = None) -> None:
        """Take a card out of one zone and into another, so that it is always in exactly one."""
        player, old = self.entities[id].player, self.entities[id].zone
        if old != NOWHERE:
            row = self.zones[player, old]
            at = row.index(id)
            self.zones[player, old] = row[:at] + row[at + 1 :]
        if zone != NOWHERE:
            row = self.zones[player, zone]
            at = len(row) if position is None else position
            self.zones[player, zone] = (*row[:at], id, *row[at:])
        self.update(id, zone=zone)

    def set_counter(self, id: int, name: str, value: int) -> None:
        old = self.entities[id]
        if old.counters.get(name) != value:
            self.entities[id] = old.with_changes({"counters": {**old.counters, name: value}})

    def add_to_counter(self, id: int, name: str, amount: int) -> None:  # module 03
        self.set_counter(id, name, self.entities[id].counter(name) + amount)

    def update(self, id: int, **changes: Any) -> None:
        old = self.entities[id]
        self.entities[id] = old.with_changes(changes)
        reindex(self.active_abilities, old, self.entities[id])  # module 06

    def copy(self) -> State:  # module 02
        """Copy the tables. The records in them never change, so two states can share those."""
        parts = attrgetter(*self.__slots__)(self)
        copied: list[Any] = [each.copy() if isinstance(each, dict) else each for each in parts]
        return State(*copied)
