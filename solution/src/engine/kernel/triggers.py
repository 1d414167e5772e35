"""Triggers: abilities that answer an event after it has happened."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.abilities import Ability, working_abilities
from engine.kernel.events import Event
from engine.kernel.filters import Filter, Test
from engine.kernel.game import Game
from engine.kernel.language import Context, Effects, run_effects
from engine.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class Pattern:
    """Events of one kind whose subject, the card in the field of that name, passes a filter."""

    name: str
    event: type[Event]
    subject: str
    filter: Filter

    def where(self, test: Test) -> Pattern:
        return Pattern(self.name, self.event, self.subject, Filter((test, *self.filter.tests)))

    def matches(self, game: Game, listener: int, event: Event) -> bool:
        context = Context.of(game, listener)  # [triggers.scope]
        return self.filter.matches(game, context, getattr(event, self.subject))

    def trigger(self, zone: str, effects: Effects) -> Trigger:
        return Trigger(zone, self.event.kind(), self, effects)


@dataclass(frozen=True)
class Trigger(Ability):
    pattern: Pattern
    effects: Effects


@dataclass(frozen=True)
class Triggered(Event):
    source: int
    trigger: str


class Answer(NamedTuple):
    """A trigger that has heard its event and is waiting for its turn."""

    source: int
    trigger: Trigger


def find_answers(game: Game, events: Sequence[Event]) -> list[Answer]:
    """Every answer to one step's events, oldest card first. [triggers.order]"""
    answers = [
        Answer(source, trigger)
        for event in events
        for source, trigger in game.state.working.under(event.kind())
        if trigger.pattern.matches(game, source, event)
    ]
    # The sort is stable, so one card's answers stay in the order of the events.
    return sorted(answers, key=lambda answer: game.state.entities[answer.source].order_of_play)


def resolve_answer(game: Game, answer: Answer) -> None:
    source, trigger = answer
    if trigger not in working_abilities(game.state.entities[source]):  # module 08
        return  # [silence.queued]
    game.emit(Triggered(source, trigger.pattern.name))
    run_effects(game, trigger.effects, Context.of(game, source))


RULES = Ruleset(events=(Triggered,))
