"""The calls that show a game as one player knows it."""

from engine.games import definition_of
from engine.kernel.cards import Json
from engine.kernel.game import Game


def view_for(game: Game, player: int) -> Json:
    return definition_of(game.state.library).view_for(game, player)


def log_for(game: Game, player: int) -> list[Json]:
    return definition_of(game.state.library).log_for(game, player)
