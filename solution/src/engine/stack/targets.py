"""Slots: what may fill one, asking for each in turn, and looking again as the item resolves."""

from dataclasses import dataclass

from engine.kernel.boosts import has
from engine.kernel.cards import Card
from engine.kernel.choices import ask, picked
from engine.kernel.entities import Entity
from engine.kernel.events import Event
from engine.kernel.filters import Filter
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import Each, Slot
from engine.kernel.state import State
from engine.stack.items import context_of, texts
from engine.stack.table import is_creature


@dataclass
class Targeted(Event):
    id: int
    target: int

    def apply(self, state: State) -> None:
        state.update(self.id, targets=(*state.entities[self.id].targets, self.target))


def legal_targets(game: Game, item: Entity, slot: Filter) -> tuple[int, ...]:
    fitting = Each(slot).select(game, context_of(item))
    return tuple(id for id in fitting if id != item.id and not _is_warded(game, id, item.player))


def _is_warded(game: Game, id: int, against: int) -> bool:
    theirs = game.state.entities[id].player != against
    return theirs and is_creature(game, id) and has(game, id, "warded")  # [stack.warded]


def can_fill(game: Game, item: Entity, text: Card) -> bool:
    return all(legal_targets(game, item, slot) for slot in text.slots)


def _slots(item: Entity) -> list[Filter]:
    return [slot for text in texts(item) for slot in text.slots]


def fill_slots(game: Game, id: int) -> None:
    """Ask for the first slot that is still empty, if there is one. [stack.slots]"""
    item = game.state.entities[id]
    if empty := _slots(item)[len(item.targets) :]:
        options = legal_targets(game, item, empty[0])
        ask(game, Choice(item.player, options, 1, 1, "target", id), then=frame(_fill_one, id))


def _fill_one(game: Game, id: int) -> None:
    game.emit(Targeted(id, *picked(game)))
    fill_slots(game, id)


def targets_now(game: Game, item: Entity) -> list[int | None]:
    """Its targets, with `None` for each that is no longer legal. [stack.illegal]"""
    return [
        id if _is_same_thing(game, id, item) and id in legal_targets(game, item, slot) else None
        for id, slot in zip(item.targets, _slots(item), strict=True)
    ]


def _is_same_thing(game: Game, target: int, item: Entity) -> bool:
    # Whatever arrived where it is after the item did cannot be what the item was aimed at.
    return game.state.entities[target].order_of_play < item.order_of_play  # [stack.new-object]


RULES = Ruleset(events=(Targeted,), words={"selector.target": lambda read, number: Slot(number)})
