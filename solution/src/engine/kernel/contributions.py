"""Contributions: the changes to a stat, kept as a list instead of being added in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from engine.kernel.events import PrivateEvent
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State

OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "add": lambda value, amount: value + amount,
    "set": lambda value, amount: amount,
    "multiply": lambda value, amount: value * amount,
    "subtract": lambda value, amount: value - amount,  # module 13
}


class Layer(NamedTuple):
    """When a contribution applies: after all those of lower rank, however late they arrived."""

    rank: int
    name: str


ENCHANTMENT_LAYER = Layer(1, "enchantment")


class Contribution(NamedTuple):
    stat: str
    operation: str
    amount: int
    source: int
    layer: Layer
    timestamp: int
    floor: int = 0  # module 15


_in_order = attrgetter("layer", "timestamp")


def fold(printed: int, contributions: Iterable[Contribution]) -> int:
    """Apply contributions by layer, and within a layer oldest first. [enchant.order]"""
    value = printed
    for each in sorted(contributions, key=_in_order):
        before = value  # module 15
        value = OPERATIONS[each.operation](value, each.amount)
        if value < each.floor:  # module 15
            # A floor stops a fall, and never lifts what was already below it. [cost.modifier]
            value = max(value, min(before, each.floor))
    return value


@dataclass
class Enchanted(PrivateEvent):
    id: int
    stat: str
    operation: str
    amount: int
    source: int
    timestamp: int

    def apply(self, state: State) -> None:
        new = Contribution(
            self.stat, self.operation, self.amount, self.source, ENCHANTMENT_LAYER, self.timestamp
        )
        state.update(self.id, enchantments=(*state.entities[self.id].enchantments, new))


RULES = Ruleset(events=(Enchanted,))
