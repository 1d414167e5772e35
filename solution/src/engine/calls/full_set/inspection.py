"""The call through which a viewer asks the engine what caused each event."""

from engine.games import definition_of
from engine.kernel.cards import Json
from engine.kernel.full_set import tracing
from engine.kernel.game import Game


def trace(game: Game, action: Json) -> list[Json]:
    return tracing.trace(game, action, definition_of(game.state.library).view)
