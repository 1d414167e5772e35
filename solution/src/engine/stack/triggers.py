"""Triggers that wait, and then go on the stack like any spell."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.arrivals import mark_arrival
from engine.kernel.cards import Card, Json
from engine.kernel.choices import ask, picked
from engine.kernel.decks import GRAVEYARD
from engine.kernel.entities import Entity
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Reader
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Reaction, Ruleset
from engine.kernel.state import BOARD, NOWHERE, State
from engine.kernel.triggers import Pattern, Trigger, find_triggers
from engine.kernel.zone_changes import Relocated
from engine.stack.table import STACK, WAITING, seats_from
from engine.stack.targets import can_fill, fill_slots


@dataclass(frozen=True)
class StackTrigger(Trigger):
    """A trigger, with the card that stands for it on the stack."""

    text: Card | None = None


def read_trigger(read: Reader, json: Json, card_name: str) -> StackTrigger:
    pattern: Pattern = read.word("pattern", json["on"])
    text = Card(
        name=card_name,
        type="trigger",
        stats={},
        effects=read.effects(json["effects"]),
        requires=read.condition(json["if"]) if "if" in json else None,
        slots=tuple(map(read.filter, json.get("targets", ()))),
    )
    zone = GRAVEYARD if json["on"] == "selfDied" else BOARD  # [stack.trigger]
    return StackTrigger(zone, pattern.event.kind, pattern, text.effects, text=text)


@dataclass
class TriggerRaised(PrivateEvent):
    """A trigger begins to wait for the stack. It takes all that it needs, as its card may go."""

    source: int
    ability: int
    subject: int
    amount: int

    def apply(self, state: State) -> None:
        holder = state.entities[self.source]
        trigger = holder.card.abilities[self.ability]
        assert isinstance(trigger, StackTrigger) and trigger.text
        id = state.add(trigger.text, holder.player)
        state.move(id, WAITING)
        heard = {"source": self.source, "subject": self.subject, "amount": self.amount}
        state.update(id, counters=heard)


@dataclass
class TriggerStacked(Event):
    player: int
    id: int
    source: int

    def apply(self, state: State) -> None:
        state.move(self.id, STACK)
        mark_arrival(state, self.id)


def raise_triggers(game: Game, events: Sequence[Event]) -> None:
    """Make a waiting item of each trigger that the step's events set off."""
    for source, trigger, event in find_triggers(game, events):
        assert isinstance(trigger, StackTrigger) and trigger.text
        subject, amount = getattr(event, trigger.pattern.subject), getattr(event, "amount", 0)
        context = trigger.context(game, source)._replace(subject=subject, amount=amount)
        condition = trigger.text.requires
        if condition is None or condition.holds(game, context):  # [stack.trigger-if]
            ability = game.state.entities[source].card.abilities.index(trigger)
            game.emit(TriggerRaised(source, ability, subject, amount))


def stack_triggers(game: Game) -> None:
    """Put the waiting triggers on the stack, in the order that their players choose.

    An order is a series of picks, so it needs no new kind of choice. [stack.trigger-order]
    """
    for player in seats_from(game, game.state.current):
        if waiting := game.state.zones[player, WAITING]:
            game.push(frame(stack_triggers))
            if len(waiting) == 1:
                _stack_one(game, *waiting)
            else:
                ask(game, Choice(player, waiting, 1, 1, "order"), then=frame(_stack_the_pick))
            return


def _stack_the_pick(game: Game) -> None:
    _stack_one(game, *picked(game))


def _stack_one(game: Game, id: int) -> None:
    item = game.state.entities[id]
    if _can_be_aimed(game, item):  # [stack.trigger-target]
        game.emit(TriggerStacked(item.player, id, item.counter("source")))
        fill_slots(game, id)
    else:
        game.emit(Relocated(id, NOWHERE))


def _can_be_aimed(game: Game, item: Entity) -> bool:
    """Judged with the trigger on the stack, where an aura that counts the stack will see it."""
    if not item.card.slots:
        return True
    rehearsal = game.copy()
    rehearsal.emit(TriggerStacked(item.player, item.id, item.counter("source")))
    return can_fill(rehearsal, item, item.card)


RULES = Ruleset(events=(TriggerRaised, TriggerStacked), after_step=(Reaction(raise_triggers),))
