"""Turns checked card files into definitions."""

from collections.abc import Iterator

from engine.heist.rules import HEIST
from engine.heist.table import GEAR, GONE, LEADERS
from engine.kernel.abilities import Ability
from engine.kernel.boosts import printed_stats
from engine.kernel.cards import Card, Json
from engine.kernel.decks import GRAVEYARD
from engine.kernel.grants import moved_to_zone
from engine.kernel.language import Reader
from engine.kernel.state import BOARD


def read_cards(files: list[Json]) -> Iterator[Card]:
    read = Reader(HEIST.words)
    for file in files:
        aim = file.get("target", file.get("fits"))  # A host is a piece of gear's target.
        yield Card(
            name=file["name"],
            type=file["type"],
            stats=printed_stats(file, ("cost", "power", "quick")),
            effects=read.effects(file.get("effects", ())),
            target=None if aim is None else read.filter(aim),
            abilities=_in_home_zones(file["type"], tuple(read.keys("abilities", file))),
            file=file,
        )


def _in_home_zones(type: str, abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """Move abilities, which are read as a unit's, to the zone where this type of card lives."""
    if type == "gear":
        return moved_to_zone(abilities, BOARD, GEAR)  # [heist.gear]
    if type == "leader":
        on_the_field = tuple(each for each in abilities if each.zone == BOARD)  # [heist.deploy]
        off_it = moved_to_zone(
            moved_to_zone(abilities, BOARD, LEADERS), GRAVEYARD, GONE
        )  # [heist.leader]
        return on_the_field + off_it
    return abilities
