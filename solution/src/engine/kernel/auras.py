"""Auras: contributions that are never stored, only asked for."""

from collections.abc import Iterator, Sequence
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

    def reach(self, game: Game, source: int) -> Sequence[int]:
        """One look round the table serves every card that asks, until the game changes."""
        key = ("reach", source, id(self))
        if key not in game.memo:
            game.memo[key] = self._select(game, Context.of(game, source))
        reached: Sequence[int] = game.memo[key]
        return reached

    def _select(self, game: Game, context: Context) -> Sequence[int]:
        if self.condition and not self.condition.holds(game, context):  # module 10
            return ()  # [aura.self]
        return self.to.select(game, context)


def aura_contributions(game: Game, id: int, stat: str) -> Iterator[Contribution]:
    for source, aura in game.state.working.under(stat):  # [aura.zone]
        if id in aura.reach(game, source):  # [aura.continuous]
            yield Contribution(
                stat=stat,
                operation=aura.bonus.operation,
                amount=aura.bonus.amount.evaluate(game, Context.of(game, source)),
                source=source,
                layer=aura.bonus.layer,
                timestamp=game.state.entities[source].order_of_play,
                floor=aura.bonus.floor,  # module 15
            )
