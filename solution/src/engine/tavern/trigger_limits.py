"""Conditions on triggers, limits on how often they fire, and counters that a card declares."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.kernel.cards import Json
from engine.kernel.events import CounterSet, Event
from engine.kernel.filters import Filter
from engine.kernel.full_set.bounds import LARGEST_NUMBER
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Reader, Selector, Value
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.kernel.triggers import Trigger
from engine.tavern.play_area import in_play, in_reach
from engine.tavern.values import InPlay

Refinement = Callable[[Trigger], Trigger]

DECLARED = "declared "
_FIRED = "fired "


def _only_if(condition: Condition) -> list[Refinement]:
    return [lambda trigger: replace(trigger, conditions=(*trigger.conditions, condition))]


@dataclass(frozen=True)
class CausedBy:
    filter: Filter

    def holds(self, game: Game, context: Context) -> bool:
        source = getattr(context.event, "source", None)  # [combat.on-damage]
        return source is not None and self.filter.matches(game, context, source)


@dataclass(frozen=True)
class TriggerLimit:
    """A limit on how often a trigger fires.

    It is both the trigger's condition and its first effect: it checks the count, then raises it.
    """

    pattern: str
    times: int
    per_turn: bool

    def holds(self, game: Game, context: Context) -> bool:
        return self._fired(game, context) < self.times  # [triggers.limit]

    def apply(self, game: Game, context: Context) -> None:
        game.emit(CounterSet(context.source, self._counter(game), self._fired(game, context) + 1))

    def _fired(self, game: Game, context: Context) -> int:
        return game.state.entities[context.source].counter(self._counter(game))

    def _counter(self, game: Game) -> str:
        return f"{_FIRED}{self.pattern} on turn {game.state.turn if self.per_turn else 'any'}"


def _limited(read: Reader, json: Json) -> list[Refinement]:
    [(span, times)] = json.items()

    def refine(trigger: Trigger) -> Trigger:
        limit = TriggerLimit(trigger.pattern.name, times, per_turn=span == "perTurn")
        conditions, effects = (*trigger.conditions, limit), (limit, *trigger.effects)
        return replace(trigger, conditions=conditions, effects=effects)

    return [refine]


@dataclass(frozen=True)
class Reactivate:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):
            for name in game.state.entities[id].counters:  # [lifetime.reactivate]
                if name.startswith((_FIRED, "activated_on")):
                    game.emit(CounterSet(id, name, 0))


@dataclass
class CounterAdded(Event):
    id: int
    name: str
    amount: int

    def apply(self, state: State) -> None:
        # The prefix keeps a card from declaring a counter such as "mana". [lifetime.counters]
        state.add_to_counter(self.id, DECLARED + self.name, self.amount)


@dataclass(frozen=True)
class AddCounters:
    to: Selector
    name: str
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        for id in in_reach(game, context, self.to):
            if not in_play(game, id):  # full set
                total = game.state.entities[id].counter(DECLARED + self.name) + amount
                game.emit(CounterSet(id, DECLARED + self.name, total))
                continue
            if amount > 0:
                game.emit(CounterAdded(id, self.name, amount))


@dataclass(frozen=True)
class CountersOn:
    who: Selector
    name: str

    def evaluate(self, game: Game, context: Context) -> int:
        present = InPlay(self.who).select(game, context)
        total = sum(game.state.entities[id].counter(DECLARED + self.name) for id in present)
        total = min(total, LARGEST_NUMBER)  # full set
        return total


RULES = Ruleset(
    events=(CounterAdded,),
    words={
        "trigger.if": lambda read, it: _only_if(read.condition(it)),
        "trigger.from": lambda read, it: _only_if(CausedBy(read.filter(it))),
        "trigger.limit": _limited,
        "effect.reactivate": lambda read, it: Reactivate(read.selector(it["to"])),
        "effect.addCounters": lambda read, it: AddCounters(
            read.selector(it["to"]), it["name"], read.value(it["amount"])
        ),
        "value.countersOn": lambda read, it: CountersOn(read.selector(it["who"]), it["name"]),
    },
)
