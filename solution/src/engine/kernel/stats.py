"""The one place where a card's numbers are read."""

from engine.kernel.auras import aura_contributions
from engine.kernel.contributions import fold
from engine.kernel.game import Game


def stat(game: Game, id: int, name: str) -> int:
    """Work a stat out from its contributions, and remember it until the game changes."""
    entity = game.state.entities[id]
    printed = entity.card.stats.get(name, 0)
    if not entity.enchantments and not game.state.working.under(name):  # module 09
        return printed
    if (id, name) not in game.memo:
        contributions = [each for each in entity.enchantments if each.stat == name]
        # An aura may read the very stat that it changes. It then finds this, and not a loop.
        game.memo[id, name] = printed  # module 10
        contributions += aura_contributions(game, id, name)  # module 09
        game.memo[id, name] = fold(printed, contributions)
    value: int = game.memo[id, name]
    return value
