"""Builds words from plain functions, for a game that has many of one shape."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.kernel.entities import Entity
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Word


@dataclass(frozen=True)
class ToEach:
    do: Callable[[Game, int], None]
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):
            self.do(game, id)


@dataclass(frozen=True)
class BooleanTest:
    holds: Callable[[Game, int], bool]
    wanted: bool

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return self.holds(game, entity.id) == self.wanted


def each_selected_word(do: Callable[[Game, int], None]) -> Word:
    """The word for an effect such as `{"exile": {"to": ...}}`, done to each card in one step."""
    return lambda read, it: ToEach(do, read.selector(it["to"]))


def boolean_test_word(holds: Callable[[Game, int], bool]) -> Word:
    """The word for a filter such as `{"tapped": false}`."""
    return lambda read, wanted: BooleanTest(holds, wanted)
