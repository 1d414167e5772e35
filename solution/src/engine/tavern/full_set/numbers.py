"""More values, and more ways to compare them."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.errors import EngineError
from engine.kernel.cards import Json
from engine.kernel.contributions import OPERATIONS, fold
from engine.kernel.control import AtMost
from engine.kernel.dice import roll
from engine.kernel.entities import Entity
from engine.kernel.full_set.bounds import LARGEST_NUMBER
from engine.kernel.game import Game
from engine.kernel.language import (
    Condition,
    Context,
    Effect,
    Effects,
    Reader,
    Selector,
    Value,
    Word,
    run_effects,
)
from engine.kernel.measures import Measure, Total
from engine.kernel.ruleset import Ruleset
from engine.kernel.stats import stat
from engine.tavern.players import crystals
from engine.tavern.table import attack, health, max_health
from engine.tavern.values import measure_word


def _cost(game: Game, id: int) -> int:
    return stat(game, id, "cost")


_MEASURES: Mapping[str, Measure] = {"cost": _cost, "attack": attack, "health": health}


@dataclass(frozen=True)
class Arithmetic:
    operation: str
    left: Value
    right: Value

    def evaluate(self, game: Game, context: Context) -> int:
        left, right = self.left.evaluate(game, context), self.right.evaluate(game, context)
        result = OPERATIONS[self.operation](left, right)
        return min(max(0, result), LARGEST_NUMBER)  # [values.computed] [set.bounds]


@dataclass(frozen=True)
class Between:
    least: Value
    most: Value

    def evaluate(self, game: Game, context: Context) -> int:
        least, most = self.least.evaluate(game, context), self.most.evaluate(game, context)
        return least + roll(game, max(0, most - least) + 1)  # [set.random-value]


@dataclass(frozen=True)
class OneOf:
    options: tuple[Value, ...]

    def evaluate(self, game: Game, context: Context) -> int:
        option = self.options[roll(game, len(self.options))]  # [set.random-value]
        return option.evaluate(game, context)


@dataclass(frozen=True)
class Conditional:
    condition: Condition
    then: Value
    otherwise: Value

    def evaluate(self, game: Game, context: Context) -> int:
        branch = self.then if self.condition.holds(game, context) else self.otherwise
        return branch.evaluate(game, context)


class TotalAnywhere(Total):
    def evaluate(self, game: Game, context: Context) -> int:
        try:
            return super().evaluate(game, context)
        except RecursionError:  # One level for each card of a large pile. [set.bounds]
            raise EngineError("StepLimit", "Auras read each other's totals in a circle.") from None


@dataclass(frozen=True)
class CostOf:
    which: Selector

    def evaluate(self, game: Game, context: Context) -> int:
        return sum(_cost(game, id) for id in self.which.select(game, context))


@dataclass(frozen=True)
class Crystals:
    def evaluate(self, game: Game, context: Context) -> int:
        return crystals(game, context.player)


@dataclass(frozen=True)
class RememberAs:
    name: str
    value: Value
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        number = self.value.evaluate(game, context)
        named = ((self.name, number), *context.named)  # [set.named-number]
        run_effects(game, self.effects, context._replace(remembered=number, named=named))


@dataclass(frozen=True)
class Recall:
    name: str

    def evaluate(self, game: Game, context: Context) -> int:
        return next((number for name, number in context.named if name == self.name), 0)


def _with_as_key(remember: Word) -> Word:
    def read_remember(read: Reader, json: Json) -> Effect:
        plain = remember(read, json)
        effect: Effect = (
            RememberAs(json["as"], plain.value, plain.effects) if "as" in json else plain
        )
        return effect

    return read_remember


@dataclass(frozen=True)
class Equal:
    value: Value
    to: Value

    def holds(self, game: Game, context: Context) -> bool:
        return self.value.evaluate(game, context) == self.to.evaluate(game, context)


@dataclass(frozen=True)
class InRange:
    """A test of one of a card's numbers, wherever the card is. [set.range]"""

    stat: str
    least: Value | None
    most: Value | None
    without_auras: bool

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        is_a_heros_attack = self.stat == "attack" and entity.card.type == "hero"
        if self.stat not in entity.card.stats and not is_a_heros_attack:
            return False
        if self.without_auras:
            number = fold(entity.card.stats.get(self.stat, 0), entity.enchantments, self.stat)
            number -= entity.counter("damage") if self.stat == "health" else 0
        else:
            number = _MEASURES[self.stat](game, entity.id)
        if self.least and number < self.least.evaluate(game, context):
            return False
        return not self.most or number <= self.most.evaluate(game, context)


def _range_word(stat: str) -> Word:
    def read_range(read: Reader, json: Json) -> InRange:
        least, most = (json.get(key, json.get("is")) for key in ("atLeast", "atMost"))
        bounds = [None if each is None else read.value(each) for each in (least, most)]
        return InRange(stat, bounds[0], bounds[1], "withoutAuras" in json)

    return read_range


RULES = Ruleset(
    words={
        "value.plus": lambda read, pair: Arithmetic("add", *map(read.value, pair)),
        "value.minus": lambda read, pair: Arithmetic("subtract", *map(read.value, pair)),
        "value.times": lambda read, pair: Arithmetic("multiply", *map(read.value, pair)),
        "value.between": lambda read, pair: Between(*map(read.value, pair)),
        "value.oneOf": lambda read, options: OneOf(tuple(map(read.value, options))),
        "value.if": lambda read, it: Conditional(
            read.condition(it["condition"]), read.value(it["then"]), read.value(it["else"])
        ),
        "value.maxHealthOf": measure_word(max_health),
        "value.costOf": lambda read, which: CostOf(read.selector(which)),
        # [set.total]
        "value.total": lambda read, it: TotalAnywhere(
            _MEASURES[it["stat"]], read.selector(it["of"]), 0
        ),
        "value.crystals": lambda read, _: Crystals(),
        "value.recall": lambda read, name: Recall(name),
        "condition.atLeast": lambda read, it: AtMost(
            read.value(it["limit"]), read.value(it["value"])
        ),
        "condition.equal": lambda read, pair: Equal(*map(read.value, pair)),
        **{f"filter.{stat}": _range_word(stat) for stat in _MEASURES},
    },
    extensions={"effect.remember": _with_as_key},
)
