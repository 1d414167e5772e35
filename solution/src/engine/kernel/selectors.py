"""Selectors that mean the same in every game, and the values that come straight from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.kernel.decks import DECK
from engine.kernel.filters import Filter, Friendly, reads_only_rows
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class Each:
    filter: Filter

    @property
    def reads_only_rows(self) -> bool:  # module 09
        return reads_only_rows(*self.filter.tests)

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return self.filter.among(game, context, self._everyone(game, context))

    def _everyone(self, game: Game, context: Context) -> Sequence[int]:
        if self.filter.source:  # full set
            return self.filter.source.select(game, context)  # [set.from]
        if zone := self.filter.zone:  # module 15
            players = (context.player,) if self._is_friendly else game.state.players
            return [id for player in players for id in game.state.zones[player, zone]]
        assert game.rules.in_play
        return game.rules.in_play(game)  # [effects.area]

    @cached_property
    def _is_friendly(self) -> bool:  # module 15
        return Friendly(True) in self.filter.tests


@dataclass(frozen=True)
class Self:  # module 06
    reads_only_rows = True  # module 09

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [context.source]


SELF = Self()  # module 06


@dataclass(frozen=True)
class It:  # module 10
    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [] if context.it is None else [context.it]


@dataclass(frozen=True)
class Subject:  # module 14
    """The card that a trigger's event was about."""

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [] if context.subject is None else [context.subject]


@dataclass(frozen=True)
class TopOfDeck:  # module 17
    count: int

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return game.state.zones[context.player, DECK][: self.count]  # [choice.from-deck]


@dataclass(frozen=True)
class Slot:  # module 17
    """The target in one slot, counting from 1."""

    number: int

    def select(self, game: Game, context: Context) -> Sequence[int]:
        target = context.targets[self.number - 1]
        return [] if target is None else [target]


@dataclass(frozen=True)
class Count:  # module 10
    among: Each

    def evaluate(self, game: Game, context: Context) -> int:
        return len(self.among.select(game, context))


@dataclass(frozen=True)
class Exists:  # module 10
    among: Each

    def holds(self, game: Game, context: Context) -> bool:
        return bool(self.among.select(game, context))


@dataclass(frozen=True)
class ThatMuch:  # module 18
    def evaluate(self, game: Game, context: Context) -> int:
        return context.amount


RULES = Ruleset(
    words={
        "selector.each": lambda read, it: Each(read.filter(it)),
        "selector.self": lambda read, _: SELF,  # module 06
        "selector.it": lambda read, _: It(),  # module 10
        "selector.subject": lambda read, _: Subject(),  # module 14
        "selector.topOfDeck": lambda read, count: TopOfDeck(count),  # module 17
        "value.count": lambda read, it: Count(Each(read.filter(it))),  # module 10
        "condition.exists": lambda read, it: Exists(Each(read.filter(it))),  # module 10
    }
)
