"""Turns a checked card file into a definition."""

from types import MappingProxyType

from engine.kernel.abilities import Ability
from engine.kernel.cards import Card, Json
from engine.kernel.language import Reader
from engine.tavern.rules import TAVERN

_STATS = ("cost", "attack", "health")
_READ = Reader(TAVERN.words)  # module 04


def read_card(file: Json) -> Card:
    return Card(
        name=file["name"],
        type=file["type"],
        stats=MappingProxyType({name: file[name] for name in _STATS if name in file}),
        tribe=file.get("tribe"),  # module 05
        effects=_READ.effects(file.get("effects", ())),  # module 04
        target=_READ.filter(file["target"]) if "target" in file else None,  # module 05
        abilities=_read_abilities(file),  # module 06
    )


def _read_abilities(file: Json) -> tuple[Ability, ...]:  # module 06
    """A key such as `triggers` is a word too, and gives any number of abilities."""
    keys = [key for key in file if f"abilities.{key}" in _READ.words]
    return tuple(each for key in keys for each in _READ.word("abilities", {key: file[key]}))
