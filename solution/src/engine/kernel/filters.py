"""Filters: the adjectives of the card language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import Entity

if TYPE_CHECKING:
    from engine.kernel.language import Context


class Test(Protocol):
    def passes(self, game: Game, context: Context, entity: Entity) -> bool: ...


@dataclass(frozen=True)
class Filter:
    """Tests that must all pass, on the card as it is now. [targeting.filter]"""

    tests: tuple[Test, ...]

    def matches(self, game: Game, context: Context, id: int) -> bool:
        entity = game.state.entities[id]
        return all(test.passes(game, context, entity) for test in self.tests)


@dataclass(frozen=True)
class OfType:
    type: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.card.type == self.type


@dataclass(frozen=True)
class OfTribe:
    tribe: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.card.tribe == self.tribe


@dataclass(frozen=True)
class Friendly:
    wanted: bool

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return (entity.player == context.player) == self.wanted  # [targeting.side]


@dataclass(frozen=True)
class Itself:  # module 06
    wanted: bool

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return (entity.id == context.source) == self.wanted


RULES = Ruleset(
    words={
        "filter.type": lambda read, type: OfType(type),
        "filter.tribe": lambda read, tribe: OfTribe(tribe),
        "filter.side": lambda read, side: Friendly(side == "friendly"),
        "filter.other": lambda read, _: Itself(False),  # module 06
    }
)
