"""The first words of the card language: five things to do, and two heroes to do them to."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.frames import frame, repeated
from engine.kernel.game import Game
from engine.kernel.language import Context, Effects, Number, Selector, Value, run_effects
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD
from engine.tavern.death import left_a_gap, note_beside, take_place_of
from engine.tavern.health import deal_damage, gain_armor, heal
from engine.tavern.interception import damage_dealt, healing_done
from engine.tavern.players import hero
from engine.tavern.spell_damage import spell_damage
from engine.tavern.zones import draw, finish_summon, is_full, summon


@dataclass(frozen=True)
class Hero:
    friendly: bool
    reads_only_rows = True  # module 09

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [hero(context.player if self.friendly else opponent(context.player))]


@dataclass(frozen=True)
class Damage:
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        amount += spell_damage(game, context)  # module 10
        amount = damage_dealt(game, context, amount)  # module 13
        for target in self.to.select(game, context):
            deal_damage(game, context.source, target, amount)  # [effects.damage]


@dataclass(frozen=True)
class Heal:
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        harms, amount = healing_done(game, context, amount)  # module 13
        if harms:  # module 13
            Damage(self.to, Number(amount)).apply(game, context)  # [values.heal-to-damage]
            return
        for target in self.to.select(game, context):
            heal(game, target, amount)


@dataclass(frozen=True)
class GainArmor:
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        gain_armor(game, hero(context.player), self.amount.evaluate(game, context))


@dataclass(frozen=True)
class Draw:
    count: Value

    def apply(self, game: Game, context: Context) -> None:
        # Each card is a step of its own. [effects.draw]
        count = self.count.evaluate(game, context)
        game.push(*repeated(frame(draw, context.player), count))


@dataclass(frozen=True)
class Summon:
    name: str
    count: Value
    then: Effects = ()  # module 18

    def apply(self, game: Game, context: Context) -> None:
        count = self.count.evaluate(game, context)
        game.push(*repeated(frame(_summon_one, self, context), count))


def _summon_one(game: Game, effect: Summon, context: Context) -> None:
    if is_full(game, context.player, BOARD):  # [effects.board-limit]
        return
    token = create(game, effect.name, context.player)
    summon_by_effect(game, token, context)
    run_effects(game, effect.then, context._replace(it=token))  # module 18


def summon_by_effect(game: Game, token: int, context: Context) -> None:
    summon(game, token, _position_for(game, token, context))
    finish_summon(game, token)  # module 06


def _position_for(game: Game, token: int, context: Context) -> int:
    board = game.state.zones[context.player, BOARD]
    if context.source in board:  # module 06
        note_beside(game, context.source, token)  # module 07
        return board.index(context.source) + 1  # [triggers.token]
    if left_a_gap(game, context.source, context.player):  # module 07
        return take_place_of(game, context.source, token)
    return len(board)  # [effects.summon]


RULES = Ruleset(
    words={
        "selector.friendlyHero": lambda read, _: Hero(friendly=True),
        "selector.enemyHero": lambda read, _: Hero(friendly=False),
        "effect.damage": lambda read, it: Damage(read.selector(it["to"]), read.value(it["amount"])),
        "effect.heal": lambda read, it: Heal(read.selector(it["to"]), read.value(it["amount"])),
        "effect.gainArmor": lambda read, it: GainArmor(read.value(it["amount"])),
        "effect.draw": lambda read, it: Draw(read.value(it["count"])),
        "effect.summon": lambda read, it: Summon(
            it["card"],
            read.value(it.get("count", 1)),
            read.effects(it.get("then", ())),  # module 18
        ),
    }
)
