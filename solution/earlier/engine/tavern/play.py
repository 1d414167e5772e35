from engine.kernel.game import Game


class Play:
    def perform(self, game: Game) -> None:  # until module 04
        _put_down_minion(game, self.card, self.position)
