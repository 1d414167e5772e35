"""The one place where a card's numbers are read."""

from engine.kernel.auras import aura_contributions
from engine.kernel.contributions import fold
from engine.kernel.game import Game


def stat(game: Game, id: int, name: str) -> int:
    """Work a stat out from its contributions, and remember it until the next event."""
    if (id, name) not in game.known_stats:
        entity = game.state.entities[id]
        printed = entity.card.stats.get(name, 0)
        contributions = [each for each in entity.enchantments if each.stat == name]
        # module 10
        game.known_stats[id, name] = fold(printed, contributions)  # for an aura that reads it
        contributions += aura_contributions(game, id, name)  # module 09
        game.known_stats[id, name] = fold(printed, contributions)
    return game.known_stats[id, name]
