"""Leaders: called out of hiding, and sent onto the field. Both are only moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.heist.table import FACE_DOWN, LEADERS, price_refusal, step_refusal
from engine.kernel.arrivals import mark_arrival
from engine.kernel.commands import Command, Refusal
from engine.kernel.events import Event
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, State
from engine.kernel.zone_changes import relocate

_CALLING_FEE = 1


@dataclass
class Called(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.player, "credits", -_CALLING_FEE)  # [heist.call]
        state.set_counter(self.player, "called_on", state.turn)
        relocate(state, self.id, LEADERS)


@dataclass
class Deployed(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.player, "credits", -state.entities[self.id].card.stats["cost"])
        state.move(self.id, BOARD)  # Not `relocate`: it stays spent if it was. [heist.deploy]
        mark_arrival(state, self.id)


@dataclass
class Call(Command):
    card: int

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        return (cls(player, id) for id in game.state.zones[player, FACE_DOWN])

    def refusal(self, game: Game) -> Refusal | None:
        if self.card not in game.state.zones[self.player, FACE_DOWN]:
            return Refusal("NotFaceDown", f"{self.card} is not one of your face-down leaders.")
        if game.state.entities[self.player].counter("called_on") == game.state.turn:
            return Refusal("AlreadyCalled", "You have called a leader this turn.")  # [heist.call]
        return price_refusal(game, self.player, _CALLING_FEE)

    def perform(self, game: Game) -> None:
        game.push(frame(Game.emit, Called(self.player, self.card)))


@dataclass
class Deploy(Command):
    card: int

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        return (cls(player, id) for id in _deployable(game, player))

    def refusal(self, game: Game) -> Refusal | None:
        if refusal := step_refusal(game, "main"):
            return refusal
        if self.card not in _deployable(game, self.player):
            return Refusal("CannotDeploy", f"{self.card} is no face-up leader of yours with power.")
        return price_refusal(game, self.player, game.state.entities[self.card].card.stats["cost"])

    def perform(self, game: Game) -> None:
        game.push(frame(Game.emit, Deployed(self.player, self.card)))


def _deployable(game: Game, player: int) -> list[int]:
    face_up = game.state.zones[player, LEADERS]
    return [id for id in face_up if "power" in game.state.entities[id].card.stats]


RULES = Ruleset(events=(Called, Deployed), commands={"call": Call, "deploy": Deploy})
