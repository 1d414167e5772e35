"""More ways to make cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from engine.kernel.cards import Json
from engine.kernel.decks import DECK
from engine.kernel.frames import frame, repeated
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
from engine.kernel.state import BOARD, HAND
from engine.tavern.characters import is_minion
from engine.tavern.effects import Draw, Summon, summon_by_effect
from engine.tavern.full_set.moves import send_to_deck
from engine.tavern.full_set.new_cards import HELD, NewCard, name_of, read_new_card
from engine.tavern.zone_changes import add_to_hand
from engine.tavern.zones import draw, finish_summon, is_full, summon


@dataclass(frozen=True)
class AddToHand:
    name: NewCard
    count: Value
    then: Effects = ()

    def apply(self, game: Game, context: Context) -> None:
        turns = []
        for _ in range(self.count.evaluate(game, context)):
            if (name := name_of(game, context, self.name, HELD)) is None:
                break
            if self.put(game, id := create(game, name, context.player)) and self.then:
                turns.append(frame(run_effects, self.then, context._replace(it=id)))
        game.push(*turns)

    def put(self, game: Game, id: int) -> bool:
        """Put a new card in its place, and say whether there was room."""
        add_to_hand(game, id)
        return game.state.entities[id].zone == HAND


@dataclass(frozen=True)
class AddToDeck(AddToHand):
    at: str = "random"

    def put(self, game: Game, id: int) -> bool:
        send_to_deck(game, id, self.at)
        return True


@dataclass(frozen=True)
class AddCopyToHand:
    of: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.of.select(game, context):  # [set.fresh]
            if (card := game.state.entities[id].card).type in HELD:
                add_to_hand(game, create(game, card.name, context.player))


@dataclass(frozen=True)
class SummonFresh:
    of: Selector
    then: Effects

    def apply(self, game: Game, context: Context) -> None:
        models = [id for id in self.of.select(game, context) if is_minion(game, id)]  # [set.fresh]
        names = [game.state.entities[id].card.name for id in models]
        run_effects(game, tuple(Summon(name, Number(1), self.then) for name in names), context)


@dataclass(frozen=True)
class SummonAt:
    """`summon`, for any new card and on either side of its maker."""

    name: NewCard
    count: Value
    then: Effects
    at: str

    def apply(self, game: Game, context: Context) -> None:
        right, left = (frame(_summon_at, self, is_left, context) for is_left in (False, True))
        steps = repeated(left if self.at == "left" else right, self.count.evaluate(game, context))
        if self.at == "bothSides":  # [set.summon-at]
            steps[1::2] = [left] * (len(steps) // 2)
        game.push(*steps)


def _summon_at(game: Game, effect: SummonAt, is_left: bool, context: Context) -> None:
    if is_full(game, context.player, BOARD):
        return
    if (name := name_of(game, context, effect.name, ("minion",))) is None:
        return
    token, board = create(game, name, context.player), game.state.zones[context.player, BOARD]
    if is_left:
        summon(game, token, board.index(context.source) if context.source in board else 0)
        finish_summon(game, token)
    else:
        summon_by_effect(game, token, context)
    run_effects(game, effect.then, context._replace(it=token))


def _with_any_card_and_side(summon_word: Word) -> Word:
    def read_summon(read: Reader, json: Json) -> Effect:
        plain: Summon = summon_word(read, json)
        if isinstance(json["card"], str) and "at" not in json:
            return plain
        card = read_new_card(read, json["card"])
        return SummonAt(card, plain.count, plain.then, json.get("at", "right"))

    return read_summon


@dataclass(frozen=True)
class WithNewCard:
    """Wraps an effect that takes a card's name, and first finds out which."""

    card: NewCard
    type: str
    effect: Any

    def apply(self, game: Game, context: Context) -> None:
        if name := name_of(game, context, self.card, (self.type,)):
            replace(self.effect, name=name).apply(game, context)


def _with_any_card(type: str) -> Callable[[Word], Word]:
    def extend(word: Word) -> Word:
        def read_effect(read: Reader, json: Json) -> Effect:
            plain: Effect = word(read, json)
            if isinstance(json["card"], str):
                return plain
            return WithNewCard(read_new_card(read, json["card"]), type, plain)

        return read_effect

    return extend


@dataclass(frozen=True)
class DrawThen:
    count: Value
    then: Effects

    def apply(self, game: Game, context: Context) -> None:
        count = self.count.evaluate(game, context)
        game.push(*repeated(frame(_draw_then, self.then, context), count))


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


RULES = Ruleset(
    words={
        "effect.addToHand": lambda read, it: AddToHand(
            read_new_card(read, it["card"]),
            read.value(it.get("count", 1)),
            read.effects(it.get("then", ())),
        ),
        "effect.addToDeck": lambda read, it: AddToDeck(
            read_new_card(read, it["card"]),
            read.value(it.get("count", 1)),
            read.effects(it.get("then", ())),
            it.get("at", "random"),
        ),
        "effect.addCopyToHand": lambda read, it: AddCopyToHand(read.selector(it["of"])),
        "effect.summonFresh": lambda read, it: SummonFresh(
            read.selector(it["of"]), read.effects(it.get("then", ()))
        ),
    },
    extensions={
        "effect.draw": _with_then_key,
        "effect.summon": _with_any_card_and_side,
        "effect.equip": _with_any_card("weapon"),
        "effect.replacePower": _with_any_card("power"),
    },
)
