"""The words that test, measure and raise a unit's power."""

from dataclasses import dataclass

from engine.heist.table import is_unit, power
from engine.kernel.auras import bonus_word
from engine.kernel.boosts import boost_word
from engine.kernel.entities import Entity
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.measures import total_word
from engine.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class PowerAtMost:
    limit: int

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return is_unit(game, entity.id) and power(game, entity.id) <= self.limit


def _power_if_any(game: Game, id: int) -> int:
    return power(game, id) if is_unit(game, id) else 0


RULES = Ruleset(
    words={
        "filter.powerAtMost": lambda read, limit: PowerAtMost(limit),
        "value.powerOf": total_word(_power_if_any),
        "aura.power": bonus_word("power"),
        "effect.boost": boost_word(is_unit),
    }
)
