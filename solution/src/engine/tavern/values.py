"""Values, filters and conditions that a card reads off the table when it resolves."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.entities import Entity
from engine.kernel.filters import Filter
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Word
from engine.kernel.measures import Measure, Total
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import HAND
from engine.tavern.death import is_dying
from engine.tavern.play_area import in_reach
from engine.tavern.table import attack, health


@dataclass(frozen=True)
class InPlay:
    """Those of the selected cards that are still in play."""

    among: Selector

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return in_reach(game, context, self.among)


def measure_word(measure: Measure) -> Word:
    """The word for a number read from cards in play. It is never below 0. [values.computed]"""
    return lambda read, who: Total(measure, InPlay(read.selector(who)), floor=0)


def _armor(game: Game, id: int) -> int:
    return game.state.entities[id].counter("armor")


@dataclass(frozen=True)
class HandSize:
    friendly: bool

    def evaluate(self, game: Game, context: Context) -> int:
        player = context.player if self.friendly else opponent(context.player)
        return len(game.state.zones[player, HAND])


@dataclass(frozen=True)
class Matches:
    who: Selector
    filter: Filter

    def holds(self, game: Game, context: Context) -> bool:
        present = InPlay(self.who).select(game, context)
        return any(self.filter.matches(game, context, id) for id in present)


@dataclass(frozen=True)
class IsDying:
    wanted: bool

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return is_dying(game, entity.id) == self.wanted


@dataclass(frozen=True)
class AttackAtMost:  # module 19
    limit: int

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return attack(game, entity.id) <= self.limit


RULES = Ruleset(
    words={
        "filter.dying": lambda read, wanted: IsDying(wanted),
        "filter.attackAtMost": lambda read, limit: AttackAtMost(limit),  # module 19
        "value.attackOf": measure_word(attack),
        "value.healthOf": measure_word(health),
        "value.armorOf": measure_word(_armor),
        "value.durabilityOf": measure_word(health),  # module 14
        "value.handSize": lambda read, side: HandSize(side == "friendly"),
        "condition.matches": lambda read, it: Matches(
            read.selector(it["who"]), read.filter(it["filter"])
        ),
    }
)
