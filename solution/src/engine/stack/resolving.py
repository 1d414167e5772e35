"""The top of the stack: it resolves, fizzles, or has been countered before its turn came."""

from dataclasses import dataclass
from itertools import islice

from engine.kernel.entities import Entity
from engine.kernel.events import Event
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, run_effects
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.kernel.zone_changes import Entered, Relocated, relocate
from engine.stack.items import context_of, destination, texts
from engine.stack.table import STACK
from engine.stack.targets import targets_now


@dataclass
class Resolved(Event):
    id: int

    def apply(self, state: State) -> None:
        state.notes["resolving"] = (self.id,)


@dataclass
class Fizzled(Event):
    id: int

    def apply(self, state: State) -> None:
        relocate(state, self.id, destination(state.entities[self.id]))


class Countered(Fizzled):
    """An item is countered, and leaves the stack as one that fizzles does. [stack.counter]"""


def resolving(game: Game) -> int:
    return game.state.notes["resolving"][0]


def resolve_item(game: Game, id: int) -> None:
    item = game.state.entities[id]
    targets = targets_now(game, item)
    if _fizzles(game, item, targets):
        game.emit(Fizzled(id))
        return
    game.emit(Resolved(id))
    if item.card.type in ("creature", "relic"):  # [stack.resolve]
        game.emit(Entered(item.player, id))
        return
    # Each mode takes as many of the targets as it has slots, and numbers them from 1.
    unshared, work = iter(targets), []
    for text in texts(item):
        own = tuple(islice(unshared, len(text.slots)))
        work.append(frame(run_effects, text.effects, context_of(item)._replace(targets=own)))
    game.push(*work, frame(_put_away, id))


def _fizzles(game: Game, item: Entity, targets: list[int | None]) -> bool:
    if item.card.requires and not item.card.requires.holds(game, context_of(item)):
        return True  # [stack.trigger-if]
    return bool(targets) and all(id is None for id in targets)  # [stack.fizzle]


def _put_away(game: Game, id: int) -> None:
    item = game.state.entities[id]
    if item.zone == STACK:  # Its own text may have moved it.
        game.emit(Relocated(id, destination(item)))


@dataclass(frozen=True)
class CounterSpell:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):
            if game.state.entities[id].zone == STACK:
                game.emit(Countered(id))


RULES = Ruleset(
    events=(Resolved, Fizzled, Countered),
    words={"effect.counter": lambda read, it: CounterSpell(read.selector(it["to"]))},
)
