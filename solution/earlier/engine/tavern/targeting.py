from collections.abc import Sequence

from engine.kernel.game import Game
from engine.tavern.characters import characters


def targetable(game: Game, player: int) -> Sequence[int]:  # until module 13
    return characters(game)
