"""Auras: contributions that are never stored, only asked for."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.kernel.abilities import Ability
from engine.kernel.contributions import Contribution, Layer
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Selector, Value


@dataclass(frozen=True)
class Aura(Ability):
    """Adds to one stat, its key, of whatever it reaches at the moment of asking."""

    to: Selector
    amount: Value
    condition: Condition | None = None  # module 10

    def reaches(self, game: Game, context: Context, id: int) -> bool:
        if self.condition and not self.condition.holds(game, context):  # module 10
            return False  # [aura.self]
        return id in self.to.select(game, context)


def aura_contributions(game: Game, id: int, stat: str) -> Iterator[Contribution]:
    for source, aura in game.state.working.under(stat):  # [aura.zone]
        context = Context.of(game, source)
        if aura.reaches(game, context, id):  # [aura.continuous]
            amount = aura.amount.evaluate(game, context)
            yield Contribution(stat, "add", amount, source, Layer.AURA)  # [aura.after-enchantments]
