"""Characters: heroes and minions."""

from engine.kernel.game import Game
from engine.kernel.state import BOARD


def is_minion(game: Game, id: int) -> bool:
    return game.state.entities[id].card.type == "minion"


def characters(game: Game) -> list[int]:  # module 05
    """Every hero and minion in play, in table order. A hero's id is its player's number.

    [targeting.order]
    """
    return [0, *game.state.zones[0, BOARD], 1, *game.state.zones[1, BOARD]]
