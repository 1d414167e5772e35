from engine.kernel.game import Game
from engine.tavern.table import health


def _has_fallen(game: Game, id: int) -> bool:  # until module 07
    return health(game, id) <= 0
