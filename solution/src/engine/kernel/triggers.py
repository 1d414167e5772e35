"""Triggers: abilities that answer an event after it has happened."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.kernel.abilities import Ability, active_abilities_of
from engine.kernel.events import Event
from engine.kernel.filters import Filter, Predicate
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Effects, Word, run_effects
from engine.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class Pattern:
    """Events of one kind whose subject, the card in the field of that name, passes a filter."""

    name: str
    event: type[Event]
    subject: str
    filter: Filter

    def where(self, test: Predicate) -> Pattern:
        return Pattern(self.name, self.event, self.subject, Filter((test, *self.filter.tests)))

    def matches(self, game: Game, context: Context, event: Event) -> bool:
        return self.filter.matches(game, context, getattr(event, self.subject))

    def trigger(self, zone: str, effects: Effects) -> Trigger:
        return Trigger(zone, self.event.kind, self, effects)


def pattern_word(name: str, event: type[Event], subject: str) -> Word:
    """The word for a pattern whose argument is the filter."""
    return lambda read, filter: Pattern(name, event, subject, read.filter(filter))


@dataclass(frozen=True)
class Trigger(Ability):
    pattern: Pattern
    # What a card was given at one time goes at one time, so these need not tell triggers apart.
    effects: Effects = field(compare=False)
    conditions: tuple[Condition, ...] = field(default=(), compare=False)  # module 16
    goes_last: bool = False  # full set

    def context(self, game: Game, holder: int) -> Context:
        if self.caster is not None:  # module 16
            return Context(holder, self.caster)  # [enchant.granted]
        return Context.of(game, holder)  # [triggers.scope]


@dataclass
class Triggered(Event):
    source: int
    trigger: str
    timestamp: int  # module 16


class TriggeredUnseen(Triggered):  # full set
    """The same, for a card in a hand or a deck, which the log must not give away."""

    public = False


class PendingTrigger(NamedTuple):
    """A trigger that has heard its event and is waiting for its turn."""

    source: int
    trigger: Trigger
    event: Event


def find_triggers(game: Game, events: Sequence[Event]) -> list[PendingTrigger]:
    """The triggers that one step's events set off, oldest card first. [triggers.order]"""
    found = []
    for event in events:
        if game.effort:  # full set
            exert(game, 2 * len(game.state.active_abilities[event.kind]))
        for source, trigger in game.state.active_abilities[event.kind]:
            if trigger.pattern.matches(game, trigger.context(game, source), event):
                found.append(PendingTrigger(source, trigger, event))
    return found if len(found) < 2 else _oldest_first(game, found)


def _oldest_first(game: Game, found: list[PendingTrigger]) -> list[PendingTrigger]:
    # Only the players themselves share a place in the order of play, and player 0 goes first.
    found.sort(key=lambda pending: game.state.entities[pending.source].player)  # module 16
    # The sort is stable, so one card's triggers stay in the order of the events.
    return sorted(found, key=lambda pending: game.state.entities[pending.source].order_of_play)


def resolve_trigger(game: Game, pending: PendingTrigger) -> None:
    source, trigger = pending.source, pending.trigger
    if trigger not in active_abilities_of(game.state.entities[source]):  # module 08
        return  # [silence.queued]
    context = trigger.context(game, source)
    context = Context(  # module 14
        source,
        context.player,
        event=pending.event,
        subject=getattr(pending.event, trigger.pattern.subject),
        amount=getattr(pending.event, "amount", 0),  # module 18
    )
    for condition in trigger.conditions:  # module 16
        if not condition.holds(game, context):
            return  # [triggers.condition]
    if trigger.zone in ("hand", "deck"):  # full set
        game.emit(TriggeredUnseen(source, trigger.pattern.name, trigger.timestamp))
        run_effects(game, trigger.effects, context)  # [set.trigger-zone]
        return
    game.emit(
        Triggered(
            source,
            trigger.pattern.name,
            trigger.timestamp,  # module 16
        )
    )
    run_effects(game, trigger.effects, context)


RULES = Ruleset(
    events=(
        Triggered,
        TriggeredUnseen,  # full set
    )
)
