"""Reads a card's `auras`. There is no code to apply or remove one, because none is needed."""

from collections.abc import Iterator

from engine.kernel.auras import Aura
from engine.kernel.cards import Json
from engine.kernel.language import Number, Reader, Selector, Value
from engine.kernel.ruleset import Ruleset
from engine.tavern.battlecry import doubling
from engine.tavern.enchantments import MinionsAmong
from engine.tavern.table import BOARD

_STATS = (
    "attack",
    "health",
    "spellDamage",  # module 10
)


def _read_auras(read: Reader, auras: list[Json]) -> list[Aura]:
    return [
        Aura(
            zone=each.get("zone", BOARD),  # [aura.zone]
            key=stat,
            to=_reach(stat, read.selector(each["to"])),
            amount=amount,
            condition=read.condition(each["while"]) if "while" in each else None,  # module 10
        )
        for each in auras
        for stat, amount in _bonuses(read, each)
    ]


def _bonuses(read: Reader, aura: Json) -> Iterator[tuple[str, Value]]:
    for stat in _STATS:
        if stat in aura:
            yield stat, read.value(aura[stat])
    if "twice" in aura:  # module 11
        yield doubling(aura["twice"]), Number(1)


def _reach(stat: str, selector: Selector) -> Selector:
    return MinionsAmong(selector) if stat in ("attack", "health") else selector


RULES = Ruleset(words={"abilities.auras": _read_auras})
