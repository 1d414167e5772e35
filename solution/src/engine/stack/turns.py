"""The steps of a turn. Passing is the only thing that ever moves the game on."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.kernel.boosts import expire_turn_boosts
from engine.kernel.commands import Command
from engine.kernel.events import CounterSet, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.steps import STEP, ActorSet, Passed, StepStarted
from engine.kernel.turns import TurnStarted
from engine.stack.combat import attacked_players, deal_combat_damage
from engine.stack.effects import draw
from engine.stack.items import the_stack
from engine.stack.priority import DECLARATIONS, offer_priority, pass_priority
from engine.stack.resolving import resolve_item
from engine.stack.table import creatures, in_play, is_player, is_tapped, next_player, seats_from

_MAX_MANA = 10


@dataclass
class EndStepBegan(PrivateEvent):
    player: int


@dataclass
class Pass(Command):
    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        yield cls(player)

    def perform(self, game: Game) -> None:
        game.emit(Passed(self.player))
        if STEP.get(game.state) not in DECLARATIONS and not pass_priority(game, self.player):
            return
        if items := the_stack(game):  # [stack.all-pass] [stack.last-first]
            game.push(frame(resolve_item, items[-1]), frame(offer_priority, game.state.current))
        else:
            game.push(frame(_advance_step, self.player))


def _advance_step(game: Game, passer: int) -> None:
    match STEP.get(game.state):  # [stack.turn]
        case "main" if is_player(game, game.state.current):
            game.emit(StepStarted("attack"))
        case "attack" if attacked_players(game):
            _begin(game, "attacked")
        case "main" | "attack":
            _begin(game, "end")
        case "attacked":
            game.emit(StepStarted("block"))
            _ask_for_blockers(game, after=game.state.current)
        case "block":
            _ask_for_blockers(game, after=passer)
        case "blocked":
            game.push(frame(deal_combat_damage), frame(_begin, "end"))
        case "end":
            following = next_player(game, game.state.current)
            _clean_up(game)
            game.push(frame(_start_turn, following), frame(draw, following), frame(_begin, "main"))


def _begin(game: Game, step: str) -> None:
    game.emit(StepStarted(step))
    if step == "end":
        game.emit(EndStepBegan(game.state.current))
    offer_priority(game, game.state.current)  # [stack.priority]


def _ask_for_blockers(game: Game, after: int) -> None:
    order = seats_from(game, game.state.current)
    later = order[order.index(after) + 1 :] if after in order else order
    if defenders := [player for player in later if player in attacked_players(game)]:
        game.emit(ActorSet(defenders[0]))  # [stack.block]
    else:
        _begin(game, "blocked")


def _clean_up(game: Game) -> None:
    """End this turn's boosts, and heal all damage.

    Both in one step, or a creature would die of damage that its boost had been covering.
    """
    expire_turn_boosts(game)  # [stack.boost]
    for id in in_play(game):
        if game.state.entities[id].counter("damage"):
            game.emit(CounterSet(id, "damage", 0))  # [stack.damage]


def _start_turn(game: Game, player: int) -> None:
    game.emit(TurnStarted(player, game.state.turn + 1))
    for id in creatures(game, player):
        if is_tapped(game, id):
            game.emit(CounterSet(id, "tapped", 0))
    crystals = min(game.state.entities[player].counter("crystals") + 1, _MAX_MANA)
    game.emit(CounterSet(player, "crystals", crystals))
    game.emit(CounterSet(player, "mana", crystals))


RULES = Ruleset(events=(EndStepBegan,), commands={"pass": Pass})
