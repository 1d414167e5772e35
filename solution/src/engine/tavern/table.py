"""The numbers of a card on the table: its Attack, its Health and its damage."""

from engine.kernel.game import Game
from engine.kernel.stats import stat
from engine.tavern.play_area import WEAPON


def attack(game: Game, id: int) -> int:
    # A weapon counts only on its owner's turn. A hero's id is its player's. [hero.weapon]
    if id == game.state.current and (held := game.state.zones[id, WEAPON]):  # module 14
        return stat(game, id, "attack") + stat(game, held[0], "attack")
    return stat(game, id, "attack")


def max_health(game: Game, id: int) -> int:
    return stat(game, id, "health")


def damage(game: Game, id: int) -> int:
    return game.state.entities[id].counter("damage")


def health(game: Game, id: int) -> int:
    """The maximum less the damage. Health itself is never stored. [cards.damage]"""
    return stat(game, id, "health") - game.state.entities[id].counters.get("damage", 0)
