"""More selectors, filters and conditions."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.cards import Card
from engine.kernel.dice import roll
from engine.kernel.entities import Entity
from engine.kernel.filters import Filter
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Selector
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import Each
from engine.kernel.triggers import Trigger
from engine.tavern.characters import characters
from engine.tavern.death import is_dying
from engine.tavern.table import attack
from engine.tavern.targeting import Adjacent


@dataclass(frozen=True)
class Several:
    among: Each
    count: int

    def select(self, game: Game, context: Context) -> Sequence[int]:
        candidates = [id for id in self.among.select(game, context) if not is_dying(game, id)]
        left = list(range(len(candidates)))  # A history may hold one card twice.
        for _ in range(min(self.count, len(left))):  # [set.several]
            left.pop(roll(game, len(left)))
        return [id for at, id in enumerate(candidates) if at not in left]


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
        return self.key in entity.card.file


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
class HasTrigger:
    name: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        triggers = (each for each in entity.abilities if isinstance(each, Trigger))
        return any(each.pattern.name == self.name for each in triggers)  # [set.has-trigger]


def _printed(card: Card, key: str) -> object:
    """Only a card that belongs to a class has one: being neutral is not a class."""
    value = card.type if key == "type" else card.file.get(key)
    return None if value == "neutral" and key == "class" else value


@dataclass(frozen=True)
class OfClass:
    name: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return (_printed(entity.card, "class") or "neutral") == self.name


@dataclass(frozen=True)
class Same:
    """Whether a card has the same printed thing as any of some others. [set.same]"""

    key: str
    others: Selector

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        own, cards = _printed(entity.card, self.key), game.state.entities
        theirs = (_printed(cards[id].card, self.key) for id in self.others.select(game, context))
        return own is not None and own in theirs


@dataclass(frozen=True)
class Anything:
    """The test for a key that only says where to look."""

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return True


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple[Condition, ...]

    def holds(self, game: Game, context: Context) -> bool:
        return any(each.holds(game, context) for each in self.conditions)


@dataclass(frozen=True)
class YourTurn:
    def holds(self, game: Game, context: Context) -> bool:
        return game.state.current == context.player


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
        "filter.hasTrigger": lambda read, name: HasTrigger(name),
        "filter.class": lambda read, name: OfClass(name),
        "filter.same": lambda read, it: Same(it["what"], read.selector(it["as"])),
        "filter.from": lambda read, _: Anything(),
        "condition.not": lambda read, it: Not(read.condition(it)),
        "condition.any": lambda read, it: AnyOf(tuple(map(read.condition, it))),
        "condition.yourTurn": lambda read, _: YourTurn(),
    }
)
