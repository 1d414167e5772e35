"""Lifetimes: when something that was given is taken back, with no help from the giver."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.contributions import Enchanted
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.grants import Granted
from engine.kernel.language import Condition, Context, Effect
from engine.kernel.ruleset import Reaction, Ruleset
from engine.kernel.serialization import EventWithRecords
from engine.kernel.state import State
from engine.kernel.triggers import Triggered
from engine.kernel.variables import Variable


class Lease(NamedTuple):
    """The terms on which a card holds all that it was given at one timestamp."""

    holder: int
    timestamp: int
    giver: Context
    deadline: int | None
    uses: int | None
    condition: Condition | None


LEASES: Variable[tuple[Lease, ...]] = Variable(())


@dataclass
class Leased(EventWithRecords):
    lease: Lease

    def apply(self, state: State) -> None:
        others = _other_leases(state, self.lease.holder, self.lease.timestamp)
        LEASES.set(state, (*others, self.lease))


@dataclass
class Expired(PrivateEvent):
    """Takes back all that a card was given at one timestamp.

    It goes by timestamp, never by content, so an equal gift is left alone. [lifetime.own]
    """

    id: int
    timestamp: int

    affects_health = True

    def apply(self, state: State) -> None:
        holder = state.entities[self.id]
        state.update(
            self.id,
            abilities=tuple(x for x in holder.abilities if x.timestamp != self.timestamp),
            enchantments=tuple(x for x in holder.enchantments if x.timestamp != self.timestamp),
        )
        LEASES.set(state, _other_leases(state, self.id, self.timestamp))


def _other_leases(state: State, holder: int, timestamp: int) -> tuple[Lease, ...]:
    return tuple(x for x in LEASES.get(state) if (x.holder, x.timestamp) != (holder, timestamp))


@dataclass(frozen=True)
class Lasting:
    """Wraps any effect that gives something, and puts a lease on whatever it gave."""

    effect: Effect
    deadline: Callable[[Game, int], int] | None
    uses: int | None
    condition: Condition | None

    def apply(self, game: Game, context: Context) -> None:
        before = game.now
        self.effect.apply(game, context)
        deadline = self.deadline(game, context.player) if self.deadline else None
        for gift in game.log[before:]:
            if isinstance(gift, Enchanted | Granted):
                terms = Lease(gift.id, gift.timestamp, context, deadline, self.uses, self.condition)
                exert(game, len(LEASES.get(game.state)))  # full set
                game.emit(Leased(terms))


def expire_due(game: Game, moment: int) -> None:
    for lease in LEASES.get(game.state):
        if lease.deadline is not None and lease.deadline <= moment:
            game.emit(Expired(lease.holder, lease.timestamp))


def use_up(game: Game, holder: int, timestamp: int) -> None:
    for lease in LEASES.get(game.state):
        if (lease.holder, lease.timestamp) == (holder, timestamp) and lease.uses is not None:
            last = lease.uses == 1  # [lifetime.uses]
            left = lease._replace(uses=lease.uses - 1)
            game.emit(Expired(holder, timestamp) if last else Leased(left))


def review_leases(game: Game, events: Sequence[Event]) -> None:
    """End each lease whose uses have run out, or whose condition has failed.

    Each term is watched by itself, so whichever runs out first wins. [lifetime.first]
    """
    if not LEASES.get(game.state):
        return
    for event in events:
        if isinstance(event, Triggered):
            use_up(game, event.source, event.timestamp)
    end_broken_leases(game)


def end_broken_leases(game: Game) -> bool:
    """End each lease whose condition has failed, and say whether there were any."""
    before = game.now
    while broken := [x for x in LEASES.get(game.state) if _is_broken(game, x)]:
        for lease in broken:
            game.emit(Expired(lease.holder, lease.timestamp))  # [lifetime.while]
    return game.now > before


def _is_broken(game: Game, lease: Lease) -> bool:
    if game.effort:  # full set
        exert(game, 2)
    about_the_holder = lease.giver._replace(it=lease.holder)
    return lease.condition is not None and not lease.condition.holds(game, about_the_holder)


RULES = Ruleset(events=(Leased, Expired), after_step=(Reaction(review_leases, waits_for=LEASES),))
