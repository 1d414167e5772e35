"""Reads a card's `auras`. There is no code to apply or remove one, because none is needed."""

from engine.kernel.auras import Aura, Bonus
from engine.kernel.cards import Json
from engine.kernel.language import Reader
from engine.kernel.ruleset import Ruleset
from engine.tavern.table import BOARD


def _read_auras(read: Reader, auras: list[Json]) -> list[Aura]:
    return [
        Aura(
            zone=each.get("zone", BOARD),  # [aura.zone]
            key=bonus.stat,
            to=read.selector(each["to"]),
            bonus=bonus,
            condition=read.condition(each["while"]) if "while" in each else None,  # module 10
        )
        for each in auras
        for bonus in read.keys("aura", each)
    ]


RULES = Ruleset(
    words={
        "abilities.auras": _read_auras,
        "aura.attack": lambda read, amount: [Bonus("attack", read.value(amount))],
        "aura.health": lambda read, amount: [Bonus("health", read.value(amount))],
    }
)
