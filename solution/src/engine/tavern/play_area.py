"""The play area: the zones in which a card is in play, and effects can reach it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.game import Game
from engine.kernel.language import Context, Selector
from engine.kernel.seats import SEAT
from engine.kernel.state import BOARD, NOWHERE

WEAPON = "weapon"  # module 14
_IN_PLAY = (
    BOARD,
    SEAT,
    WEAPON,  # module 14
)


def in_play(game: Game, id: int) -> bool:
    """Whether effects can reach a card. Selectors may name one wherever it is. [death.gone]"""
    return game.state.entities[id].zone in _IN_PLAY


@dataclass(frozen=True)
class OutsidePlay:  # full set
    """A selector whose text looks for its cards in another zone, and so reaches them there."""

    among: Selector
    zone: str
    # Whether it asks for weapons or Secrets.
    finds_no_minion: bool = False

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return self.among.select(game, context)


def in_reach(game: Game, context: Context, selector: Selector) -> list[int]:  # module 08
    """Those of the selected cards that an effect on cards in play can reach."""
    ids = selector.select(game, context)
    if isinstance(selector, OutsidePlay):  # full set
        return [id for id in ids if game.state.entities[id].zone != NOWHERE]  # [set.reach]
    return [id for id in ids if in_play(game, id)]


def home_zone(game: Game, id: int) -> str:  # module 13
    """Where a card's text works, once it is in play."""
    card = game.state.entities[id]
    if not in_play(game, id):  # full set
        return WEAPON if card.card.type == "weapon" else BOARD
    return card.zone


def is_character(game: Game, id: int) -> bool:
    return game.state.entities[id].zone in (SEAT, BOARD)


def minions(game: Game) -> tuple[int, ...]:
    return game.state.zones[0, BOARD] + game.state.zones[1, BOARD]
