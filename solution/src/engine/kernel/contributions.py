"""Contributions: the changes to a stat, kept as a list instead of being added in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from engine.kernel.events import PrivateEvent
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State

OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "add": lambda value, amount: value + amount,
    "set": lambda value, amount: amount,
    "multiply": lambda value, amount: value * amount,
}


class Layer(IntEnum):
    """Everything in a lower layer applies first, however late it arrived."""

    ENCHANTMENT = 1
    AURA = 2  # module 09


class Contribution(NamedTuple):
    stat: str
    operation: str
    amount: int
    source: int
    layer: Layer


def fold(printed: int, contributions: Iterable[Contribution]) -> int:
    """Apply contributions by layer, and within a layer oldest first. [enchant.order]"""
    value = printed
    for each in sorted(contributions, key=lambda each: each.layer):
        value = OPERATIONS[each.operation](value, each.amount)
    return value


@dataclass(frozen=True)
class Enchanted(PrivateEvent):
    id: int
    stat: str
    operation: str
    amount: int
    source: int

    def apply(self, state: State) -> None:
        new = Contribution(self.stat, self.operation, self.amount, self.source, Layer.ENCHANTMENT)
        state.update(self.id, enchantments=(*state.entities[self.id].enchantments, new))


RULES = Ruleset(events=(Enchanted,))
