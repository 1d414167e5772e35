from engine.kernel.game import Game
from engine.kernel.seats import opponent
from engine.kernel.turns import TurnEnded
from engine.tavern.zones import draw


class EndTurn:
    def perform(self, game: Game) -> None:  # until module 04
        following = opponent(self.player)
        game.emit(TurnEnded(self.player))  # [turn.sequence]
        start_turn(game, following)
        draw(game, following)
