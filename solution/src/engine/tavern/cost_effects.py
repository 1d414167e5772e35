"""Costs made of any effects and conditions. Rehearsing them on a copy needs nothing new."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.kernel.cards import Card, Json
from engine.kernel.events import CounterSet
from engine.kernel.frames import frame, run_at_once
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Effects, Reader, Value, Word, run_effects
from engine.kernel.ruleset import Ruleset
from engine.tavern.costs import RoomOnBoard
from engine.tavern.players import hero, mana


@dataclass(frozen=True)
class PayByEffect:
    effects: Effects

    def pay(self, game: Game, context: Context) -> bool:
        run_at_once(game, frame(run_effects, self.effects, context))  # [cost.effect]
        return True


@dataclass(frozen=True)
class Requirement:
    condition: Condition

    def pay(self, game: Game, context: Context) -> bool:
        return self.condition.holds(game, context)  # [cost.requirement]


@dataclass(frozen=True)
class PayMana:  # module 17
    amount: Value

    def pay(self, game: Game, context: Context) -> bool:
        left = mana(game, context.player) - self.amount.evaluate(game, context)
        game.emit(CounterSet(hero(context.player), "mana", left))
        return left >= 0


def _leaving_room(word: Word) -> Word:
    """A minion's costs come before its arrival, so they must not fill the board. [cost.effect]"""

    def keep_room(card: Card) -> Card:
        if card.type != "minion":
            return card
        return replace(card, costs=(*card.costs, Requirement(RoomOnBoard())))

    def read_costs(read: Reader, costs: list[Json]) -> list[Callable[[Card], Card]]:
        reshapes: list[Callable[[Card], Card]] = word(read, costs)
        return [*reshapes, keep_room] if any("effect" in each for each in costs) else reshapes

    return read_costs


RULES = Ruleset(
    words={
        "cost.effect": lambda read, effect: PayByEffect(read.effects([effect])),
        "cost.requires": lambda read, it: Requirement(read.condition(it)),
        "cost.mana": lambda read, amount: PayMana(read.value(amount)),  # module 17
    },
    extensions={"card.costs": _leaving_room},
)
