"""Which card is to be made: a named one, a copy of another, or one picked from the library."""

from dataclasses import dataclass
from typing import Protocol

from engine.kernel.cards import Json
from engine.kernel.dice import roll
from engine.kernel.filters import Filter
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.language import Context, Reader, Selector
from engine.tavern.sets import COLLECTIBLE, membership

# The types of card that a hand or a deck may hold.
HELD = ("minion", "spell", "weapon")


class Finder(Protocol):
    def find(self, game: Game, context: Context, types: tuple[str, ...]) -> str | None:
        """The name of a card of one of these types, if there is one."""


NewCard = str | Finder


def name_of(game: Game, context: Context, card: NewCard, types: tuple[str, ...]) -> str | None:
    return card if isinstance(card, str) else card.find(game, context, types)


@dataclass(frozen=True)
class CopyOf:
    original: Selector

    def find(self, game: Game, context: Context, types: tuple[str, ...]) -> str | None:
        cards = [game.state.entities[id].card for id in self.original.select(game, context)]
        return next((card.name for card in cards if card.type in types), None)  # [set.fresh]


@dataclass(frozen=True)
class FromLibrary:
    # The printed stat that the cards of the pool have.
    pool: str
    filter: Filter

    def find(self, game: Game, context: Context, types: tuple[str, ...]) -> str | None:
        """Filters test cards in a game, so the pool is dealt into a copy that is thrown away."""
        pool = [each for each in game.state.library if self.pool in each.stats]
        trial = game.copy()
        ids = [trial.state.add(card, context.player) for card in pool if card.type in types]
        passed = self.filter.among(trial, context, ids)
        exert(game, trial.effort - game.effort + len(pool))  # [set.bounds]
        names = sorted(trial.state.entities[id].card.name for id in passed)  # [set.random-card]
        return names[roll(game, len(names))] if names else None


def read_new_card(read: Reader, json: str | Json) -> NewCard:
    if isinstance(json, str):
        return json
    if "copyOf" in json:
        return CopyOf(read.selector(json["copyOf"]))
    tests = json["random"]
    pool = membership(tests["set"]) if "set" in tests else COLLECTIBLE
    return FromLibrary(pool, read.filter(tests))
