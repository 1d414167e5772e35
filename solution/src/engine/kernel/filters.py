"""Filters: the adjectives of the card language."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from engine.kernel.entities import Entity
from engine.kernel.full_set.bounds import USUAL_SEARCH, exert
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset

if TYPE_CHECKING:
    from engine.kernel.language import Context, Selector


class Predicate(Protocol):
    def passes(self, game: Game, context: Context, entity: Entity) -> bool: ...


def reads_only_rows(*words: object) -> bool:  # module 09
    """Whether these selectors or tests look only at which cards stand where in play."""
    return all(getattr(word, "reads_only_rows", False) for word in words)


@dataclass(frozen=True)
class Filter:
    """Tests that must all pass, on the card as it is now. [targeting.filter]"""

    tests: tuple[Predicate, ...]
    # Where to look for cards to test, if not in play.
    zone: str | None = None  # module 15
    source: Selector | None = None  # full set
    weight: int = 1  # full set

    def matches(self, game: Game, context: Context, id: int) -> bool:
        entity = game.state.entities[id]
        for test in self.tests:  # noqa: SIM110 (`all` takes twice as long)
            if not test.passes(game, context, entity):
                return False
        return True

    def among(self, game: Game, context: Context, ids: Iterable[int]) -> list[int]:
        """The ids that match. Each test is asked only about those that passed the last."""
        entities, found = game.state.entities, list(ids)
        if game.effort or len(found) * self.weight > USUAL_SEARCH:  # full set
            exert(game, len(found) * self.weight)
        for test in self.tests:
            found = [id for id in found if test.passes(game, context, entities[id])]
        return found


@dataclass(frozen=True)
class OfType:
    type: str
    reads_only_rows = True  # module 09

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.card.type == self.type


@dataclass(frozen=True)
class Friendly:
    wanted: bool
    reads_only_rows = True  # module 09

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return (entity.player == context.player) == self.wanted  # [targeting.side]


@dataclass(frozen=True)
class Itself:  # module 06
    wanted: bool
    reads_only_rows = True  # module 09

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
