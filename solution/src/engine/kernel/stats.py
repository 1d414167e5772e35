"""The one place where a card's numbers are read."""

from engine.kernel.auras import aura_contributions, follows_the_rows
from engine.kernel.contributions import fold
from engine.kernel.game import Game


def stat(game: Game, id: int, name: str) -> int:
    """Work a stat out from what is printed, then its enchantments, and then the auras."""
    state = game.state
    entity = state.entities[id]
    value = entity.card.stats.get(name, 0)
    if entity.enchantments:
        value = fold(value, entity.enchantments, name)
    if state.active_abilities[name]:  # module 09
        return _with_auras(game, id, name, value)
    return value


def _with_auras(game: Game, id: int, name: str, value: int) -> int:  # module 09
    """Auras are dear to ask, so the answer is kept until something that they read changes."""
    key = id, name, value
    known: int | None = game.state.row_memo.get(key)
    if known is None and (known := game.memo.get(key)) is None:
        # An aura may read the very stat that it changes. It then finds this, and not a loop.
        game.memo[key] = game.state.entities[id].card.stats.get(name, 0)  # module 10
        known = game.memo[key] = fold(value, aura_contributions(game, id, name), name)
        if follows_the_rows(game, name):
            game.state.row_memo[key] = known
    return known
