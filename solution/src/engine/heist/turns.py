"""The turn, what it brings, and the two ways in which a game ends."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.heist.prizes import reputation, roll_in
from engine.heist.table import HAUL, crew, is_spent, step_refusal
from engine.kernel.boosts import expire_turn_boosts
from engine.kernel.commands import Command, Refusal
from engine.kernel.decks import DECK, Drawn
from engine.kernel.events import CounterSet, Event
from engine.kernel.frames import frame, repeated
from engine.kernel.game import Game
from engine.kernel.language import Context, Value
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import State
from engine.kernel.steps import StepStarted
from engine.kernel.turns import GameEnded, TurnEnded, TurnStarted

_INCOME = 3
_DICE_TO_WIN = 7


@dataclass
class CreditsGained(Event):
    player: int
    amount: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.player, "credits", self.amount)


class EndTurn(Command):
    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        yield cls(player)

    def refusal(self, game: Game) -> Refusal | None:
        return step_refusal(game, "main")

    def perform(self, game: Game) -> None:
        following = opponent(self.player)
        game.push(  # [heist.turn]
            frame(Game.emit, TurnEnded(self.player)),
            frame(expire_turn_boosts),  # [heist.power]
            frame(_start_turn, following),
            frame(Game.emit, CreditsGained(following, _INCOME)),
            frame(draw, following),
            frame(roll_in, following),
            frame(Game.emit, StepStarted("main")),
        )


def _start_turn(game: Game, player: int) -> None:
    game.emit(TurnStarted(player, game.state.turn + 1))
    game.emit(StepStarted("start"))
    if len(game.state.zones[player, HAUL]) >= _DICE_TO_WIN:  # [heist.win]
        game.emit(GameEnded(player))
        return
    for id in crew(game, player):
        if is_spent(game, id):
            game.emit(CounterSet(id, "spent", 0))


def draw(game: Game, player: int) -> None:
    if deck := game.state.zones[player, DECK]:
        game.emit(Drawn(player, deck[0]))
        return
    lead = reputation(game, 0) - reputation(game, 1)  # [heist.time]
    game.emit(GameEnded("draw" if lead == 0 else 0 if lead > 0 else 1))


@dataclass(frozen=True)
class Draw:
    count: Value

    def apply(self, game: Game, context: Context) -> None:
        count = self.count.evaluate(game, context)
        game.push(*repeated(frame(draw, context.player), count))


@dataclass(frozen=True)
class GainCredits:
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        if (amount := self.amount.evaluate(game, context)) > 0:
            game.emit(CreditsGained(context.player, amount))


RULES = Ruleset(
    events=(CreditsGained,),
    commands={"end_turn": EndTurn},
    words={
        "effect.draw": lambda read, it: Draw(read.value(it["count"])),
        "effect.gainCredits": lambda read, it: GainCredits(read.value(it["amount"])),
    },
)
