"""The play area: the zones in which a card is in play, and effects can reach it."""

from engine.kernel.game import Game
from engine.kernel.seats import SEAT
from engine.kernel.state import BOARD

WEAPON = "weapon"  # module 14
_IN_PLAY = (
    BOARD,
    SEAT,
    WEAPON,  # module 14
)


def in_play(game: Game, id: int) -> bool:
    """Whether effects can reach a card. Selectors may name one wherever it is. [death.gone]"""
    return game.state.entities[id].zone in _IN_PLAY


def is_character(game: Game, id: int) -> bool:
    return game.state.entities[id].zone in (SEAT, BOARD)


def minions(game: Game) -> tuple[int, ...]:
    return game.state.zones[0, BOARD] + game.state.zones[1, BOARD]
