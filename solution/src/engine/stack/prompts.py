"""Effects that stop in the middle of a resolution to ask: looking at the deck, and discarding."""

from dataclasses import dataclass

from engine.kernel.choices import ask, picked
from engine.kernel.decks import DECK, GRAVEYARD
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import HAND, State
from engine.kernel.zone_changes import relocate
from engine.stack.resolving import resolving
from engine.stack.table import is_player


@dataclass
class Rearranged(PrivateEvent):
    id: int
    position: int | None

    def apply(self, state: State) -> None:
        state.move(self.id, DECK, self.position)


@dataclass
class Discarded(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        relocate(state, self.id, GRAVEYARD)


@dataclass(frozen=True)
class Look:
    count: Value

    def apply(self, game: Game, context: Context) -> None:
        looked_at = game.state.zones[context.player, DECK][
            : max(0, self.count.evaluate(game, context))
        ]
        choice = Choice(context.player, looked_at, 0, len(looked_at), "bottom", resolving(game))
        ask(
            game, choice, then=frame(_bury_the_picks, context.player, len(looked_at))
        )  # [stack.look]


def _bury_the_picks(game: Game, player: int, looked_at: int) -> None:
    for id in picked(game):
        game.emit(Rearranged(id, position=None))
    _ask_what_is_next(game, player, placed=0, kept=looked_at - len(picked(game)))


def _ask_what_is_next(game: Game, player: int, placed: int, kept: int) -> None:
    if len(unplaced := game.state.zones[player, DECK][placed:kept]) > 1:
        choice = Choice(player, unplaced, 1, 1, "top", resolving(game))
        ask(game, choice, then=frame(_place_the_pick, player, placed, kept))


def _place_the_pick(game: Game, player: int, placed: int, kept: int) -> None:
    game.emit(Rearranged(picked(game)[0], position=placed))
    _ask_what_is_next(game, player, placed + 1, kept)


@dataclass(frozen=True)
class Discard:
    who: Selector
    count: Value

    def apply(self, game: Game, context: Context) -> None:
        if (count := self.count.evaluate(game, context)) > 0:
            players = [id for id in self.who.select(game, context) if is_player(game, id)]
            game.push(*(frame(_ask_for_discards, player, count) for player in players))


def _ask_for_discards(game: Game, player: int, count: int) -> None:
    choice = Choice(
        player, game.state.zones[player, HAND], count, count, "discard", resolving(game)
    )
    ask(game, choice, then=frame(_discard_the_picks, player))  # [stack.discard]


def _discard_the_picks(game: Game, player: int) -> None:
    for id in picked(game):
        game.emit(Discarded(player, id))


RULES = Ruleset(
    events=(Rearranged, Discarded),
    words={
        "effect.look": lambda read, it: Look(read.value(it["count"])),
        "effect.discard": lambda read, it: Discard(
            read.selector(it["player"]), read.value(it["count"])
        ),
    },
)
