"""Searching the top of the deck."""

from dataclasses import dataclass

from engine.kernel.choices import ask, picked
from engine.kernel.decks import DECK
from engine.kernel.entities import Entity
from engine.kernel.events import Event, Moved
from engine.kernel.filters import Filter
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Value
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import HAND, State


@dataclass
class Found(Event):
    """Unlike a drawn card, it is shown to both players."""

    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, HAND)


@dataclass(frozen=True)
class Search:
    count: Value
    wanted: Filter
    most: int

    def apply(self, game: Game, context: Context) -> None:
        seen = game.state.zones[context.player, DECK][: max(0, self.count.evaluate(game, context))]
        options = tuple(self.wanted.among(game, context, seen))  # [heist.search]
        if options:
            choice = Choice(context.player, options, 0, self.most, source=context.source)
            ask(game, choice, then=frame(_take_picks, seen))
        else:
            _put_away(game, seen, ())


def _take_picks(game: Game, seen: tuple[int, ...]) -> None:
    _put_away(game, seen, picked(game))


def _put_away(game: Game, seen: tuple[int, ...], taken: tuple[int, ...]) -> None:
    for id in seen:
        game.emit(Found(game.state.entities[id].player, id) if id in taken else Moved(id, DECK))


@dataclass(frozen=True)
class CostAtMost:
    limit: int

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return "cost" in entity.card.stats and entity.card.stats["cost"] <= self.limit


RULES = Ruleset(
    events=(Found,),
    words={
        "effect.search": lambda read, it: Search(
            read.value(it["count"]), read.filter(it["for"]), it.get("max", 1)
        ),
        "filter.costAtMost": lambda read, limit: CostAtMost(limit),
    },
)
