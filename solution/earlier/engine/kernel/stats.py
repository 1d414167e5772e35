from engine.kernel.game import Game


def stat(game: Game, id: int, name: str) -> int:  # until module 08
    """Nothing changes a stat yet. When something does, only this function will need to know."""
    return game.state.entities[id].card.stats.get(name, 0)
