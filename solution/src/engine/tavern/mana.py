"""Mana beyond the turn's own: extra mana, crystals gained and lost, and Overload."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.kernel.cards import Card
from engine.kernel.events import CounterSet, Event
from engine.kernel.game import Game
from engine.kernel.language import Context, Reader, Value
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.tavern.players import MAX_MANA, hero


@dataclass
class Overloaded(Event):
    player: int
    amount: int

    def apply(self, state: State) -> None:
        state.add_to_counter(hero(self.player), "overload", self.amount)


def lock_overloaded_crystals(game: Game, player: int) -> None:
    seat = game.state.entities[hero(player)]
    if locked := seat.counter("overload"):  # [mana.overload]
        game.emit(CounterSet(seat.id, "mana", max(0, seat.counter("mana") - locked)))
        game.emit(CounterSet(seat.id, "overload", 0))
        game.emit(CounterSet(seat.id, "locked", min(locked, seat.counter("mana"))))  # full set
        game.emit(CounterSet(seat.id, "locked_on", game.state.turn))  # full set


@dataclass(frozen=True)
class Overload:
    amount: int

    def apply(self, game: Game, context: Context) -> None:
        game.emit(Overloaded(context.player, self.amount))


@dataclass(frozen=True)
class GainResource:
    """More of `mana`, which is gone by the next turn, or of `crystals`, which arrive empty."""

    counter: str
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        seat = game.state.entities[hero(context.player)]
        total = seat.counter(self.counter) + self.amount.evaluate(game, context)
        game.emit(CounterSet(seat.id, self.counter, min(total, MAX_MANA)))  # [mana.extra]


def _with_overload(read: Reader, amount: int) -> list[Callable[[Card], Card]]:
    """Make Overload the first line of a card's text.

    So a card whose text never runs causes none.
    """

    def reshape(card: Card) -> Card:
        stats = {**card.stats, "overload": amount}
        return replace(card, stats=stats, effects=(Overload(amount), *card.effects))

    return [reshape]


RULES = Ruleset(
    events=(Overloaded,),
    words={
        "card.overload": _with_overload,
        "effect.gainMana": lambda read, it: GainResource("mana", read.value(it["amount"])),
        # module 17
        "effect.gainCrystals": lambda read, it: GainResource("crystals", read.value(it["amount"])),
    },
)
