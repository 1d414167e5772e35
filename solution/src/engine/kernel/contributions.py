"""Contributions: the changes to a stat, kept as a list instead of being added in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.events import PrivateEvent
from engine.kernel.full_set.bounds import LARGEST_NUMBER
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


def fold(value: int, contributions: Iterable[Contribution], stat: str) -> int:
    """Apply those that are about this stat, one after another. [enchant.order]"""
    for each in contributions:
        if each.stat == stat:
            before = value  # module 15
            value = OPERATIONS[each.operation](value, each.amount)
            if value < each.floor:  # module 15
                # A floor stops a fall, and never lifts what was already below it. [cost.modifier]
                value = max(value, min(before, each.floor))
            value = min(value, LARGEST_NUMBER)  # full set
    return value


@dataclass
class Enchanted(PrivateEvent):
    id: int
    stat: str
    operation: str
    amount: int
    source: int
    timestamp: int

    affects_health = True

    def apply(self, state: State) -> None:
        new = Contribution(
            self.stat, self.operation, self.amount, self.source, ENCHANTMENT_LAYER, self.timestamp
        )
        state.update(self.id, enchantments=(*state.entities[self.id].enchantments, new))


RULES = Ruleset(events=(Enchanted,))
