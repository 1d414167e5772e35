"""The calls through which a viewer asks the engine for its reasons."""

from engine.games import definition_of
from engine.kernel.cards import Json
from engine.kernel.full_set import explaining, tracing
from engine.kernel.game import Game


def explain(game: Game) -> list[Json]:
    return explaining.explain(game)


def trace(game: Game, action: Json) -> list[Json]:
    return tracing.trace(game, action, definition_of(game.state.library).view)
