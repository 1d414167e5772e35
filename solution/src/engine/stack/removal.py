"""Effects that move a card to another zone, and the permission to cast it from there."""

from dataclasses import dataclass

from engine.kernel.boosts import for_this_turn
from engine.kernel.contributions import Enchanted
from engine.kernel.decks import GRAVEYARD
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, HAND, State
from engine.kernel.word_builders import each_selected_word
from engine.kernel.zone_changes import Entered, ReturnedToHand, relocate
from engine.stack.table import EXILE


@dataclass
class Died(Event):
    id: int

    def apply(self, state: State) -> None:
        relocate(state, self.id, GRAVEYARD)


@dataclass
class Exiled(Event):
    id: int

    def apply(self, state: State) -> None:
        relocate(state, self.id, EXILE)


def destroy(game: Game, id: int) -> None:
    if game.state.entities[id].zone == BOARD:  # [stack.removal]
        game.emit(Died(id))


def exile(game: Game, id: int) -> None:
    if _can_go_to(game, id, EXILE):
        game.emit(Exiled(id))


def return_to_hand(game: Game, id: int) -> None:
    if _can_go_to(game, id, HAND):
        game.emit(ReturnedToHand(game.state.entities[id].player, id))


def _can_go_to(game: Game, id: int, zone: str) -> bool:
    entity = game.state.entities[id]
    return entity.card.type not in ("player", "trigger") and entity.zone != zone


def blink(game: Game, id: int) -> None:
    if game.state.entities[id].zone == BOARD:
        game.emit(Exiled(id))
        game.emit(Entered(game.state.entities[id].player, id))


def permit(game: Game, id: int) -> None:
    """Let a card be cast from exile or the graveyard.

    A permission is a stat like any other, so a move or the turn's end takes it away.
    """
    if game.state.entities[id].zone in (EXILE, GRAVEYARD):  # [stack.permit]
        game.emit(Enchanted(id, "permitted", "add", 1, source=id, timestamp=game.now))


RULES = Ruleset(
    events=(Died, Exiled),
    words={
        "effect.destroy": each_selected_word(destroy),
        "effect.exile": each_selected_word(exile),
        "effect.returnToHand": each_selected_word(return_to_hand),
        "effect.blink": each_selected_word(blink),
        "effect.permit": lambda read, it: for_this_turn(each_selected_word(permit)(read, it)),
    },
)
