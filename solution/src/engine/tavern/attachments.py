"""Attachments: spells that stay on a minion as cards of their own, and go where it goes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.kernel.arrivals import mark_arrival
from engine.kernel.cards import Card
from engine.kernel.decks import GRAVEYARD
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.game import Game
from engine.kernel.grants import moved_to_zone
from engine.kernel.language import Context, Reader
from engine.kernel.ruleset import Reaction, Ruleset
from engine.kernel.state import BOARD, State
from engine.kernel.variables import Variable
from engine.kernel.zone_changes import hand_over
from engine.tavern.targeting import Chosen

ATTACHED = "attached"
_ANY_ATTACHED = Variable(False)


@dataclass
class Attached(Event):
    id: int
    target: int

    def apply(self, state: State) -> None:
        state.move(self.id, ATTACHED)
        mark_arrival(state, self.id)
        _ANY_ATTACHED.set(state, True)


@dataclass
class Detached(Event):
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, GRAVEYARD)


@dataclass
class AttachmentMoved(PrivateEvent):
    id: int
    player: int

    def apply(self, state: State) -> None:
        hand_over(state, self.id, self.player)


@dataclass(frozen=True)
class Attach:
    def apply(self, game: Game, context: Context) -> None:
        for host in game.state.entities[context.source].targets:
            if game.state.entities[host].zone == BOARD:  # [identity.attach]
                game.emit(Attached(context.source, host))


def follow_hosts(game: Game, events: Sequence[Event]) -> None:
    """Detach what has lost its host, and move what has a stolen one to its new side.

    This is one rule after every step, instead of a line in every way that a minion can move.
    """
    if game.state.winner is not None:  # [death.hero]
        return
    for id in game.state.zones[0, ATTACHED] + game.state.zones[1, ATTACHED]:
        attachment = game.state.entities[id]
        host = game.state.entities[attachment.targets[0]]
        if host.zone != BOARD:  # [identity.follow]
            game.emit(Detached(id))
        elif host.player != attachment.player:
            game.emit(AttachmentMoved(id, host.player))


def _as_attachment(read: Reader, _: bool) -> list[Callable[[Card], Card]]:
    def reshape(card: Card) -> Card:
        abilities = moved_to_zone(card.abilities, BOARD, ATTACHED)
        return replace(card, abilities=abilities, effects=(Attach(), *card.effects))

    return [reshape]


RULES = Ruleset(
    events=(Attached, Detached, AttachmentMoved),
    words={"card.attachment": _as_attachment, "selector.host": lambda read, _: Chosen()},
    after_step=(Reaction(follow_hosts, waits_for=_ANY_ATTACHED),),
)
