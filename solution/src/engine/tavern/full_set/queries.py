"""More selectors, filters, values and conditions."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.contributions import OPERATIONS
from engine.kernel.control import AtMost
from engine.kernel.dice import roll
from engine.kernel.entities import Entity
from engine.kernel.filters import Filter
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Selector, Value
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import Each
from engine.kernel.stats import stat
from engine.tavern.characters import characters
from engine.tavern.death import is_dying
from engine.tavern.players import crystals
from engine.tavern.table import attack, max_health
from engine.tavern.targeting import Adjacent
from engine.tavern.values import measure_word


@dataclass(frozen=True)
class Several:
    among: Each
    count: int

    def select(self, game: Game, context: Context) -> Sequence[int]:
        candidates = [id for id in self.among.select(game, context) if not is_dying(game, id)]
        left = list(candidates)
        for _ in range(min(self.count, len(left))):  # [set.several]
            left.pop(roll(game, len(left)))
        return [id for id in candidates if id not in left]


@dataclass(frozen=True)
class Last:
    among: Each

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return self.among.select(game, context)[-1:]


@dataclass(frozen=True)
class OldestFirst:
    among: Each

    def select(self, game: Game, context: Context) -> Sequence[int]:
        ids = self.among.select(game, context)  # [set.oldest-first]
        return sorted(ids, key=lambda id: game.state.entities[id].order_of_play)


@dataclass(frozen=True)
class WithNeighbours:
    centre: Selector

    def select(self, game: Game, context: Context) -> Sequence[int]:
        group = {*self.centre.select(game, context), *Adjacent(self.centre).select(game, context)}
        return [id for id in characters(game) if id in group]  # [set.with-neighbours]


@dataclass(frozen=True)
class Except:
    filter: Filter

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return not self.filter.matches(game, context, entity.id)


@dataclass(frozen=True)
class Is:
    who: Selector

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.id in self.who.select(game, context)


@dataclass(frozen=True)
class Named:
    name: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.card.name == self.name


@dataclass(frozen=True)
class PrintedWith:
    key: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return self.key in entity.card.stats


@dataclass(frozen=True)
class AttackAtLeast:
    limit: int

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return attack(game, entity.id) >= self.limit


@dataclass(frozen=True)
class Attacking:
    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.counter("attacking") > 0  # [set.attacking]


@dataclass(frozen=True)
class Arithmetic:
    operation: str
    left: Value
    right: Value

    def evaluate(self, game: Game, context: Context) -> int:
        left, right = self.left.evaluate(game, context), self.right.evaluate(game, context)
        return max(0, OPERATIONS[self.operation](left, right))  # [values.computed]


@dataclass(frozen=True)
class CostOf:
    which: Selector

    def evaluate(self, game: Game, context: Context) -> int:
        return sum(stat(game, id, "cost") for id in self.which.select(game, context))


@dataclass(frozen=True)
class Crystals:
    def evaluate(self, game: Game, context: Context) -> int:
        return crystals(game, context.player)


@dataclass(frozen=True)
class Not:
    condition: Condition

    def holds(self, game: Game, context: Context) -> bool:
        return not self.condition.holds(game, context)


RULES = Ruleset(
    words={
        "selector.several": lambda read, it: Several(Each(read.filter(it["among"])), it["count"]),
        "selector.last": lambda read, it: Last(Each(read.filter(it))),
        "selector.oldestFirst": lambda read, it: OldestFirst(Each(read.filter(it))),
        "selector.withNeighbours": lambda read, it: WithNeighbours(read.selector(it)),
        "filter.except": lambda read, it: Except(read.filter(it)),
        "filter.is": lambda read, who: Is(read.selector(who)),
        "filter.named": lambda read, name: Named(name),
        "filter.printedWith": lambda read, key: PrintedWith(key),
        "filter.attackAtLeast": lambda read, limit: AttackAtLeast(limit),
        "filter.attacking": lambda read, _: Attacking(),
        "value.minus": lambda read, pair: Arithmetic("subtract", *map(read.value, pair)),
        "value.times": lambda read, pair: Arithmetic("multiply", *map(read.value, pair)),
        "value.maxHealthOf": measure_word(max_health),
        "value.costOf": lambda read, which: CostOf(read.selector(which)),
        "value.crystals": lambda read, _: Crystals(),
        "condition.not": lambda read, it: Not(read.condition(it)),
        "condition.atLeast": lambda read, it: AtMost(
            read.value(it["limit"]), read.value(it["value"])
        ),
    }
)
