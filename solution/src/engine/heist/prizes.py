"""The dice that the crews fight over. Each is an entity, and what it shows is a counter."""

from dataclasses import dataclass

from engine.heist.table import HAUL, SUPPLY
from engine.kernel.cards import Card
from engine.kernel.choices import ask, picked
from engine.kernel.dice import roll
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value
from engine.kernel.measures import total_word
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import State
from engine.kernel.word_builders import boolean_test_word, each_selected_word
from engine.kernel.zone_changes import hand_over

SIZES = (4, 6, 8, 10, 12, 20)


@dataclass
class DieMade(PrivateEvent):
    player: int
    owner: int
    sides: int
    value: int | None

    def apply(self, state: State) -> None:
        id = state.add(Card(f"d{self.sides}", "die", {"sides": self.sides}), self.player)
        state.update(id, counters={"owner": self.owner, "value": self.value or 0})
        state.move(id, SUPPLY if self.value is None else HAUL)


@dataclass
class Adjusted(Event):
    id: int
    value: int

    def apply(self, state: State) -> None:
        state.set_counter(self.id, "value", self.value)


class Rolled(Adjusted):
    def apply(self, state: State) -> None:
        super().apply(state)
        if state.entities[self.id].zone == SUPPLY:
            state.move(self.id, HAUL)


@dataclass
class Stolen(Event):
    player: int
    id: int
    source: int

    def apply(self, state: State) -> None:
        hand_over(state, self.id, self.player)


def sides(game: Game, id: int) -> int:
    return game.state.entities[id].card.stats["sides"]


def value(game: Game, id: int) -> int:
    return game.state.entities[id].counter("value")


def reputation(game: Game, player: int) -> int:
    return sum(value(game, id) for id in game.state.zones[player, HAUL])  # [heist.reputation]


def roll_in(game: Game, player: int) -> None:
    supply = game.state.zones[player, SUPPLY]
    smaller = tuple(id for id in supply if sides(game, id) != max(SIZES))  # [heist.roll-in]
    ask(game, Choice(player, smaller or supply, 1, 1, "roll"), then=frame(_roll_the_pick))


def _roll_the_pick(game: Game) -> None:
    _roll(game, *picked(game))


def _roll(game: Game, id: int) -> None:
    game.emit(Rolled(id, roll(game, sides(game, id)) + 1))


def _is_in_a_haul(game: Game, id: int) -> bool:
    return game.state.entities[id].zone == HAUL  # [heist.dice-effects]


def _reroll(game: Game, id: int) -> None:
    if _is_in_a_haul(game, id):
        _roll(game, id)


def _shows_highest_face(game: Game, id: int) -> bool:
    return _is_in_a_haul(game, id) and value(game, id) == sides(game, id)


@dataclass(frozen=True)
class AdjustDie:
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        for id in self.to.select(game, context):
            if _is_in_a_haul(game, id):
                shown = min(max(1, value(game, id) + amount), sides(game, id))  # [heist.clamp]
                if shown != value(game, id):
                    game.emit(Adjusted(id, shown))


@dataclass(frozen=True)
class Steal:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):
            if id in game.state.zones[opponent(context.player), HAUL]:
                game.emit(Stolen(context.player, id, context.source))


@dataclass(frozen=True)
class Reputation:
    friendly: bool

    def evaluate(self, game: Game, context: Context) -> int:
        return reputation(game, context.player if self.friendly else opponent(context.player))


RULES = Ruleset(
    events=(DieMade, Adjusted, Rolled, Stolen),
    words={
        "effect.adjust": lambda read, it: AdjustDie(
            read.selector(it["to"]), read.value(it["amount"])
        ),
        "effect.reroll": each_selected_word(_reroll),
        "effect.steal": lambda read, it: Steal(read.selector(it["to"])),
        "filter.highestFace": boolean_test_word(_shows_highest_face),
        "value.valueOf": total_word(value),
        "value.reputation": lambda read, side: Reputation(side == "friendly"),
    },
)
