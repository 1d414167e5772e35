"""More ways to make cards, and two more control forms."""

from dataclasses import dataclass

from engine.kernel.cards import Json
from engine.kernel.decks import DECK
from engine.kernel.dice import roll
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import (
    Context,
    Effect,
    Effects,
    Number,
    Reader,
    Selector,
    Value,
    Word,
    run_effects,
)
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD, HAND
from engine.kernel.zone_changes import ReturnedToHand
from engine.tavern.characters import is_minion
from engine.tavern.effects import Draw, Summon
from engine.tavern.zone_changes import Renewed, add_to_hand
from engine.tavern.zones import draw, finish_summon, summon


@dataclass(frozen=True)
class AsOpponent:
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        swapped = context._replace(player=opponent(context.player))  # [set.as-opponent]
        run_effects(game, self.effects, swapped)


@dataclass(frozen=True)
class AtRandom:
    options: tuple[Effects, ...]

    def apply(self, game: Game, context: Context) -> None:
        run_effects(game, self.options[roll(game, len(self.options))], context)  # [set.at-random]


@dataclass(frozen=True)
class AddToHand:
    name: str
    count: Value

    def apply(self, game: Game, context: Context) -> None:
        for _ in range(self.count.evaluate(game, context)):
            add_to_hand(game, create(game, self.name, context.player))


@dataclass(frozen=True)
class AddCopyToHand:
    of: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.of.select(game, context):  # [set.fresh]
            add_to_hand(game, create(game, game.state.entities[id].card.name, context.player))


@dataclass(frozen=True)
class SummonFresh:
    of: Selector
    then: Effects

    def apply(self, game: Game, context: Context) -> None:
        models = [id for id in self.of.select(game, context) if is_minion(game, id)]  # [set.fresh]
        names = [game.state.entities[id].card.name for id in models]
        run_effects(game, tuple(Summon(name, Number(1), self.then) for name in names), context)


@dataclass(frozen=True)
class DrawThen:
    count: Value
    then: Effects

    def apply(self, game: Game, context: Context) -> None:
        game.push(*[frame(_draw_then, self.then, context)] * self.count.evaluate(game, context))


def _draw_then(game: Game, then: Effects, context: Context) -> None:
    top = game.state.zones[context.player, DECK][:1]
    draw(game, context.player)
    for id in top:  # [set.draw-then]
        run_effects(game, then, context._replace(it=id))


def _with_then_key(draw_word: Word) -> Word:
    """Extend `draw`, so that a card may say what happens to each card drawn."""

    def read_draw(read: Reader, json: Json) -> Effect:
        plain: Draw = draw_word(read, json)
        return DrawThen(plain.count, read.effects(json["then"])) if "then" in json else plain

    return read_draw


@dataclass(frozen=True)
class SwapWith:
    cards: Selector

    def apply(self, game: Game, context: Context) -> None:
        """Swap the source with a minion in the hand.

        Both move in one step, so a full hand and a full board are no obstacle. [set.swap]
        """
        player = game.state.entities[context.source].player
        board, hand = game.state.zones[player, BOARD], game.state.zones[player, HAND]
        for other in self.cards.select(game, context)[:1]:
            if context.source in board and other in hand and is_minion(game, other):
                game.emit(ReturnedToHand(player, context.source))
                game.emit(Renewed(other))
                summon(game, other, board.index(context.source))
                finish_summon(game, other)


RULES = Ruleset(
    words={
        "effect.asOpponent": lambda read, it: AsOpponent(read.effects(it["effects"])),
        "effect.atRandom": lambda read, it: AtRandom(tuple(map(read.effects, it["options"]))),
        "effect.addToHand": lambda read, it: AddToHand(it["card"], read.value(it.get("count", 1))),
        "effect.addCopyToHand": lambda read, it: AddCopyToHand(read.selector(it["of"])),
        "effect.summonFresh": lambda read, it: SummonFresh(
            read.selector(it["of"]), read.effects(it.get("then", ()))
        ),
        "effect.swapWith": lambda read, it: SwapWith(read.selector(it["cards"])),
    },
    extensions={"effect.draw": _with_then_key},
)
