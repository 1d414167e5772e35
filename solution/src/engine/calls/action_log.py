"""The call that tells the story of a heist game."""

from engine.kernel.cards import Json
from engine.kernel.game import Game


def action_log(game: Game, player: int, messages: Json) -> list[Json]:
    # Imported here, so that a game is loaded only by those who play it.
    from engine.heist.action_log import action_log

    return action_log(game, player, messages)
