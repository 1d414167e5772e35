"""Turns checked card files into definitions."""

from collections.abc import Iterator

from engine.kernel.boosts import printed_stats
from engine.kernel.cards import Card, Json
from engine.kernel.language import Reader
from engine.stack.rules import STACK_GAME
from engine.stack.triggers import read_trigger

_STATS = ("cost", "attack", "health", "x", "choose", "muster", "echo")


def read_cards(files: list[Json]) -> Iterator[Card]:
    read = Reader(STACK_GAME.words)
    return (_read_text(read, file) for file in files)


def _read_text(read: Reader, json: Json) -> Card:
    """Compile a card or a mode, which has the shape of a card with most keys left out."""
    name = json.get("name", "")
    triggers = (read_trigger(read, each, name) for each in json.get("triggers", ()))
    return Card(
        name=name,
        type=json.get("type", "mode"),
        stats=printed_stats(json, _STATS),
        effects=read.effects(json.get("effects", ())),
        abilities=(*triggers, *read.keys("abilities", json)),
        modes=tuple(_read_text(read, mode) for mode in json.get("modes", ())),
        slots=tuple(map(read.filter, json.get("targets", ()))),
        file=json,
    )
