"""Ready and spent, and the abilities that are paid for by spending."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.heist.table import credits, crew, is_spent, step_refusal
from engine.heist.targeting import TargetedCommand
from engine.kernel.abilities import Activatable
from engine.kernel.cards import Card, Json
from engine.kernel.commands import Command, Refusal
from engine.kernel.costs import can_pay, pay_all
from engine.kernel.events import CounterSet, Event
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Reader, Selector, run_effects
from engine.kernel.memo import memoised
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, State
from engine.kernel.word_builders import boolean_test_word, each_selected_word


@dataclass
class Activated(Event):
    player: int
    id: int


@dataclass
class Spent(Event):
    id: int

    def apply(self, state: State) -> None:
        state.set_counter(self.id, "spent", 1)


@dataclass
class Readied(Event):
    id: int

    def apply(self, state: State) -> None:
        state.set_counter(self.id, "spent", 0)


def _is_ready(game: Game, id: int) -> bool:
    return id in crew(game, game.state.entities[id].player) and not is_spent(game, id)


def _spend(game: Game, id: int) -> None:
    if _is_ready(game, id):  # [heist.spent]
        game.emit(Spent(id))


def _ready(game: Game, id: int) -> None:
    if is_spent(game, id):
        game.emit(Readied(id))


@dataclass(frozen=True)
class SpendCard:
    which: Selector

    def pay(self, game: Game, context: Context) -> bool:
        ready = [id for id in self.which.select(game, context) if _is_ready(game, id)]
        for id in ready:
            game.emit(Spent(id))
        return bool(ready)


@dataclass(frozen=True)
class PayCredits:
    amount: int

    def pay(self, game: Game, context: Context) -> bool:
        left = credits(game, context.player) - self.amount
        game.emit(CounterSet(context.player, "credits", left))
        return left >= 0


class Activate(TargetedCommand):
    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        return (cls(player, id) for id in _usable(game, player))

    def text(self, game: Game) -> Card:
        return _usable(game, self.player)[self.card]

    def refusal(self, game: Game) -> Refusal | None:
        if refusal := step_refusal(game, "main"):
            return refusal
        if self.card not in _usable(game, self.player):
            return Refusal("NoAbility", f"You have no ability to use on card {self.card}.")
        if not can_pay(game, self.context(), self.announce, self.text(game).costs):
            return Refusal("CannotPay", "One of its costs cannot be paid.")  # [heist.activate]
        return None

    def announce(self, game: Game) -> None:
        game.emit(Activated(self.player, self.card))

    def perform(self, game: Game) -> None:
        effects = frame(run_effects, self.text(game).effects, self.context())
        game.push(frame(_pay_for, self), effects)


def _pay_for(game: Game, command: Activate) -> None:
    command.announce(game)
    pay_all(game, command.context(), command.text(game).costs)


@memoised
def _usable(game: Game, player: int) -> dict[int, Card]:
    active = game.state.active_abilities["activated"]
    return {id: ability.text for id, ability in active if game.state.entities[id].player == player}


def _read_activated(read: Reader, json: Json) -> list[Activatable]:
    text = Card(
        name="",
        type="ability",
        stats={},
        effects=read.effects(json["effects"]),
        target=read.filter(json["target"]) if "target" in json else None,
        costs=tuple(read.word("cost", each) for each in json["costs"]),
    )
    return [Activatable(BOARD, "activated", text)]


RULES = Ruleset(
    events=(Activated, Spent, Readied),
    commands={"activate": Activate},
    words={
        "abilities.activated": _read_activated,
        "cost.spend": lambda read, which: SpendCard(read.selector(which)),
        "cost.credits": lambda read, amount: PayCredits(amount),
        "effect.spend": each_selected_word(_spend),
        "effect.ready": each_selected_word(_ready),
        "filter.spent": boolean_test_word(is_spent),
    },
)
