"""Drawing and summoning, and the limits on a hand and a board."""

from dataclasses import dataclass

from engine.kernel.arrivals import mark_arrival
from engine.kernel.decks import DECK, GRAVEYARD, Drawn
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, HAND, State
from engine.tavern.health import suffer_fatigue

SECRETS = "secrets"  # module 18
_LIMITS = {
    HAND: 10,  # [zones.hand-limit]
    BOARD: 7,  # [effects.board-limit]
    SECRETS: 5,  # module 18
}


@dataclass
class Burned(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, GRAVEYARD)


@dataclass
class Summoned(Event):
    player: int
    id: int
    position: int

    def apply(self, state: State) -> None:
        state.move(self.id, BOARD, self.position)  # [zones.order]
        mark_arrival(state, self.id)  # module 06
        state.set_counter(self.id, "arrived_on", state.turn)  # module 12


@dataclass
class SummonFinished(PrivateEvent):  # module 06
    """A minion has finished arriving, which is what summon triggers wait for.

    For a played minion this comes later than `Summoned`.
    """

    id: int


def is_full(game: Game, player: int, zone: str) -> bool:
    return zone in _LIMITS and len(game.state.zones[player, zone]) >= _LIMITS[zone]


def draw(game: Game, player: int) -> None:
    deck = game.state.zones[player, DECK]
    if not deck:
        suffer_fatigue(game, player)  # module 04
        return
    outcome = Burned if is_full(game, player, HAND) else Drawn  # [effects.draw]
    game.emit(outcome(player, deck[0]))


def summon(game: Game, id: int, position: int | None) -> None:
    player = game.state.entities[id].player
    right_end = len(game.state.zones[player, BOARD])
    game.emit(Summoned(player, id, right_end if position is None else position))


def finish_summon(game: Game, id: int) -> None:  # module 06
    id = successor(game, id)  # module 19
    if game.state.entities[id].zone == BOARD:  # [triggers.summon]
        game.announce(SummonFinished(id))


def successor(game: Game, id: int) -> int:  # module 19
    """The minion that stands where this one was transformed, or else this one."""
    became = game.state.entities[id].counter("became")
    return successor(game, became) if became else id


RULES = Ruleset(
    events=(
        Burned,
        Summoned,
        SummonFinished,  # module 06
    )
)
