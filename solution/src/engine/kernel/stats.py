"""The one place where a card's numbers are read."""

from engine.kernel.auras import aura_contributions
from engine.kernel.contributions import fold
from engine.kernel.game import Game


def stat(game: Game, id: int, name: str) -> int:
    """Work a stat out from its contributions, and remember it until the game changes."""
    entity = game.state.entities[id]
    printed = entity.card.stats.get(name, 0)
    if not entity.enchantments and not game.state.active_abilities[name]:  # module 09
        return printed
    value: int | None = game.memo.get((id, name))
    if value is None:
        contributions = []
        for each in entity.enchantments:
            if each.stat == name:
                contributions.append(each)
        # An aura may read the very stat that it changes. It then finds this, and not a loop.
        game.memo[id, name] = printed  # module 10
        if game.state.active_abilities[name]:  # module 09
            contributions += aura_contributions(game, id, name)
        value = game.memo[id, name] = fold(printed, contributions) if contributions else printed
    return value
