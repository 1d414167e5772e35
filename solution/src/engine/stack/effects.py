"""Damage, life, drawing, summoning, tapping and boosting."""

from dataclasses import dataclass

from engine.kernel.auras import bonus_word
from engine.kernel.boosts import boost_word
from engine.kernel.decks import DECK, Drawn
from engine.kernel.events import CounterSet, Event
from engine.kernel.frames import frame, repeated
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import SEAT
from engine.kernel.state import State
from engine.kernel.word_builders import each_selected_word
from engine.kernel.zone_changes import Entered
from engine.stack.table import is_creature, is_player, is_tapped


@dataclass
class Damaged(Event):
    target: int
    amount: int

    def apply(self, state: State) -> None:
        if state.entities[self.target].zone == SEAT:  # [stack.damage]
            state.add_to_counter(self.target, "life", -self.amount)
        else:
            state.add_to_counter(self.target, "damage", self.amount)


@dataclass
class LifeGained(Event):
    player: int
    amount: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.player, "life", self.amount)


@dataclass
class Tapped(Event):
    id: int

    def apply(self, state: State) -> None:
        state.set_counter(self.id, "tapped", 1)


def deal_damage(game: Game, target: int, amount: int) -> None:
    if amount > 0 and (is_creature(game, target) or is_player(game, target)):
        game.emit(Damaged(target, amount))


def draw(game: Game, player: int) -> None:
    if deck := game.state.zones[player, DECK]:
        game.emit(Drawn(player, deck[0]))
    else:
        game.emit(CounterSet(player, "out_of_cards", 1))  # [stack.check]


def tap(game: Game, id: int) -> None:
    if is_creature(game, id) and not is_tapped(game, id):
        game.emit(Tapped(id))


@dataclass(frozen=True)
class Damage:
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        for target in self.to.select(game, context):
            deal_damage(game, target, amount)


@dataclass(frozen=True)
class GainLife:
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        if (amount := self.amount.evaluate(game, context)) > 0:
            game.emit(LifeGained(context.player, amount))


@dataclass(frozen=True)
class Draw:
    who: Selector
    count: Value

    def apply(self, game: Game, context: Context) -> None:
        count = self.count.evaluate(game, context)
        players = [id for id in self.who.select(game, context) if is_player(game, id)]
        game.push(*(step for player in players for step in repeated(frame(draw, player), count)))


@dataclass(frozen=True)
class Summon:
    name: str
    count: Value

    def apply(self, game: Game, context: Context) -> None:
        count = self.count.evaluate(game, context)
        game.push(*repeated(frame(_summon, self.name, context.player), count))


def _summon(game: Game, name: str, player: int) -> None:
    game.emit(Entered(player, create(game, name, player)))


RULES = Ruleset(
    events=(Damaged, LifeGained, Tapped),
    words={
        "effect.damage": lambda read, it: Damage(read.selector(it["to"]), read.value(it["amount"])),
        "effect.gainLife": lambda read, it: GainLife(read.value(it["amount"])),
        "effect.draw": lambda read, it: Draw(
            read.selector(it.get("player", "you")), read.value(it["count"])
        ),
        "effect.summon": lambda read, it: Summon(it["card"], read.value(it.get("count", 1))),
        "effect.tap": each_selected_word(tap),
        "aura.attack": bonus_word("attack"),
        "aura.health": bonus_word("health"),
        "effect.boost": boost_word(is_creature),
    },
)
