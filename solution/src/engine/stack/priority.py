"""Priority, and all that is settled before anybody gets it."""

from dataclasses import dataclass

from engine.kernel.events import Event, Noted
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, NOWHERE, State
from engine.kernel.steps import ActorSet
from engine.kernel.turns import GameEnded
from engine.kernel.zone_changes import Relocated
from engine.stack.items import is_trigger
from engine.stack.removal import Died
from engine.stack.table import (
    EXILE,
    STACK,
    WAITING,
    health,
    in_play,
    is_creature,
    life,
    next_player,
    seats_from,
)
from engine.stack.triggers import stack_triggers

# The steps in which a player is asked to declare, and nobody has priority.
DECLARATIONS = ("attack", "block")


@dataclass
class PlayerLost(Event):
    player: int

    def apply(self, state: State) -> None:
        state.move(self.player, NOWHERE)
        state.row_memo.clear()  # Their board has left play with them. [stack.leave]


def offer_priority(game: Game, player: int) -> None:
    """Run the check, stack the waiting triggers, and give a player priority.

    Something has happened, so everyone must pass afresh. [stack.all-pass]
    """
    game.push(frame(_check), frame(stack_triggers), frame(_open_round, player))


def _open_round(game: Game, player: int) -> None:
    game.emit(Noted("passed", ()))
    game.emit(ActorSet(seats_from(game, player)[0]))  # [stack.leave]


def pass_priority(game: Game, player: int) -> bool:
    """Give priority to the next player, and say whether everyone has now passed in a row."""
    passed = (*game.state.notes.get("passed", ()), player)
    game.emit(Noted("passed", passed))
    game.emit(ActorSet(next_player(game, player)))  # [stack.priority]
    return len(passed) == len(seats_from(game, player))


def _check(game: Game) -> None:
    """Remove all dead creatures and beaten players at once, then look again. [stack.check]"""
    dying = [id for id in in_play(game) if is_creature(game, id) and health(game, id) <= 0]
    losing = [player for player in seats_from(game, 0) if _has_lost(game, player)]
    for id in dying:
        game.emit(Died(id))
    for player in losing:
        game.emit(PlayerLost(player))
    if len(left := seats_from(game, 0)) < 2:  # [stack.win]
        game.emit(GameEnded(left[0] if left else "draw"))
    elif dying or losing:
        for player in losing:
            _remove_cards_of(game, player)
        game.push(frame(_check))


def _has_lost(game: Game, player: int) -> bool:
    return life(game, player) <= 0 or bool(game.state.entities[player].counter("out_of_cards"))


def _remove_cards_of(game: Game, player: int) -> None:
    for zone in (BOARD, STACK, WAITING):  # [stack.leave]
        for id in game.state.zones[player, zone]:
            game.emit(Relocated(id, NOWHERE if is_trigger(game.state.entities[id]) else EXILE))


RULES = Ruleset(events=(PlayerLost,))
