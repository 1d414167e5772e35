"""Filters: the adjectives of the card language."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from engine.kernel.entities import Entity
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset

if TYPE_CHECKING:
    from engine.kernel.language import Context


class Predicate(Protocol):
    def passes(self, game: Game, context: Context, entity: Entity) -> bool: ...


@dataclass(frozen=True)
class Filter:
    """Tests that must all pass, on the card as it is now. [targeting.filter]"""

    tests: tuple[Predicate, ...]
    # Where to look for cards to test, if not in play.
    zone: str | None = None  # module 15

    def matches(self, game: Game, context: Context, id: int) -> bool:
        return not self.tests or bool(self.among(game, context, (id,)))

    def among(self, game: Game, context: Context, ids: Iterable[int]) -> list[int]:
        """The ids that match. This is the engine's hottest loop, and `all` would double it."""
        entities, found = game.state.entities, []
        for id in ids:
            for test in self.tests:
                if not test.passes(game, context, entities[id]):
                    break
            else:
                found.append(id)
        return found


@dataclass(frozen=True)
class OfType:
    type: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.card.type == self.type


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


@dataclass(frozen=True)
class Either:  # module 13
    filters: tuple[Filter, ...]

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return any(each.matches(game, context, entity.id) for each in self.filters)


@dataclass(frozen=True)
class InZone:  # module 15
    zone: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.zone == self.zone


RULES = Ruleset(
    words={
        "filter.type": lambda read, type: OfType(type),
        "filter.side": lambda read, side: Friendly(side == "friendly"),
        "filter.other": lambda read, _: Itself(False),  # module 06
        "filter.self": lambda read, _: Itself(True),  # module 13
        "filter.either": lambda read, it: Either(tuple(map(read.filter, it))),  # module 13
        "filter.zone": lambda read, zone: InZone(zone),  # module 15
    }
)
