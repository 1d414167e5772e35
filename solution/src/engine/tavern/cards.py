"""Turns checked card files into definitions."""

from collections.abc import Iterator

from engine.kernel.cards import Card, Json
from engine.kernel.language import Reader
from engine.tavern.custom_keywords import with_keywords_of
from engine.tavern.effect_interception import with_interceptable_effects
from engine.tavern.rules import TAVERN
from engine.tavern.sets import with_sets_of
from engine.tavern.tribes import tribe_stats

_STATS = ("cost", "attack", "health")


def read_cards(files: list[Json]) -> Iterator[Card]:
    read = Reader(TAVERN.words)
    read = Reader(with_interceptable_effects(read.words))  # module 13
    read, files = with_keywords_of(read, files)  # module 20
    read, files = with_sets_of(read, files)  # module 20
    return (_read_card(read, file) for file in files)


def _read_card(read: Reader, file: Json) -> Card:  # module 04
    stats = {name: file[name] for name in _STATS if name in file}
    stats |= tribe_stats(file)  # module 05
    card = Card(
        name=file["name"],
        type=file["type"],
        stats=stats,
        effects=read.effects(file.get("effects", ())),
        target=read.filter(file["target"]) if "target" in file else None,  # module 05
        abilities=tuple(read.keys("abilities", file)),  # module 06
        file=file,  # module 20
    )
    # Keys such as `durability` or `secret` each reshape the card in their own way.
    for reshape in read.keys("card", file):  # module 14
        card = reshape(card)
    return card
