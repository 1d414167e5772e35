"""What a card asks beyond its printed mana, and what changes that price."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from engine.kernel.auras import Bonus
from engine.kernel.cards import Card, Json
from engine.kernel.commands import Refusal
from engine.kernel.contributions import Layer
from engine.kernel.control import If
from engine.kernel.costs import can_pay
from engine.kernel.decks import GRAVEYARD
from engine.kernel.dice import roll
from engine.kernel.events import Event, Noted
from engine.kernel.filters import Filter
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Reader, Selector, Value, Word
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, HAND, NOWHERE, State
from engine.tavern.play_area import in_play
from engine.tavern.players import hero
from engine.tavern.table import health
from engine.tavern.zones import is_full

# What changes a price after the auras that raise it. [cost.modifier]
LIMITED_DISCOUNT_LAYER = Layer(3, "limited discount")
DISCOUNT_LAYER = Layer(4, "discount")
OVERRIDE_LAYER = Layer(5, "override")  # module 16


def requirement_refusal(game: Game, source: int, text: Card) -> Refusal | None:
    if text.requires and not text.requires.holds(game, Context.of(game, source)):
        return Refusal("ConditionNotMet", "It cannot be used now.")  # [cost.condition]
    return None


def costs_refusal(
    game: Game, source: int, text: Card, begin: Callable[[Game], None]
) -> Refusal | None:
    """Refuse a card whose other costs cannot be paid.

    Mana alone needs no rehearsal, which is why most cards never pay for a copy.
    """
    if text.costs and not can_pay(game, Context.of(game, source), begin, text.costs):
        return Refusal("CannotPay", "You cannot pay all of its costs.")
    return None


@dataclass
class HealthPaid(Event):
    player: int
    amount: int

    affects_health = True

    def apply(self, state: State) -> None:
        state.add_to_counter(hero(self.player), "damage", self.amount)


@dataclass
class Discarded(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, GRAVEYARD)


@dataclass(frozen=True)
class PayHealth:
    amount: Value

    def pay(self, game: Game, context: Context) -> bool:
        amount = self.amount.evaluate(game, context)
        if amount > 0:
            game.emit(HealthPaid(context.player, amount))
        return health(game, hero(context.player)) > 0  # [cost.health]


@dataclass(frozen=True)
class PayCards:
    count: Value

    def pay(self, game: Game, context: Context) -> bool:
        for _ in range(self.count.evaluate(game, context)):  # [cost.discard]
            if not (hand := game.state.zones[context.player, HAND]):
                return False
            game.emit(Discarded(context.player, hand[roll(game, len(hand))]))
        return True


@dataclass(frozen=True)
class Discard:
    cards: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.cards.select(game, context):
            card = game.state.entities[id]
            if card.zone not in (GRAVEYARD, NOWHERE) and not in_play(game, id):  # [effects.discard]
                game.emit(Discarded(card.player, id))


def note_play(game: Game, card: int) -> None:
    """Add a card to the list of those played this turn.

    A card joins the list once it has finished, so it never counts itself. [values.combo]
    """
    name = _plays_name(game)
    game.emit(Noted(name, (*game.state.notes.get(name, ()), card)))


def _plays(game: Game) -> tuple[int, ...]:
    return game.state.notes.get(_plays_name(game), ())


def _plays_name(game: Game) -> str:
    return f"played on turn {game.state.turn}"


@dataclass(frozen=True)
class PlayedThisTurn:
    filter: Filter

    def evaluate(self, game: Game, context: Context) -> int:
        plays = _plays(game) if context.player == game.state.current else ()
        return sum(self.filter.matches(game, context, id) for id in plays)


@dataclass(frozen=True)
class Combo:
    def holds(self, game: Game, context: Context) -> bool:
        return context.player == game.state.current and bool(_plays(game))


@dataclass(frozen=True)
class RoomOnBoard:
    def holds(self, game: Game, context: Context) -> bool:
        return not is_full(game, context.player, BOARD)


@dataclass(frozen=True)
class All:
    conditions: tuple[Condition, ...]

    def holds(self, game: Game, context: Context) -> bool:
        return all(each.holds(game, context) for each in self.conditions)


def _read_price_change(read: Reader, json: Json) -> list[Bonus]:
    """Compile an aura's `cost` key.

    Rises come first and plain discounts last, whichever entered play first.
    """
    if "is" in json:  # module 16
        return [Bonus("cost", read.value(json["is"]), "set", OVERRIDE_LAYER)]
    if "more" in json:
        return [Bonus("cost", read.value(json["more"]))]
    floor = json.get("floor", 0)  # [cost.modifier]
    layer = LIMITED_DISCOUNT_LAYER if floor else DISCOUNT_LAYER
    return [Bonus("cost", read.value(json["less"]), "subtract", layer, floor)]


def _field_word(field: str, build: Callable[[Reader, Any], Any]) -> Word:
    return lambda read, json: [lambda card: replace(card, **{field: build(read, json)})]


def _with_combo(read: Reader, effects: list[Json]) -> list[Callable[[Card], Card]]:
    combo = If(Combo(), read.effects(effects), otherwise=())
    return [lambda card: replace(card, effects=(*card.effects, combo))]


RULES = Ruleset(
    events=(HealthPaid, Discarded),
    words={
        "card.costs": _field_word(
            "costs", lambda read, it: tuple(read.word("cost", x) for x in it)
        ),
        "card.requires": _field_word("requires", Reader.condition),
        "card.targetIf": _field_word("target_if", Reader.condition),
        "card.combo": _with_combo,
        "cost.health": lambda read, amount: PayHealth(read.value(amount)),
        "cost.discard": lambda read, count: PayCards(read.value(count)),
        "aura.cost": _read_price_change,
        "effect.discard": lambda read, it: Discard(read.selector(it["cards"])),
        "value.playedThisTurn": lambda read, it: PlayedThisTurn(read.filter(it)),
        "condition.combo": lambda read, _: Combo(),
        "condition.roomOnBoard": lambda read, _: RoomOnBoard(),
        "condition.all": lambda read, it: All(tuple(map(read.condition, it))),
    },
)
