"""Triggers: abilities that answer an event after it has happened."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.abilities import Ability, active_abilities_of
from engine.kernel.events import Event
from engine.kernel.filters import Filter, Predicate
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
    effects: Effects
    conditions: tuple[Condition, ...] = ()  # module 16

    def context(self, game: Game, holder: int) -> Context:
        if self.caster is not None:  # module 16
            return Context(holder, self.caster)  # [enchant.granted]
        return Context.of(game, holder)  # [triggers.scope]


@dataclass
class Triggered(Event):
    source: int
    trigger: str
    timestamp: int  # module 16


class PendingTrigger(NamedTuple):
    """A trigger that has heard its event and is waiting for its turn."""

    source: int
    trigger: Trigger
    event: Event


def find_triggers(game: Game, events: Sequence[Event]) -> list[PendingTrigger]:
    """The triggers that one step's events set off, oldest card first. [triggers.order]"""
    found = []
    for event in events:
        for source, trigger in game.state.active_abilities[event.kind]:
            if trigger.pattern.matches(game, trigger.context(game, source), event):
                found.append(PendingTrigger(source, trigger, event))
    if len(found) < 2:
        return found
    # Only the players themselves share a place in the order of play, and player 0 goes first.
    found.sort(key=lambda pending: game.state.entities[pending.source].player)  # module 16
    # The sort is stable, so one card's triggers stay in the order of the events.
    return sorted(found, key=lambda pending: game.state.entities[pending.source].order_of_play)


def resolve_trigger(game: Game, pending: PendingTrigger) -> None:
    source, trigger = pending.source, pending.trigger
    if trigger not in active_abilities_of(game.state.entities[source]):  # module 08
        return  # [silence.queued]
    context = trigger.context(game, source)
    subject = getattr(pending.event, trigger.pattern.subject)  # module 14
    context = context._replace(event=pending.event, subject=subject)  # module 14
    context = context._replace(amount=getattr(pending.event, "amount", 0))  # module 18
    if not all(each.holds(game, context) for each in trigger.conditions):  # module 16
        return  # [triggers.condition]
    game.emit(
        Triggered(
            source,
            trigger.pattern.name,
            trigger.timestamp,  # module 16
        )
    )
    run_effects(game, trigger.effects, context)


RULES = Ruleset(events=(Triggered,))
