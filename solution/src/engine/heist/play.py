"""Playing a unit, a program or a piece of gear."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.heist.gear import Equipped
from engine.heist.table import credits, price_refusal, step_refusal
from engine.heist.targeting import TargetedCommand
from engine.kernel.cards import Card
from engine.kernel.commands import Command, Refusal
from engine.kernel.decks import GRAVEYARD
from engine.kernel.events import CounterSet, Event
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import run_effects
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import HAND, NOWHERE, State
from engine.kernel.zone_changes import Entered, Relocated


@dataclass
class Played(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        price = state.entities[self.id].card.stats["cost"]
        state.add_to_counter(self.player, "credits", -price)  # [heist.play]
        state.move(self.id, NOWHERE)


class Play(TargetedCommand):
    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        return (cls(player, id) for id in game.state.zones[player, HAND])

    def text(self, game: Game) -> Card:
        return game.state.entities[self.card].card

    def refusal(self, game: Game) -> Refusal | None:
        if self.card not in game.state.zones[self.player, HAND]:
            return Refusal("NotInHand", f"Card {self.card} is not in your hand.")
        stats = self.text(game).stats
        too_slow = None if "quick" in stats else step_refusal(game, "main")  # [heist.defend]
        return too_slow or price_refusal(game, self.player, stats["cost"])

    def perform(self, game: Game) -> None:
        self.resolve(game, is_free=False)

    def resolve(self, game: Game, is_free: bool) -> None:
        effects = frame(run_effects, self.text(game).effects, self.context())
        game.push(frame(_pay_and_place, self, is_free), effects)  # [heist.program]


def _pay_and_place(game: Game, play: Play, is_free: bool = False) -> None:
    if is_free:  # The bank puts up the price. [heist.free-play]
        price = play.text(game).stats["cost"]
        game.emit(CounterSet(play.player, "credits", credits(game, play.player) + price))
    game.emit(Played(play.player, play.card))
    match play.text(game).type:
        case "unit":
            game.emit(Entered(play.player, play.card))
        case "gear":
            assert play.target is not None
            game.emit(Equipped(play.card, play.target))
        case "program":
            game.emit(Relocated(play.card, GRAVEYARD))


RULES = Ruleset(events=(Played,), commands={"play": Play})
