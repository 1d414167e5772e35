"""Draining: damage that feeds your hero."""

from dataclasses import dataclass

from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value
from engine.kernel.ruleset import Ruleset
from engine.tavern.health import deal_damage, heal
from engine.tavern.players import hero
from engine.tavern.table import health


@dataclass
class Drained(Event):
    target: int
    amount: int


@dataclass(frozen=True)
class Drain:
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        wanted = self.amount.evaluate(game, context)
        for target in self.to.select(game, context):
            if (amount := min(wanted, health(game, target))) > 0:
                game.emit(Drained(target, amount))
                deal_damage(game, context.source, target, amount)
                heal(game, hero(context.player), amount)


RULES = Ruleset(
    events=(Drained,),
    words={
        "effect.drain": lambda read, it: Drain(read.selector(it["to"]), read.value(it["amount"])),
    },
)
