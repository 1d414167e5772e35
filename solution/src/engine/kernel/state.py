"""Everything that is true of a game at one moment."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from engine.kernel.abilities import AbilityIndex, active_abilities_of, reindex
from engine.kernel.cards import Card, Library
from engine.kernel.entities import Entity, new_entity
from engine.kernel.full_set.bounds import require_few_gifts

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
    # What has been worked out from the rows in play alone, since they last changed.
    row_memo: dict[Hashable, Any] = field(default_factory=dict)  # module 09
    choice: Choice | None = None  # module 17

    @property
    def next_id(self) -> int:
        return len(self.entities)

    def add(self, card: Card, player: int) -> int:
        id = self.next_id  # [cards.instance]
        self.entities[id] = new_entity(id, card, player, NOWHERE)
        return id

    def add_to(self, zone: str, cards: Iterable[Card], player: int) -> None:  # module 02
        """Make a copy of each card, straight into the end of a zone."""
        first = self.next_id
        for id, card in enumerate(cards, start=first):
            self.entities[id] = new_entity(id, card, player, zone)
            if card.abilities:  # module 06
                reindex(self.active_abilities, id, [], active_abilities_of(self.entities[id]))
        self.zones[player, zone] += tuple(range(first, self.next_id))

    def move(self, id: int, zone: str, position: int | None = None) -> None:
        """Take a card out of one zone and into another, so that it is always in exactly one."""
        entity = self.entities[id]
        player, old = entity.player, entity.zone
        if old != NOWHERE:
            row = self.zones[player, old]
            at = row.index(id)
            self.zones[player, old] = row[:at] + row[at + 1 :]
        if zone != NOWHERE:
            row = self.zones[player, zone]
            at = len(row) if position is None else position
            self.zones[player, zone] = (*row[:at], id, *row[at:])
        self.entities[id] = entity.having(zone, entity.counters)
        if entity.abilities:  # module 06
            self._reindex(entity)
        if self.row_memo and BOARD in (old, zone):  # module 09
            self.row_memo.clear()

    def set_counter(self, id: int, name: str, value: int) -> None:
        old = self.entities[id]
        if old.counters.get(name) != value:
            self.entities[id] = old.having(old.zone, {**old.counters, name: value})

    def set_counters(self, id: int, **values: int) -> None:  # module 12
        old = self.entities[id]
        self.entities[id] = old.having(old.zone, {**old.counters, **values})

    def add_to_counter(self, id: int, name: str, amount: int) -> None:  # module 03
        self.set_counter(id, name, self.entities[id].counters.get(name, 0) + amount)

    def update(self, id: int, **changes: Any) -> None:  # module 05
        """Change any part of a card but its zone."""
        old = self.entities[id]
        self.entities[id] = old.with_changes(changes)
        require_few_gifts(self.entities[id])  # full set
        if "abilities" in changes:  # module 06
            self._reindex(old)
        if "card" in changes or "enchantments" in changes:  # module 09
            self.row_memo.clear()

    def _reindex(self, old: Entity) -> None:  # module 06
        lost, gained = active_abilities_of(old), active_abilities_of(self.entities[old.id])
        if lost or gained:
            reindex(self.active_abilities, old.id, lost, gained)
            self.row_memo.clear()  # module 09

    def copy(self) -> State:  # module 02
        """Copy the tables. The records in them never change, so two states can share those."""
        parts = attrgetter(*self.__slots__)(self)
        copied: list[Any] = [each.copy() if isinstance(each, dict) else each for each in parts]
        return State(*copied)
