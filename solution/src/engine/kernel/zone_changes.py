"""What a card keeps, and what it loses, when it changes zone or side."""

from dataclasses import dataclass

from engine.kernel.arrivals import mark_arrival
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.state import BOARD, HAND, NOWHERE, State


def renew(state: State, id: int) -> None:
    """Make a card its printed self again. Only its id and whereabouts are kept."""
    printed = state.entities[id].card.abilities
    state.update(id, counters={}, targets=(), abilities=printed, enchantments=())


@dataclass
class Renewed(PrivateEvent):
    id: int

    def apply(self, state: State) -> None:
        renew(state, self.id)


def hand_over(state: State, id: int, player: int) -> None:  # module 19
    """Move a card to the right end of the same zone on another player's side."""
    zone = state.entities[id].zone
    state.move(id, NOWHERE)
    state.update(id, player=player)
    state.move(id, zone)


@dataclass
class ReturnedToHand(Event):  # module 19
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, HAND)
        renew(state, self.id)  # [identity.return]


def relocate(state: State, id: int, zone: str) -> None:  # module 23
    """Move a card to a zone, as its printed self.

    The card keeps its id, but it is a new arrival with no past. [stack.new-object]
    """
    state.move(id, zone)
    renew(state, id)
    mark_arrival(state, id)


@dataclass
class Relocated(PrivateEvent):  # module 23
    id: int
    zone: str

    def apply(self, state: State) -> None:
        relocate(state, self.id, self.zone)


@dataclass
class Entered(Event):  # module 23
    player: int
    id: int

    def apply(self, state: State) -> None:
        relocate(state, self.id, BOARD)
        state.set_counter(self.id, "arrived_on", state.turn)


def is_new(state: State, id: int) -> bool:  # module 23
    return state.entities[id].counter("arrived_on") == state.turn
