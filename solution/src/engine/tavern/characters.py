"""Characters: heroes and minions."""

from engine.kernel.game import Game
from engine.kernel.state import BOARD
from engine.tavern.players import hero


def is_minion(game: Game, id: int) -> bool:
    return game.state.entities[id].card.type == "minion"


def characters(game: Game) -> list[int]:  # module 05
    """Every hero and minion in play, in table order. [targeting.order]"""
    return [hero(0), *game.state.zones[0, BOARD], hero(1), *game.state.zones[1, BOARD]]
