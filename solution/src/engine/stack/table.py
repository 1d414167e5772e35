"""The table: its zones, who is still at it, and how to read their numbers."""

from engine.kernel.game import Game
from engine.kernel.seats import SEAT
from engine.kernel.state import BOARD
from engine.kernel.stats import stat

STACK = "stack"
WAITING = "waiting"
EXILE = "exile"


def seats_from(game: Game, first: int) -> list[int]:
    """The players still in the game, in seat order from this one. [stack.three] [stack.leave]"""
    players = game.state.players
    return [each for each in players[first:] + players[:first] if is_player(game, each)]


def next_player(game: Game, player: int) -> int:
    return seats_from(game, player + 1)[0]


def in_play(game: Game) -> list[int]:
    """Every player and all that is on their boards, in table order."""
    players = seats_from(game, 0)
    return [id for player in players for id in (player, *game.state.zones[player, BOARD])]


def is_player(game: Game, id: int) -> bool:
    """Whether it is a player who is still in the game. One who has lost has left their seat."""
    return game.state.entities[id].zone == SEAT


def is_creature(game: Game, id: int) -> bool:
    """Whether it is a creature on the board. Anywhere else it is only a card."""
    entity = game.state.entities[id]
    return entity.zone == BOARD and entity.card.type == "creature"


def creatures(game: Game, player: int) -> list[int]:
    return [id for id in game.state.zones[player, BOARD] if is_creature(game, id)]


def is_tapped(game: Game, id: int) -> bool:
    return bool(game.state.entities[id].counter("tapped"))


def attack(game: Game, id: int) -> int:
    return stat(game, id, "attack")  # [stack.boost]


def health(game: Game, id: int) -> int:
    return stat(game, id, "health") - game.state.entities[id].counter("damage")  # [stack.damage]


def life(game: Game, player: int) -> int:
    return game.state.entities[player].counter("life")


def mana(game: Game, player: int) -> int:
    return game.state.entities[player].counter("mana")
