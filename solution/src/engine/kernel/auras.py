"""Auras: contributions that are never stored, only asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.abilities import Ability
from engine.kernel.contributions import Contribution, Layer
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Selector, Value


class Bonus(NamedTuple):
    """What an aura does to one stat."""

    stat: str
    amount: Value
    operation: str = "add"
    layer: Layer = Layer.AURA  # [aura.after-enchantments]
    floor: int = 0  # module 15


@dataclass(frozen=True)
class Aura(Ability):
    """Gives a bonus to whatever it reaches at the moment of asking. Its key is the stat."""

    to: Selector
    bonus: Bonus
    condition: Condition | None = None  # module 10

    def reaches(self, game: Game, context: Context, id: int) -> bool:
        if self.condition and not self.condition.holds(game, context):  # module 10
            return False  # [aura.self]
        return id in self.to.select(game, context)


def aura_contributions(game: Game, id: int, stat: str) -> Iterator[Contribution]:
    for source, aura in game.state.working.under(stat):  # [aura.zone]
        context = Context.of(game, source)
        if aura.reaches(game, context, id):  # [aura.continuous]
            yield Contribution(
                stat=stat,
                operation=aura.bonus.operation,
                amount=aura.bonus.amount.evaluate(game, context),
                source=source,
                layer=aura.bonus.layer,
                timestamp=game.state.entities[source].order_of_play,
                floor=aura.bonus.floor,  # module 15
            )
